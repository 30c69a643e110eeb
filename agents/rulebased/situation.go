package rulebased

import (
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
)

// far is the distance to anything that is unknown or out of reach.
const far = mazes.Unreachable

// situation is one turn, and the move that is being tried.
type situation struct {
	maze          *mazes.Maze
	cell          mazes.Cell
	heading, move mazes.Move
	legal         mazes.Moves
	ties          [4]mazes.Move
	// keepsGoing means that Stop carries on along the heading.
	keepsGoing bool

	// memory is Pac-Man's knowledge. The view and the index are a ghost's.
	memory *memory
	view   pacman.View
	index  int
}

// step returns the move being tried, as the rules carry it out.
func (s *situation) step() mazes.Move {
	if s.move == mazes.Stop && s.keepsGoing && s.legal.Has(s.heading) {
		return s.heading
	}
	return s.move
}

// target returns the cell in which the move being tried ends.
func (s *situation) target() mazes.Cell { return s.maze.Neighbour(s.cell, s.step()) }

// point returns a cell's position, or -1, -1 for NoCell.
func (s *situation) point(cell mazes.Cell) mazes.Point {
	if cell == mazes.NoCell {
		return mazes.Point{X: -1, Y: -1}
	}
	return s.maze.Point(cell)
}

// offset returns the way from the player to a cell, or 0, 0 for NoCell.
func (s *situation) offset(cell mazes.Cell) mazes.Point {
	if cell == mazes.NoCell {
		return mazes.Point{}
	}
	from, to := s.maze.Point(s.cell), s.maze.Point(cell)
	return mazes.Point{X: to.X - from.X, Y: to.Y - from.Y}
}

func (s *situation) distance(from, to mazes.Cell) int {
	if from == mazes.NoCell || to == mazes.NoCell {
		return far
	}
	return s.maze.Distance(from, to)
}
