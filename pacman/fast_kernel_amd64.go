//go:build !purego

package pacman

// The kernel plays the usual step in vector code, with a ghost in each lane and no
// branch on which ghosts are due. In a usual step Pac-Man has no power and eats
// at most a pellet, no timer runs out, nobody touches him, and each ghost that
// is due makes one move from its table. Its twin in Go is advance, which also
// plays every step that the kernel declines.

import (
	"math"
	"slices"

	"github.com/pacrl/pacrl/mazes"
)

// tryUsualStep is advance, or else it changes nothing and reports false. The world must have a level.
//
//go:noescape
func tryUsualStep(w *World, move mazes.Move, seed uint64) (played bool)

func detectAVX() bool

var hasAVX = detectAVX()

// kernelLevel is what the kernel needs of a level, with the ghosts side by side.
type kernelLevel struct {
	// The kernel declines unless more than fewestPellets are left.
	fewestPellets int32
	scatterPhases uint32
	// fruitAt has, by the number of items left, whether eating one more brings a fruit.
	fruitAt [chunkSlots]bool
	// releaseAt has each ghost's limit for its personal counter, and for the global one.
	releaseAt [2][groupSize]uint8

	tables [groupSize]*tableRow
	// lastRows keeps each look-up inside its table.
	lastRows [groupSize]uint32
	// waitBits masks a ghost's Wait, and is 0 past the last ghost.
	waitBits, periods [groupSize]int32
}

// noMoves is the table of a ghost that has none. It is never written.
var noMoves tableRow

func newKernelLevel(l *level) (k kernelLevel) {
	ghosts := l.fast[0].ghosts[:min(l.ghostCount, groupSize)]
	if !hasAVX || l.lockstep || l.usualWay&(byDice|byPlan) == 0 || len(l.itemCells) >= chunkSlots ||
		slices.ContainsFunc(ghosts, func(g fastGhost) bool { return g.table == nil }) {
		return kernelLevel{fewestPellets: math.MaxInt32}
	}
	k.fewestPellets = int32(min(max(l.hurryAt, 0), chunkSlots) + 1)
	k.scatterPhases = uint32(len(l.pace.Schedule)+1) / 2
	for left := range k.fruitAt {
		k.fruitAt[left] = slices.Contains(l.rules.Board.FruitAfter, len(l.itemCells)-left+1)
	}
	k.tables = [groupSize]*tableRow{&noMoves, &noMoves, &noMoves, &noMoves}
	for i, g := range ghosts {
		k.tables[i], k.lastRows[i] = &g.table[0], uint32(len(g.table)-1)
		k.waitBits[i], k.periods[i] = math.MaxUint16, int32(g.period)
		for counter, limits := range [...][]int{l.pace.Release, l.rules.House.ReleaseAfterDeath} {
			if len(limits) > 0 {
				k.releaseAt[counter][i] = uint8(limits[min(i, len(limits)-1)])
			}
		}
	}
	return k
}
