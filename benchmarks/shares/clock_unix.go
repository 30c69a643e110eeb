//go:build unix

package main

import (
	"syscall"
	"time"
)

// processorTime counts all of the process's threads, in the kernel too.
func processorTime() time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // it fails only on bad arguments
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
