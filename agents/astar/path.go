package astar

import (
	"math"
	"slices"

	"github.com/pacrl/pacrl/mazes"
)

const unreached = math.MaxInt / 2

// pathFinder searches one maze, in memory that it keeps between searches.
type pathFinder struct {
	maze    *mazes.Maze
	costTo  []int // the cheapest way found to each cell
	reached []mazes.Cell
	open    frontier
}

func newPathFinder(maze *mazes.Maze) pathFinder {
	return pathFinder{maze: maze, costTo: slices.Repeat([]int{unreached}, maze.Cells())}
}

// cheapest is A*. It returns the least sum of the costs of the cells entered on a path
// from start to goal. The heuristic turns a maze distance into a cost, and must be
// admissible: no path of that length may cost less.
func (f *pathFinder) cheapest(start, goal mazes.Cell, cost func(mazes.Cell) int, heuristic func(steps int) int) int {
	f.restart(start)
	f.open = append(f.open[:0], searchNode{cell: start})
	for len(f.open) > 0 {
		at := f.open.pop()
		if at.cell == goal {
			return at.cost
		}
		if at.cost > f.costTo[at.cell] {
			continue // a cheaper way here has been found since
		}
		for move := range f.maze.Exits(at.cell).All() {
			next := f.maze.Next(at.cell, move)
			if total := at.cost + cost(next); total < f.costTo[next] {
				f.reach(next, total)
				f.open.push(searchNode{next, total, total + heuristic(f.maze.Distance(next, goal))})
			}
		}
	}
	return unreached
}

func (f *pathFinder) restart(start mazes.Cell) {
	for _, cell := range f.reached {
		f.costTo[cell] = unreached
	}
	f.reached = f.reached[:0]
	f.reach(start, 0)
}

func (f *pathFinder) reach(cell mazes.Cell, cost int) {
	f.costTo[cell] = cost
	f.reached = append(f.reached, cell)
}

// searchNode is the end of a path that may be worth extending.
type searchNode struct {
	cell     mazes.Cell
	cost     int // g, the cost so far
	estimate int // f = g + h
}

// frontier is sorted by falling estimate. A maze keeps it so short, and new
// estimates so near the best, that this beats a heap.
type frontier []searchNode

func (f *frontier) push(w searchNode) {
	i := len(*f)
	for i > 0 && (*f)[i-1].estimate < w.estimate {
		i--
	}
	*f = slices.Insert(*f, i, w)
}

func (f *frontier) pop() searchNode {
	best := (*f)[len(*f)-1]
	*f = (*f)[:len(*f)-1]
	return best
}
