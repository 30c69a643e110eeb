//go:build !purego

package pacman

// The kernel plays the usual step in vector code, with a ghost in each lane and no
// branch on which ghosts are due. In a usual step Pac-Man has no power and eats at
// most a pellet, no timer runs out, nobody touches him, and the tables have every
// ghost move. Its twin in Go is advance, which also plays the steps that it declines.

import (
	"math"
	"slices"
	"unsafe"

	"github.com/pacrl/pacrl/mazes"
)

// tryUsualStep is advance, or else it changes nothing and reports false. The world must have a level.
//
//go:noescape
func tryUsualStep(w *World, move mazes.Move, seed uint64) (played bool)

// detectAVX spares the engine a dependency.
func detectAVX() bool

var hasAVX = detectAVX()

// kernelLevel is what the kernel needs of a level.
type kernelLevel struct {
	// The kernel declines unless more than fewestPellets are left.
	fewestPellets int32
	scatterPhases uint32
	way           way // of all the ghosts
	lastGroup     *kernelGroup
	// answerColumns is the part of the table of that name for known answers.
	answerColumns [32]uint8
	// releaseAt has each ghost's limit for its personal counter, and for the global one.
	releaseAt [mazes.MaxGhosts][2]uint8
	// fruitAt has, by the number of items left, whether eating one more brings a fruit.
	fruitAt [chunkSlots]bool
}

// kernelGroup is a [fastGroup] with its ghosts side by side.
type kernelGroup struct {
	offset      uintptr // of its first ghost among a world's, in bytes
	tables      [groupSize]*tableRow
	answers     [groupSize]*answers
	multipliers [groupSize]uint64
	// lastRows keeps each look-up inside its table. waitBits masks a ghost's Wait.
	// They are 0 past the last ghost, so that a spare lane never moves.
	lastRows, waitBits, periods [groupSize]int32
}

// noMoves is the table of a spare lane. It is never written.
var noMoves tableRow

func newKernelLevel(l *level) (k kernelLevel) {
	if k.way = kernelWay(l); k.way == 0 {
		return kernelLevel{fewestPellets: math.MaxInt32}
	}
	k.fewestPellets = int32(min(max(l.hurryAt, 0), chunkSlots) + 1) // so that no step hurries a ghost or clears the board
	k.scatterPhases = uint32(len(l.pace.Schedule)+1) / 2
	copy(k.answerColumns[:], answerColumns[answered:])
	for counter, limits := range [...][]int{l.pace.Release, l.rules.House.ReleaseAfterDeath} {
		for i := 0; i < l.ghostCount && len(limits) > 0; i++ {
			k.releaseAt[i][counter] = uint8(limits[min(i, len(limits)-1)])
		}
	}
	for left := range k.fruitAt {
		k.fruitAt[left] = slices.Contains(l.rules.Board.FruitAfter, len(l.itemCells)-left+1)
	}
	groups := make([]kernelGroup, max(1, ceilDiv(l.ghostCount, groupSize)))
	for i := range len(groups) * groupSize {
		group, lane := &groups[i/groupSize], i%groupSize
		group.offset = uintptr(i-lane) * unsafe.Sizeof(GhostState{})
		group.tables[lane], group.answers[lane] = &noMoves, l.fast.ghost(0).answers
		if g := l.fast.ghost(i); i < l.ghostCount {
			group.tables[lane], group.answers[lane], group.multipliers[lane] = &g.table[0], g.answers, g.multiplier
			group.lastRows[lane], group.waitBits[lane], group.periods[lane] = int32(len(g.table)-1), math.MaxUint16, int32(g.period)
		}
	}
	k.lastGroup = &groups[len(groups)-1]
	return k
}

// kernelWay returns the way that all ghosts go, or 0 if the kernel would play few steps of the level, or none.
func kernelWay(l *level) way {
	if !hasAVX || l.lockstep || len(l.itemCells) >= chunkSlots {
		return 0
	}
	common, team := byDice, l.rules.Ghosts.Team
	for i := range l.ghostCount {
		g, policy := l.fast.ghost(i), &l.policies[i]
		switch {
		case g.table == nil, i > 0 && g.way != common:
			return 0
		case g.way == byAnswer && g.answers.size == 0:
			return 0
		case g.way == byDice && policy.Wander == nil && (policy.Weigh != nil || team[i%len(team)].Stops): // its table has no choices
			return 0
		}
		common = g.way
	}
	return common
}
