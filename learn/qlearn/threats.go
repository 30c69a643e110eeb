package qlearn

import (
	"slices"

	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
)

// horizon is how many of Pac-Man's moves an escape must last.
const horizon = 10

// moments is a set of times. Bit k is the time that Pac-Man spends in a cell
// after k more moves.
type moments uint16

// between returns the moments from first to last, both included, up to the horizon.
func between(first, last int) moments {
	return (1<<(min(last, horizon)+1) - 1) &^ (1<<min(first, horizon+1) - 1)
}

// threats knows where a deadly ghost could be and when, whatever it chooses.
// That most ghosts cannot reverse is what leaves Pac-Man a way out.
type threats struct {
	maze   *mazes.Maze
	cells  []danger
	marked []mazes.Cell // the cells that reset must clear
	// front has the ways in which one ghost may stand after some moves.
	front, spare []stand
}

type danger struct {
	deadly moments
	// caught remembers the answers of escape, by moment.
	caught [horizon + 1]uint8
	// slot is the cell's place, counted from 1, in the front that is being built.
	slot int32
}

// stand is a cell where a ghost may be, and the ways that it may face.
type stand struct {
	cell     mazes.Cell
	headings mazes.Moves
}

// walker is a ghost on its way. Times are in ticks from Pac-Man's next move.
type walker struct {
	pacman.GhostState
	leaves, period, pacmanPeriod int
	// calmAt is when its fright ends.
	calmAt              int
	halfSteps, reverses bool
	// hiddenFrom is set for a ghost that is only remembered: it is out of this sight.
	hiddenFrom *pacman.Observation
}

// moment returns how many more moves Pac-Man has made by a tick; he wins ties.
func (w *walker) moment(tick int) int {
	if tick < 0 {
		return 0
	}
	return tick/w.pacmanPeriod + 1
}

func (t *threats) reset(maze *mazes.Maze) {
	if t.maze != maze {
		*t = threats{maze: maze, cells: make([]danger, maze.Cells())}
	}
	for _, cell := range t.marked {
		t.cells[cell] = danger{}
	}
	t.marked = t.marked[:0]
}

// add marks every path that a ghost may take.
func (t *threats) add(w walker) {
	const mostMoves = 6 * horizon // a faster ghost is everywhere by then
	calm := between(w.moment(w.calmAt), horizon)
	if calm == 0 {
		return
	}
	if w.Between {
		w.Cell, w.leaves = t.maze.Neighbour(w.Cell, w.Heading), w.leaves+w.period
	}
	t.front = append(t.front[:0], stand{w.Cell, mazes.Only(w.Heading)})
	for move, arrives := 1, 0; arrives <= horizon && move <= mostMoves; move++ {
		gone := w.leaves
		if w.halfSteps && w.leaves <= w.calmAt {
			gone += w.period // until then it touches both cells
		}
		if gone >= -w.pacmanPeriod {
			if w.hiddenFrom != nil {
				t.dropSeen(w.hiddenFrom)
				w.hiddenFrom = nil
			}
			t.mark(between(arrives, w.moment(gone)) & calm)
		}
		t.advance(w.reverses || move <= int(w.Reversing))
		arrives, w.leaves = w.moment(w.leaves), gone+w.period
	}
}

func (t *threats) dropSeen(obs *pacman.Observation) {
	t.front = slices.DeleteFunc(t.front, func(s stand) bool { return obs.Sees(s.cell) })
}

func (t *threats) mark(when moments) {
	for _, s := range t.front {
		if t.cells[s.cell].deadly == 0 {
			t.marked = append(t.marked, s.cell)
		}
		t.cells[s.cell].deadly |= when
	}
}

// advance moves the front on by a cell, in every way that the ghost may go.
func (t *threats) advance(reverses bool) {
	next := t.spare[:0]
	for _, s := range t.front {
		moves := t.maze.Exits(s.cell)
		if onward := moves.Without(s.headings.First().Reverse()); onward != 0 && !reverses && s.headings.Len() == 1 {
			moves = onward
		}
		for ; moves != 0; moves &= moves - 1 {
			move := moves.First()
			cell := t.maze.Next(s.cell, move)
			slot := &t.cells[cell].slot
			if *slot == 0 {
				next = append(next, stand{cell: cell})
				*slot = int32(len(next))
			}
			next[*slot-1].headings |= mazes.Only(move)
		}
	}
	for _, s := range next {
		t.cells[s.cell].slot = 0
	}
	t.front, t.spare = next, t.front
}

// escape returns the first moment at which Pac-Man may be caught on his best
// path from a cell, or horizon+1 if he can last that long or reach a refuge.
func (t *threats) escape(cell mazes.Cell, moment int, refuge func(mazes.Cell) bool) int {
	d := &t.cells[cell]
	switch {
	case d.deadly>>moment == 0: // no ghost can come in time, so he may wait here
		return horizon + 1
	case moment > 0 && d.deadly>>(moment-1)&1 == 0 && refuge(cell):
		return horizon + 1
	case d.deadly>>moment&1 != 0:
		return moment
	case d.caught[moment] != 0:
		return int(d.caught[moment])
	}
	best := 0
	for move := mazes.North; move <= mazes.Stop && best <= horizon; move++ {
		if next := t.maze.Next(cell, move); next != mazes.NoCell {
			best = max(best, t.escape(next, moment+1, refuge))
		}
	}
	d.caught[moment] = uint8(best)
	return best
}
