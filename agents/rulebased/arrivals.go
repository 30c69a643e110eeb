package rulebased

import (
	"math"
	"slices"

	"github.com/pacrl/pacrl/mazes"
)

// arrivalTimes has a time for each cell. Resetting it costs only as much as was written.
type arrivalTimes struct {
	times   []int32
	reached []mazes.Cell
}

const never = math.MaxInt32

func (a *arrivalTimes) reset(maze *mazes.Maze) {
	for _, cell := range a.reached {
		a.times[cell] = never
	}
	if a.reached = a.reached[:0]; len(a.times) < maze.Cells() {
		a.times = slices.Repeat([]int32{never}, maze.Cells())
	}
}

func (a *arrivalTimes) at(cell mazes.Cell) int { return int(a.times[cell]) }

func (a *arrivalTimes) lower(cell mazes.Cell, time int) {
	if a.times[cell] == never {
		a.reached = append(a.reached, cell)
	}
	a.times[cell] = min(a.times[cell], int32(time))
}
