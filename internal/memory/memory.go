// Package memory tells how much of the machine's memory the process holds.
package memory

import (
	"math"
	"runtime"
	"runtime/debug"
	"runtime/metrics"

	"github.com/KimMachineGun/automemlimit/memlimit"
)

// Limit returns the bytes that the process may use: the least of the machine's
// memory, its container's or job's, `ulimit -v` and GOMEMLIMIT.
func Limit() uint64 {
	limit := uint64(math.MaxInt64)
	for _, source := range []func() (uint64, error){memlimit.FromSystem, memlimit.FromCgroup, addressSpace} {
		if bytes, err := source(); err == nil && bytes > 0 {
			limit = min(limit, bytes)
		}
	}
	return min(limit, uint64(debug.SetMemoryLimit(-1)))
}

// Exceeds reports whether the heap holds more than the given bytes, garbage aside.
func Exceeds(bytes uint64) bool {
	if heap() <= bytes {
		return false
	}
	runtime.GC()
	return heap() > bytes
}

func heap() uint64 { return metric("/memory/classes/heap/objects:bytes") }

func metric(name string) uint64 {
	sample := []metrics.Sample{{Name: name}}
	metrics.Read(sample)
	return sample[0].Value.Uint64()
}
