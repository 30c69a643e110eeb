package corridor

import (
	"math"
	"math/bits"
	"slices"

	"github.com/pacrl/pacrl/agents/route/internal/walk"
	"github.com/pacrl/pacrl/mazes"
)

// A lowerBound is the admissible heuristic that prunes the beam search in
// corridor.go. That search decides, in one [stage] for each corridor, how
// often the walk uses it, and its state is a [frontier]. For a frontier after
// one stage, lowerBound bounds the length that the later stages must add.
// It is the larger of two relaxations of "the edge counts form an Euler path":
//
//  1. The degree bound requires only that every target (a cell to visit) is
//     entered and left. It is cheap, and tight in open rooms.
//  2. The parity relaxation drops only connectivity, and is solved
//     exactly by backward dynamic programming. It is tight in corridors.
type lowerBound struct {
	degreeBound
	// byParity is the parity relaxation's optimum. It is nil until the search
	// grows costly enough to repay computing it.
	byParity []int32
}

func (b *lowerBound) remaining(f frontier) int32 {
	length := b.degreeBound.remaining(f)
	if b.byParity != nil {
		length = max(length, b.byParity[f.parity])
	}
	return length
}

// 1. The degree bound.

// A degreeBound uses the handshake lemma. A cell's degree is how often the walk's
// steps touch it, so length = Σ degrees / 2. A target needs degree 2, and a
// junction whose degree is odd so far needs 1 more.
type degreeBound struct {
	beyond    int32  // the least sum of degrees of the cells beyond the frontier
	targets   uint64 // the low bit of each of the frontier's slots that holds a target
	endSaving int32  // the most that the sum falls by if the walk ends beyond the frontier
}

func (b *degreeBound) remaining(f frontier) int32 {
	unvisited := bits.OnesCount64(b.targets &^ nonZero(f.components))
	oddJunctions := bits.OnesCount32(uint32(f.parity &^ ended))
	degrees := b.beyond + int32(2*unvisited+oddJunctions)
	if f.parity&ended == 0 {
		degrees -= b.endSaving
	}
	return (degrees + 1) >> 1
}

// sumDegreeBounds fills in each stage's degree bound, as a suffix sum over the stages.
func sumDegreeBounds(stages []stage) {
	var beyond, endSaving int32
	for i := len(stages) - 1; i >= 0; i-- {
		st := &stages[i]
		st.bound.beyond, st.bound.endSaving = beyond, endSaving
		if st.corridor == nil { // ending in a junction's deepest spur (dead end) saves the way back
			endSaving = max(endSaving, int32(2*st.junction.Depth+1))
			continue
		}
		// The least degrees of the corridor's inner cells, if the walk goes on and if it ends there.
		passing, ending := int32(math.MaxInt32), int32(math.MaxInt32)
		for _, c := range st.choices {
			from, to := c.degrees()
			if inner := 2*c.length - int32(from+to); c.ends {
				ending = min(ending, inner)
			} else {
				passing = min(passing, inner)
			}
		}
		beyond += passing + 2*st.newTargets
		endSaving = max(endSaving, passing-ending)
	}
}

// 2. The parity relaxation.

// solveParityRelaxation lets the walk fall apart into several components, so that a state is
// only p, the [parity] of each frontier junction's degree. From the last stage back it tabulates
//
//	h(i-1, p) = min over the choices c of stage i of length(c) + h(i, p after c)
//
// After the last stage, the only feasible parity has every degree even and the bit ended set.
func solveParityRelaxation(stages []stage, meter *walk.Meter) {
	h := []int32{0: mazes.Unreachable, ended: 0}
	for i := len(stages) - 1; i >= 0 && meter.Spend(stages[i].parities()/entriesPerWork); i-- {
		st := &stages[i]
		if st.bound.byParity = h; i == 0 {
			return
		}
		before := slices.Repeat([]int32{mazes.Unreachable}, stages[i-1].parities())
		for c := range st.choices {
			for p := range before {
				if after, ok := st.nextParity(parity(p), &st.choices[c]); ok && int(after) < len(h) {
					before[p] = min(before[p], st.choices[c].length+h[after])
				}
			}
		}
		h = before
	}
}

// A table entry takes about a tenth of the time of a frontier state.
const entriesPerWork = 10

// parityRelaxationWork returns the work that solveParityRelaxation takes.
func parityRelaxationWork(stages []stage) (work int) {
	for _, st := range stages {
		work += st.parities() / entriesPerWork
	}
	return work
}
