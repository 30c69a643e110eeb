package corridor

import (
	"math"
	"math/bits"
	"slices"

	"github.com/pacrl/pacrl/agents/route/internal/walk"
	"github.com/pacrl/pacrl/mazes"
)

// An outlook bounds the length that the stages after one must add, in two ways.
type outlook struct {
	// The first counts half steps: each step gives one to the cell at either
	// end, and each target needs two, to get in and out. It suits open rooms.
	halves  int32  // needed by the cells beyond the frontier
	targets uint64 // the low bit of each slot that holds a target
	saving  int32  // the most halves that placing the walk's end can save

	// The second is exact but for letting the walk fall into pieces. It suits
	// corridors. It is indexed by parity, and nil until it is worth its cost.
	unjoined []int32
}

func (o *outlook) atLeast(f frontier) int32 {
	untouched := bits.OnesCount64(o.targets &^ nonZero(f.pieces))
	halves := o.halves + int32(2*untouched+bits.OnesCount32(uint32(f.parity&^ended)))
	if f.parity&ended == 0 {
		halves -= o.saving
	}
	if o.unjoined == nil {
		return (halves + 1) >> 1
	}
	return max((halves+1)>>1, o.unjoined[f.parity])
}

// countHalves adds up, from the last stage back, the least that each needs.
func countHalves(stages []stage) {
	var halves, saving int32
	for i := len(stages) - 1; i >= 0; i-- {
		st := &stages[i]
		st.outlook.halves, st.outlook.saving = halves, saving
		if st.corridor == nil {
			saving = max(saving, int32(2*st.junction.Depth+1))
			continue
		}
		passing, ending := int32(math.MaxInt32), int32(math.MaxInt32)
		for _, c := range st.choices {
			from, to := c.degrees()
			if inside := 2*c.length - int32(from+to); c.ends {
				ending = min(ending, inside)
			} else {
				passing = min(passing, inside)
			}
		}
		halves += passing + 2*st.arrivals
		saving = max(saving, passing-ending)
	}
}

// A table entry takes about a tenth of the time of a frontier state.
const entriesPerWork = 10

// unjoinedWork returns the work that solveUnjoined takes.
func unjoinedWork(stages []stage) (work int) {
	for _, st := range stages {
		work += st.parities() / entriesPerWork
	}
	return work
}

// solveUnjoined runs the programme backwards over parities alone.
func solveUnjoined(stages []stage, meter *walk.Meter) {
	rest := []int32{0: mazes.Unreachable, ended: 0}
	for i := len(stages) - 1; i >= 0 && meter.Spend(stages[i].parities()/entriesPerWork); i-- {
		st := &stages[i]
		if st.outlook.unjoined = rest; i == 0 {
			return
		}
		before := slices.Repeat([]int32{mazes.Unreachable}, stages[i-1].parities())
		for c := range st.choices {
			for p := range before {
				if after, ok := st.step(parity(p), &st.choices[c]); ok && int(after) < len(rest) {
					before[p] = min(before[p], st.choices[c].length+rest[after])
				}
			}
		}
		rest = before
	}
}
