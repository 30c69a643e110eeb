package batch

import (
	"unsafe"

	"golang.org/x/sys/unix"
)

// newNumbers puts a large array on huge pages. They spare the processor look-ups
// of addresses, and spread the array evenly over its cache.
func newNumbers(count int) []float32 {
	const hugePage = 2 << 20
	if 4*count < hugePage/2 {
		return make([]float32, count)
	}
	size := (4*count + hugePage - 1) / hugePage * hugePage
	bytes := make([]byte, size+hugePage)
	bytes = bytes[-uintptr(unsafe.Pointer(&bytes[0]))%hugePage:][:size]
	_ = unix.Madvise(bytes, unix.MADV_HUGEPAGE) // it is only advice
	return unsafe.Slice((*float32)(unsafe.Pointer(&bytes[0])), count)
}
