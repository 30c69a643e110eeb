package mcts

import (
	"math"

	"github.com/pacrl/pacrl/mazes"
)

const (
	// maxCells is the largest maze that has [mazes.Maze.DistanceRows].
	maxCells = 4096
	// far is the distance between cells that no path joins.
	far = math.MaxUint16
	// maxLookahead is how far along a corridor a rollout looks for danger.
	maxLookahead = 9
)

// mazeTables has what simulations ask about a maze, in tables.
type mazeTables struct {
	maze  *mazes.Maze
	cells []cellInfo
	// distances is indexed by first cell. Outside the ghost house they are symmetric.
	distances []mazes.DistanceRow
}

// cellInfo is what lies around a cell.
type cellInfo struct {
	exits mazes.Moves
	next  [mazes.Stop]mazes.Cell
	// corridors has the way ahead through each exit.
	corridors [mazes.Stop]corridor
}

// corridor runs up to the next junction, or for maxLookahead cells.
type corridor struct {
	end    mazes.Cell
	length uint16
}

func newMazeTables(maze *mazes.Maze) *mazeTables {
	t := &mazeTables{maze: maze, cells: make([]cellInfo, maze.Cells()), distances: maze.DistanceRows()}
	for cell := range mazes.Cell(maze.Cells()) {
		p := &t.cells[cell]
		p.exits = maze.Exits(cell)
		for move := range p.exits.All() {
			p.next[move], p.corridors[move] = maze.Next(cell, move), followCorridor(maze, cell, move)
		}
	}
	return t
}

func followCorridor(maze *mazes.Maze, from mazes.Cell, move mazes.Move) corridor {
	s := corridor{maze.Next(from, move), 1}
	for ; s.length < maxLookahead; s.length++ {
		onward := maze.Exits(s.end).Without(move.Reverse())
		if onward.Len() != 1 {
			break
		}
		move = onward.First()
		s.end = maze.Next(s.end, move)
	}
	return s
}
