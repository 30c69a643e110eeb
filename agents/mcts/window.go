package mcts

import (
	"slices"

	"github.com/pacrl/pacrl/internal/bfs"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
)

const (
	// windowCells keeps a window's rows within 17 MB.
	windowCells = 2048
	// maxDrift is how many steps from its centre Pac-Man may go before the window moves.
	maxDrift = 12
)

// window has the distances among the cells nearest to Pac-Man, in a maze that is too large
// for a table of all pairs. Every other cell is far. A row is measured when it is first needed.
type window struct {
	maze  *mazes.Maze
	level int
	// place has each cell's index in cells and in the rows, which is 0 outside the window.
	place   []uint16
	cells   []mazes.Cell // NoCell, the centre, and the others by their distance from it
	next    [][mazes.Stop]uint16
	hadItem []bool // whether it had a pellet when the window moved here
	rows    []distanceRow
	// exits has, by item, the cell of the window that leads to the nearest one outside.
	exits map[mazes.Item]mazes.Cell

	queue  []uint16
	search bfs.Search
}

func newWindow(maze *mazes.Maze) *window {
	v := &window{maze: maze, place: make([]uint16, maze.Cells()), rows: make([]distanceRow, 1+windowCells)}
	v.rows[0] = distanceRow{place: v.place, steps: slices.Repeat([]uint16{far}, len(v.rows))}
	v.exits = map[mazes.Item]mazes.Cell{}
	return v
}

// clear empties the window, so that the next call of follow moves it.
func (v *window) clear() {
	for i := 1; i < len(v.cells); i++ {
		v.place[v.cells[i]], v.rows[i].steps = 0, v.rows[i].steps[:0]
	}
	v.cells = v.cells[:0]
	clear(v.exits)
}

// follow centres the window on Pac-Man, unless he is still near its centre.
func (v *window) follow(w *pacman.World) {
	if len(v.cells) > 0 && v.level == w.Level() && v.from(v.cells[1]).to(w.Pacman()) <= maxDrift {
		return
	}
	v.clear()
	v.level, v.cells, v.place[w.Pacman()] = w.Level(), append(v.cells, mazes.NoCell, w.Pacman()), 1
	v.next, v.hadItem = append(v.next[:0], [mazes.Stop]uint16{}), append(v.hadItem[:0], false)
	for i := 1; i < len(v.cells); i++ {
		var next [mazes.Stop]uint16
		for move := range mazes.Stop {
			cell := v.maze.Neighbour(v.cells[i], move) // through doors too, to take in the house
			if cell != mazes.NoCell && v.place[cell] == 0 && len(v.cells) <= windowCells {
				v.place[cell], v.cells = uint16(len(v.cells)), append(v.cells, cell)
			}
			if v.maze.Exits(v.cells[i]).Has(move) {
				next[move] = v.place[cell]
			}
		}
		v.next, v.hadItem = append(v.next, next), append(v.hadItem, w.Item(v.cells[i]) != mazes.Empty)
	}
}

// from returns the distances from a cell.
func (v *window) from(cell mazes.Cell) *distanceRow {
	row := &v.rows[v.place[cell]]
	if len(row.steps) == 0 {
		v.measure(row, v.place[cell])
	}
	return row
}

// measure fills a row by breadth-first search.
func (v *window) measure(row *distanceRow, source uint16) {
	row.steps, v.queue = append(row.steps, v.rows[0].steps...), append(v.queue[:0], source)
	steps, pellets, queue := row.steps, row.pellets[:0], v.queue
	steps[source] = 0
	for i := 0; i < len(queue); i++ {
		at := queue[i]
		if v.hadItem[at] {
			pellets = append(pellets, at)
		}
		for _, next := range v.next[at] {
			if next != 0 && steps[next] == far {
				steps[next], queue = steps[at]+1, append(queue, next)
			}
		}
	}
	*row, v.queue = distanceRow{place: v.place, steps: steps, pellets: pellets}, queue
}

// nearest returns the cell of Pac-Man's nearest item of a kind. If the window has
// none, it returns the cell at its edge on the way to one.
func (v *window) nearest(w *pacman.World, wanted mazes.Item) mazes.Cell {
	for _, at := range v.from(w.Pacman()).pellets {
		if w.Item(v.cells[at]) == wanted {
			return v.cells[at]
		}
	}
	exit, known := v.exits[wanted]
	if !known {
		exit = v.cells[1]
		outside := func(c mazes.Cell) bool { return v.place[c] == 0 && w.Item(c) == wanted }
		if item, _ := v.search.Nearest(v.maze, exit, outside); item != mazes.NoCell {
			exit, _ = v.search.Nearest(v.maze, item, func(c mazes.Cell) bool { return v.place[c] != 0 })
		}
		v.exits[wanted] = exit
	}
	return exit
}
