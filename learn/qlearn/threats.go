package qlearn

import (
	"slices"

	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
)

// horizon is how many of Pac-Man's moves an escape must last.
const horizon = 10

// threatMap is a worst-case reachability analysis on the time-expanded maze, whose
// nodes are (cell, t). Time t begins once Pac-Man has made t more moves, and ends at his next.
//
//  1. Mark: for each ghost, a breadth-first search over (cell, heading) marks
//     every (cell, t) in which it could kill, whatever it chooses.
//  2. Escape: dynamic programming finds how long Pac-Man can keep to unmarked nodes.
//
// Most ghosts cannot reverse, so the cells behind them become safe again.
type threatMap struct {
	maze   *mazes.Maze
	cells  []cellThreat
	marked []mazes.Cell // the cells that reset must clear
	// frontier is the current layer of one ghost's search. spare is memory for the next.
	frontier, spare []ghostNode
}

type cellThreat struct {
	deadly timeSet
	// survival memoises survivalTime by t. 0 means not yet known.
	survival [horizon + 1]uint8
	// frontierIndex is 1 + the cell's index in the layer that is being built, or 0.
	frontierIndex int32
}

// timeSet is a set of times, with bit t for time t.
type timeSet uint16

// interval returns the times from first to last, both included, up to the horizon.
func interval(first, last int) timeSet {
	return (1<<(min(last, horizon)+1) - 1) &^ (1<<min(first, horizon+1) - 1)
}

// ghostNode is a cell where a ghost may be, and the ways that it may face there.
type ghostNode struct {
	cell     mazes.Cell
	headings mazes.Moves
}

// ghostMotion is a ghost's state and timing, in ticks from Pac-Man's next move.
type ghostMotion struct {
	pacman.GhostState
	nextMove, frightEnds int
	period, pacmanPeriod int
	halfSteps, reverses  bool
	// hiddenFrom is the current observation if the ghost is out of sight and only
	// remembered. The ghost cannot be in any cell that is in sight.
	hiddenFrom *pacman.Observation
}

// timeAt turns a tick into a time. Pac-Man moves first on a tie.
func (g *ghostMotion) timeAt(tick int) int {
	if tick < 0 {
		return 0
	}
	return tick/g.pacmanPeriod + 1
}

// reset clears every mark.
func (m *threatMap) reset(maze *mazes.Maze) {
	if m.maze != maze {
		*m = threatMap{maze: maze, cells: make([]cellThreat, maze.Cells())}
	}
	for _, cell := range m.marked {
		m.cells[cell] = cellThreat{}
	}
	m.marked = m.marked[:0]
}

// Stage 1: mark.

// markReachable searches from one ghost, a layer for each of its moves, and marks
// each layer for the times from the ghost's arrival to its departure.
func (m *threatMap) markReachable(g ghostMotion) {
	const maxLayers = 6 * horizon // a faster ghost is everywhere by then
	dangerous := interval(g.timeAt(g.frightEnds), horizon)
	if dangerous == 0 {
		return
	}
	if g.Between {
		g.Cell, g.nextMove = m.maze.Neighbour(g.Cell, g.Heading), g.nextMove+g.period
	}
	m.frontier = append(m.frontier[:0], ghostNode{g.Cell, mazes.Only(g.Heading)})
	for layer, arrival := 1, 0; arrival <= horizon && layer <= maxLayers; layer++ {
		departure := g.nextMove
		if g.halfSteps && g.nextMove <= g.frightEnds {
			departure += g.period // half-way between two cells, it touches both
		}
		// A remembered ghost starts in the past. Its layers before the present are expanded but not marked.
		if departure >= -g.pacmanPeriod {
			if obs := g.hiddenFrom; obs != nil {
				m.frontier = slices.DeleteFunc(m.frontier, func(n ghostNode) bool { return obs.Sees(n.cell) })
				g.hiddenFrom = nil
			}
			m.markFrontier(interval(arrival, g.timeAt(departure)) & dangerous)
		}
		m.expandFrontier(g.reverses || layer <= int(g.Reversing))
		arrival, g.nextMove = g.timeAt(g.nextMove), departure+g.period
	}
}

func (m *threatMap) markFrontier(when timeSet) {
	for _, n := range m.frontier {
		if m.cells[n.cell].deadly == 0 {
			m.marked = append(m.marked, n.cell)
		}
		m.cells[n.cell].deadly |= when
	}
}

// expandFrontier replaces the frontier by its successors, with one node for each cell.
func (m *threatMap) expandFrontier(mayReverse bool) {
	next := m.spare[:0]
	for _, n := range m.frontier {
		moves := m.maze.Exits(n.cell)
		// Rule out turning back only if the heading is known. With two possible
		// headings, each exit is open to one of them.
		if onward := moves.Without(n.headings.First().Reverse()); onward != 0 && !mayReverse && n.headings.Len() == 1 {
			moves = onward
		}
		for ; moves != 0; moves &= moves - 1 {
			move := moves.First()
			cell := m.maze.Next(n.cell, move)
			index := &m.cells[cell].frontierIndex
			if *index == 0 {
				next = append(next, ghostNode{cell: cell})
				*index = int32(len(next))
			}
			next[*index-1].headings |= mazes.Only(move)
		}
	}
	for _, n := range next {
		m.cells[n.cell].frontierIndex = 0
	}
	m.frontier, m.spare = next, m.frontier
}

// Stage 2: escape.

// survivalTime returns the first time at which Pac-Man may be caught on his best
// path from (cell, t). It is a memoised depth-first search of
//
//	T(cell, t) = horizon + 1             if he can wait here, or gets to a power pellet (a refuge) first
//	             t                       if (cell, t) is marked
//	             max T(next cell, t + 1) otherwise, over his moves and Stop
func (m *threatMap) survivalTime(cell mazes.Cell, t int, isRefuge func(mazes.Cell) bool) int {
	c := &m.cells[cell]
	switch {
	case c.deadly>>t == 0: // no mark from t on
		return horizon + 1
	case t > 0 && c.deadly>>(t-1)&1 == 0 && isRefuge(cell): // no ghost is there as Pac-Man enters
		return horizon + 1
	case c.deadly>>t&1 != 0:
		return t
	case c.survival[t] != 0:
		return int(c.survival[t])
	}
	best := 0
	for move := mazes.North; move <= mazes.Stop && best <= horizon; move++ {
		if next := m.maze.Next(cell, move); next != mazes.NoCell {
			best = max(best, m.survivalTime(next, t+1, isRefuge))
		}
	}
	c.survival[t] = uint8(best)
	return best
}
