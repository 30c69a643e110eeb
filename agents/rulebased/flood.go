package rulebased

import (
	"math"
	"slices"

	"github.com/pacrl/pacrl/mazes"
)

// arrivals has a time for each cell. Resetting it costs only as much as was written.
type arrivals struct {
	times   []int32
	reached []mazes.Cell
}

const never = math.MaxInt32

func (a *arrivals) reset(maze *mazes.Maze) {
	for _, cell := range a.reached {
		a.times[cell] = never
	}
	if a.reached = a.reached[:0]; len(a.times) < maze.Cells() {
		a.times = slices.Repeat([]int32{never}, maze.Cells())
	}
}

func (a *arrivals) at(cell mazes.Cell) int { return int(a.times[cell]) }

func (a *arrivals) lower(cell mazes.Cell, time int) {
	if a.times[cell] == never {
		a.reached = append(a.reached, cell)
	}
	a.times[cell] = min(a.times[cell], int32(time))
}

// flood is a breadth-first search that its caller steers: next moves on to a
// cell, and spread queues that cell's neighbours.
type flood struct {
	place
	maze  *mazes.Maze
	found arrivals
	done  int
}

func (f *flood) start(maze *mazes.Maze, from mazes.Cell) {
	f.maze, f.done = maze, 0
	f.found.reset(maze)
	f.found.lower(from, 0)
}

func (f *flood) next() bool {
	if f.done == len(f.found.reached) {
		return false
	}
	f.cell = f.found.reached[f.done]
	f.steps = f.found.at(f.cell)
	f.done++
	return true
}

func (f *flood) spread(exits mazes.Moves) {
	for move := range (f.maze.Exits(f.cell) & exits).All() {
		f.found.lower(f.maze.Next(f.cell, move), f.steps+1)
	}
}
