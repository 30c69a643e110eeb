//go:build !purego

package batch

import (
	"golang.org/x/sys/cpu"

	"github.com/pacrl/pacrl/pacman"
)

// ghostState gives the assembly the offsets of the fields.
type ghostState pacman.GhostState //nolint:unused // the assembly uses it

// ghostHeadings has headings where the first eight numbers of a ghost have them.
var ghostHeadings = func() (table [len(headings)][8]float32) { //nolint:unused // the assembly uses it
	for move := range table {
		copy(table[move][3:], headings[move][:])
	}
	return table
}()

//go:noescape
func writeVectorsAVX2(job *vectorJob)

//go:noescape
func expandBitsAVX2(dst []float32, words, mask []uint64)

func writeVectors(job *vectorJob) {
	if cpu.X86.HasAVX2 {
		writeVectorsAVX2(job)
	} else {
		writeVectorsGo(job)
	}
}

func expandBits(dst []float32, words, mask []uint64) {
	if cpu.X86.HasAVX2 {
		expandBitsAVX2(dst, words[:wordsFor(len(dst))], mask[:wordsFor(len(dst))])
	} else {
		expandBitsGo(dst, words, mask)
	}
}

// prefetch starts to fetch the numbers at the indices into the cache.
//
//go:noescape
func prefetch(numbers []float32, indices []int32)
