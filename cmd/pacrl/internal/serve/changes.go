package serve

import (
	"math"
	"slices"
)

// changes finds the numbers in which observations differ from the client's
// copy. Most stay the same from step to step, and sending them all through a
// pipe would take three times as long as playing the games.
type changes struct {
	known   []float32 // what the client has
	indices []uint32
	values  []float32
}

// update lists the changes, and assumes that the client will apply them.
func (c *changes) update(now []float32) {
	const block = 32 // numbers that are skipped together if they are all equal
	indices, nowBytes, knownBytes := c.indices[:0], rawBytes(now), rawBytes(c.known)
	from := 0
	for ; from+block <= len(now); from += block {
		if *(*[4 * block]byte)(nowBytes[4*from:]) != *(*[4 * block]byte)(knownBytes[4*from:]) {
			indices = appendDifferences(indices, from, now[from:from+block], c.known[from:])
		}
	}
	c.indices, c.values = appendDifferences(indices, from, now[from:], c.known[from:]), c.values[:0]
	for _, i := range c.indices {
		c.known[i], c.values = now[i], append(c.values, now[i])
	}
}

// appendDifferences appends the indices at which now and known differ. To avoid
// a branch, it writes every index but advances only past those that differ.
func appendDifferences(indices []uint32, first int, now, known []float32) []uint32 {
	kept, known := len(indices), known[:len(now)]
	indices = slices.Grow(indices, len(now))[:kept+len(now)]
	for i, number := range now {
		indices[kept] = uint32(first + i)
		if math.Float32bits(number) != math.Float32bits(known[i]) {
			kept++
		}
	}
	return indices[:kept]
}
