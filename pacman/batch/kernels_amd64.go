//go:build !purego

package batch

import (
	"golang.org/x/sys/cpu"

	"github.com/pacrl/pacrl/pacman"
)

// These give the assembly the offsets of the fields.
type (
	state      pacman.State      //nolint:unused // the assembly uses it
	world      pacman.World      //nolint:unused // the assembly uses it
	ghostState pacman.GhostState //nolint:unused // the assembly uses it
)

// These are offsets in types that package pacman does not export. A test checks them.
const (
	levelNumberAt = 0
	powerTicksAt  = 0
	fruitTicksAt  = 8
	phaseAt       = 16
	inlineItemsAt = 0
)

// ghostHeadings has headings where the first eight numbers of a ghost have them.
var ghostHeadings = func() (table [len(headings)][8]float32) { //nolint:unused // the assembly uses it
	for move := range table {
		copy(table[move][3:], headings[move][:])
	}
	return table
}()

var hasAVX512 = cpu.X86.HasAVX512F && cpu.X86.HasBMI2

// writeVectorsAVX uses AVX2, and if wide, AVX-512 for the pellets.
//
//go:noescape
func writeVectorsAVX(job *vectorJob, wide bool) (harmless uint64)

//go:noescape
func expandBitsAVX2(dst []float32, words, mask []uint64)

func writeVectors(job *vectorJob) (harmless uint64) {
	if cpu.X86.HasAVX2 {
		return writeVectorsAVX(job, hasAVX512)
	}
	return writeVectorsGo(job)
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
