package memory

import (
	"fmt"
	"os"
	"syscall"
)

// addressSpace returns what `ulimit -v` leaves for data. The runtime and its
// threads reserve a gigabyte or two of addresses that hold none.
func addressSpace() (uint64, error) {
	var limit syscall.Rlimit
	if err := syscall.Getrlimit(syscall.RLIMIT_AS, &limit); err != nil {
		return 0, err
	}
	statm, err := os.ReadFile("/proc/self/statm")
	if err != nil {
		return 0, err
	}
	var pages uint64
	if _, err := fmt.Sscan(string(statm), &pages); err != nil {
		return 0, err
	}
	mapped := pages * uint64(os.Getpagesize())
	reserved := mapped - min(mapped, metric("/memory/classes/total:bytes"))
	return limit.Cur - min(limit.Cur, reserved), nil
}
