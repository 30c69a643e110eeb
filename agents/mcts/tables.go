package mcts

import (
	"math"

	"github.com/pacrl/pacrl/internal/bfs"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
)

const (
	// far is the distance between cells that no path joins.
	far = math.MaxUint16
	// maxLookahead is how far along a corridor a rollout looks for danger.
	maxLookahead = 9
)

// mazeTables has what simulations ask about a maze, in tables.
type mazeTables struct {
	maze  *mazes.Maze
	cells []cellInfo
	// rows has the maze's table of all distances. A large maze has a window instead.
	rows   []distanceRow
	window *window
}

// distanceRow has the distances from one cell. Outside the ghost house they are symmetric.
type distanceRow struct {
	table mazes.DistanceRow
	// These are set in a [window]. pellets has the places that may hold one, the nearest first.
	place, steps, pellets []uint16
}

func (r *distanceRow) to(cell mazes.Cell) uint16 {
	if r.place == nil {
		return r.table.To(cell)
	}
	return r.steps[r.place[cell]]
}

// from returns the distances from a cell.
func (t *mazeTables) from(cell mazes.Cell) *distanceRow {
	if t.window != nil {
		return t.window.from(cell)
	}
	return &t.rows[cell]
}

// surelyFar reports whether two cells are beyond nearRange even without walls. That saves a window from measuring a row.
func (t *mazeTables) surelyFar(a, b mazes.Cell) bool {
	return t.window != nil && bfs.FewestSteps(t.maze, a, b) > nearRange
}

// nearest returns the cell to make for, to reach Pac-Man's nearest item of a kind.
func (t *mazeTables) nearest(w *pacman.World, wanted mazes.Item) mazes.Cell {
	if t.window != nil {
		return t.window.nearest(w, wanted)
	}
	d, nearest, least := t.rows[w.Pacman()].table, mazes.NoCell, far+1
	for cell, item := range w.Items() {
		if int(d.To(cell)) < least && item == wanted {
			nearest, least = cell, int(d.To(cell))
		}
	}
	return nearest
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
	t := &mazeTables{maze: maze, cells: make([]cellInfo, maze.Cells())}
	for _, row := range maze.DistanceRows() {
		t.rows = append(t.rows, distanceRow{table: row})
	}
	if t.rows == nil {
		t.window = newWindow(maze)
	}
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
