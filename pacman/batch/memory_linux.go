package batch

import (
	"unsafe"

	"golang.org/x/sys/unix"
)

// newNumbers asks for huge pages, since a step touches a few numbers on each of thousands of small ones.
func newNumbers(count int) []float32 {
	const hugePage = 2 << 20
	numbers := make([]float32, count)
	bytes := unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(numbers))), 4*count)
	if len(bytes) >= 2*hugePage {
		_ = unix.Madvise(bytes, unix.MADV_HUGEPAGE) // it is only advice
	}
	return numbers
}
