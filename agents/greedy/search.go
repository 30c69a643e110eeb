package greedy

import "github.com/pacrl/pacrl/mazes"

// stop is a cell that a search has reached.
type stop struct {
	cell  mazes.Cell
	steps int
	// first is the move that the way to it begins with.
	first mazes.Move
}

// search is a breadth-first search that its user drives, so that it can end
// early or go round cells. It reuses its memory.
type search struct {
	maze  *mazes.Maze
	queue []stop
	head  int
	seen  []bool
}

// start begins at a cell's neighbours along the moves. No way leads back through that cell.
func (s *search) start(maze *mazes.Maze, from mazes.Cell, moves mazes.Moves) {
	for _, old := range s.queue {
		s.seen[old.cell] = false
	}
	if len(s.seen) < maze.Cells() {
		s.seen = make([]bool, maze.Cells())
	}
	s.maze, s.queue, s.head = maze, s.queue[:0], 1
	s.add(stop{cell: from})
	for move := range moves.All() {
		s.add(stop{maze.Next(from, move), 1, move})
	}
}

// next returns the nearest cell not yet returned, and false when there is none.
func (s *search) next() (stop, bool) {
	if s.head == len(s.queue) {
		return stop{}, false
	}
	s.head++
	return s.queue[s.head-1], true
}

// expand lets the search go on beyond a cell.
func (s *search) expand(from stop) {
	for move := range s.maze.Exits(from.cell).All() {
		s.add(stop{s.maze.Next(from.cell, move), from.steps + 1, from.first})
	}
}

func (s *search) add(at stop) {
	if !s.seen[at.cell] {
		s.seen[at.cell], s.queue = true, append(s.queue, at)
	}
}
