package mcts

import "github.com/pacrl/pacrl/mazes"

const (
	// maxCells keeps the table of distances within 32 MB.
	maxCells = 4096
	// far is the distance between cells that no path joins.
	far = 1<<16 - 1
	// maxStretch is how far along a corridor a rollout looks for danger.
	maxStretch = 9
)

// atlas has what simulations ask about a maze, in tables.
type atlas struct {
	maze      *mazes.Maze
	places    []place
	distances [][]uint16 // by first cell, filled on demand
}

// place is what lies around a cell.
type place struct {
	exits mazes.Moves
	next  [mazes.Stop]mazes.Cell
	// stretches has the way ahead through each exit.
	stretches [mazes.Stop]stretch
}

// stretch is a corridor up to the next junction, or its first few cells.
type stretch struct {
	end    mazes.Cell
	length uint16
}

func newAtlas(maze *mazes.Maze) *atlas {
	a := &atlas{maze: maze, places: make([]place, maze.Cells()), distances: make([][]uint16, maze.Cells())}
	for cell := range mazes.Cell(maze.Cells()) {
		p := &a.places[cell]
		p.exits = maze.Exits(cell)
		for move := range p.exits.All() {
			p.next[move], p.stretches[move] = maze.Next(cell, move), follow(maze, cell, move)
		}
	}
	return a
}

func follow(maze *mazes.Maze, from mazes.Cell, move mazes.Move) stretch {
	s := stretch{maze.Next(from, move), 1}
	for ; s.length < maxStretch; s.length++ {
		onward := maze.Exits(s.end).Without(move.Reverse())
		if onward.Len() != 1 {
			break
		}
		move = onward.First()
		s.end = maze.Next(s.end, move)
	}
	return s
}

// from returns the distance from a cell to each cell. Outside the ghosts' house
// that is also the distance back.
func (a *atlas) from(cell mazes.Cell) []uint16 {
	if a.distances[cell] == nil {
		a.measure(cell)
	}
	return a.distances[cell]
}

func (a *atlas) measure(cell mazes.Cell) {
	a.distances[cell] = make([]uint16, len(a.places))
	for to, distance := range a.maze.DistancesFrom(cell) {
		a.distances[cell][to] = uint16(min(distance, far))
	}
}
