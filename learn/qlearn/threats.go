package qlearn

import (
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
)

// horizon is how many of Pac-Man's moves an escape must last.
const horizon = 12

// moments is a set of times. Bit k is the time that Pac-Man spends in a cell
// after k more moves.
type moments uint16

// between returns the moments from first to last, both included, up to the horizon.
func between(first, last int) moments {
	return moments(1)<<(min(last, horizon)+1) - moments(1)<<min(first, horizon+1)
}

// threats knows where a deadly ghost could be and when, whatever it chooses.
// That most ghosts cannot reverse is what leaves Pac-Man a way out.
type threats struct {
	maze *mazes.Maze
	// at has the moments at which each cell may be deadly, and doomed those from
	// which no escape was found. Cells with either are listed in marked.
	at     []moments
	depth  [][horizon + 1]int8
	marked []mazes.Cell

	// walkers are the ways in which one ghost may stand after some moves.
	walkers, spare []walker
}

type walker struct {
	cell    mazes.Cell
	heading mazes.Move
}

func (t *threats) reset(maze *mazes.Maze) {
	if t.maze != maze {
		*t = threats{maze: maze, at: make([]moments, maze.Cells()), depth: make([][horizon + 1]int8, maze.Cells())}
	}
	for _, cell := range t.marked {
		t.at[cell], t.depth[cell] = 0, [horizon + 1]int8{}
	}
	t.marked = t.marked[:0]
}

func (t *threats) mark(cell mazes.Cell, when moments) {
	if t.at[cell] == 0 {
		t.marked = append(t.marked, cell)
	}
	t.at[cell] |= when
}

// gait is how a ghost walks. Times are in ticks from Pac-Man's next move.
type gait struct {
	pacmanPeriod, period int
	// harmlessUntil is when its fright ends.
	harmlessUntil       int
	halfSteps, reverses bool
}

// moment returns how many more moves Pac-Man has made by a tick; he wins ties.
func (g gait) moment(tick int) int {
	if tick < 0 {
		return 0
	}
	return tick/g.pacmanPeriod + 1
}

// add marks every path of a ghost.
func (t *threats) add(ghost pacman.GhostState, g gait) {
	deadly := between(g.moment(g.harmlessUntil), horizon)
	if deadly == 0 {
		return
	}
	t.walkers = append(t.walkers[:0], walker{ghost.Cell, ghost.Heading})
	if ghost.Between {
		t.walkers = append(t.walkers, walker{t.maze.Neighbour(ghost.Cell, ghost.Heading), ghost.Heading})
	}
	arrives, leaves := 0, int(ghost.Wait)
	for turn := 1; arrives <= horizon && turn <= 4*horizon; turn++ {
		when := between(arrives, g.moment(leaves))
		if g.halfSteps && leaves <= g.harmlessUntil {
			when = between(0, g.moment(g.harmlessUntil)+horizon/2) // it may be anywhere on the way
		}
		for _, w := range t.walkers {
			t.mark(w.cell, when&deadly)
		}
		t.walk(g.reverses || ghost.Reversing > 0 && turn <= int(ghost.Reversing))
		arrives, leaves = g.moment(leaves), leaves+g.period
	}
}

// walk moves the walkers on by a cell, in every way that they may go.
func (t *threats) walk(reverses bool) {
	next := t.spare[:0]
	for _, w := range t.walkers {
		moves := t.maze.Exits(w.cell)
		if onward := moves.Without(w.heading.Reverse()); onward != 0 && !reverses {
			moves = onward
		}
	moves:
		for move := range moves.All() {
			to := walker{t.maze.Next(w.cell, move), move}
			for _, other := range next {
				if other == to {
					continue moves
				}
			}
			next = append(next, to)
		}
	}
	t.walkers, t.spare = next, t.walkers
}

// escape returns the first moment at which Pac-Man may be caught on his best
// path from a cell, or horizon+1 if he can outlast them all or reach a refuge.
func (t *threats) escape(cell mazes.Cell, moment int, refuge func(mazes.Cell) bool) int {
	switch {
	case moment > 0 && refuge(cell) && t.at[cell]>>(moment-1)&1 == 0:
		return horizon + 1
	case t.at[cell]>>moment&1 != 0:
		return moment
	case t.at[cell]>>moment == 0:
		return horizon + 1 // no ghost can come here in time, so he can wait
	case t.depth[cell][moment] != 0:
		return int(t.depth[cell][moment])
	}
	best := 0
	for move := mazes.North; move <= mazes.Stop && best <= horizon; move++ {
		if next := t.maze.Next(cell, move); next != mazes.NoCell {
			best = max(best, t.escape(next, moment+1, refuge))
		}
	}
	t.depth[cell][moment] = int8(best)
	return best
}
