// Package bfs is the breadth-first search that agents run at every move. It
// reuses its memory, and costs only as much as the cells that it reaches.
package bfs

import "github.com/pacrl/pacrl/mazes"

// Place is a cell that a search has reached.
type Place struct {
	Cell mazes.Cell
	// First is the move that the way to it begins with, or Stop at a source.
	First mazes.Move
	Steps int
}

// Search is steered by its caller, who can end it early or go round cells:
//
//	s.Start(maze, from)
//	for at, ok := s.Next(); ok; at, ok = s.Next() {
//		s.Spread(at, mazes.Directions)
//	}
//
// It tries moves in the order N, E, S, W. The zero value is ready to start.
type Search struct {
	maze  *mazes.Maze
	queue []Place
	head  int
	seen  []bool
	cells []mazes.Cell // the queue of Nearest
}

// Start begins a search from all the sources at once.
func (s *Search) Start(maze *mazes.Maze, sources ...mazes.Cell) {
	for _, old := range s.queue {
		s.seen[old.Cell] = false
	}
	if len(s.seen) < maze.Cells() {
		s.seen = make([]bool, maze.Cells())
	}
	s.maze, s.queue, s.head = maze, s.queue[:0], 0
	for _, cell := range sources {
		s.add(Place{Cell: cell, First: mazes.Stop})
	}
}

// Next returns the nearest place not yet returned, and false when there is none.
func (s *Search) Next() (Place, bool) {
	if s.head == len(s.queue) {
		return Place{}, false
	}
	s.head++
	return s.queue[s.head-1], true
}

// Spread lets the search go on from a place, by those of the moves that are open.
func (s *Search) Spread(from Place, moves mazes.Moves) {
	for moves &= s.maze.Exits(from.Cell); moves != 0; moves &= moves - 1 {
		move := moves.First()
		to := Place{s.maze.Next(from.Cell, move), from.First, from.Steps + 1}
		if from.Steps == 0 {
			to.First = move
		}
		s.add(to)
	}
}

func (s *Search) add(at Place) {
	if !s.seen[at.Cell] {
		s.seen[at.Cell], s.queue = true, append(s.queue, at)
	}
}

// Nearest returns the nearest wanted cell and the steps to it, or NoCell and Unreachable.
func (s *Search) Nearest(maze *mazes.Maze, from mazes.Cell, wanted func(mazes.Cell) bool) (cell mazes.Cell, steps int) {
	s.Start(maze)
	// Most searches are this one. Bare cells in local slices make it faster than Next and Spread.
	seen, cells := s.seen, s.cells[:0]
	seen[from], cells, cell = true, append(cells, from), mazes.NoCell
	for i, layerEnd := 0, 1; i < len(cells); i++ {
		if i == layerEnd {
			steps, layerEnd = steps+1, len(cells)
		}
		if wanted(cells[i]) {
			cell = cells[i]
			break
		}
		for move := range maze.Exits(cells[i]).All() {
			if next := maze.Next(cells[i], move); !seen[next] {
				seen[next], cells = true, append(cells, next)
			}
		}
	}
	for _, reached := range cells {
		seen[reached] = false
	}
	if s.cells = cells; cell == mazes.NoCell {
		steps = mazes.Unreachable
	}
	return cell, steps
}

// FewestSteps is how far apart two cells would be with no walls, and tunnels
// everywhere. As a bound on their distance it can spare a large maze a long search.
func FewestSteps(maze *mazes.Maze, from, to mazes.Cell) int {
	a, b := maze.Point(from), maze.Point(to)
	dx, dy := max(a.X-b.X, b.X-a.X), max(a.Y-b.Y, b.Y-a.Y)
	return min(dx, maze.Width()-dx) + min(dy, maze.Height()-dy)
}
