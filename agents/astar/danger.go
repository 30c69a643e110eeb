package astar

import (
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
)

// zone says how close a cell is to a dangerous ghost. A higher one overrides a lower.
type zone uint8

const (
	safe     zone = iota
	diagonal      // the rest of a ghost's Moore neighbourhood
	beside        // its cell and von Neumann neighbourhood
)

// dangerMap has the zone of every cell.
type dangerMap struct {
	zones  []zone
	marked []mazes.Cell // lets a large maze be wiped quickly
}

func newDangerMap(maze *mazes.Maze) dangerMap {
	return dangerMap{zones: make([]zone, maze.Cells())}
}

// mark draws the zones of the world's ghosts in place of the last ones.
func (d *dangerMap) mark(w *pacman.World) {
	for _, cell := range d.marked {
		d.zones[cell] = safe
	}
	d.marked = d.marked[:0]

	maze := w.Maze()
	for i := range w.Ghosts() {
		g := w.Ghost(i)
		if g.Status > pacman.Waiting || edible(w, i) {
			continue
		}
		d.raise(g.Cell, beside)
		at := maze.Point(g.Cell)
		for move := range mazes.Directions.All() {
			ahead, right := move.Offset(), move.Right().Offset()
			d.raise(maze.Neighbour(g.Cell, move), beside)
			d.raise(maze.At(mazes.Point{X: at.X + ahead.X + right.X, Y: at.Y + ahead.Y + right.Y}), diagonal)
		}
	}
}

func (d *dangerMap) raise(cell mazes.Cell, to zone) {
	if cell != mazes.NoCell {
		d.zones[cell] = max(d.zones[cell], to)
		d.marked = append(d.marked, cell)
	}
}

// edible reports whether ghost i will still be scared after its next move.
func edible(w *pacman.World, i int) bool { return w.ScaredMoves(i) > 1 }
