package ghosts

import (
	"math"
	"slices"

	"github.com/pacrl/pacrl/mazes"
)

// search is A* graph search: it expands nodes in order of f = g + h, where g is
// the cost so far and h a consistent heuristic for the rest.
//
// A ghost cannot turn back, so the closed set holds exits, which are a cell and
// a direction, rather than cells. Corridors are contracted: a path is followed
// to the next junction before it joins the frontier.
//
// The step costs, and the focus cell that they refer to, are those of [costModel]. Every
// node carries the rank of its path's first move, so no path has to be traced back.
type search struct {
	*graph
	query
	frontier frontier
	// closed has the exits of each cell that have been expanded, and visited
	// lists the cells that have any, so that clearing costs no more than searching.
	closed  []mazes.Moves
	visited []mazes.Cell
	// farthest memoises farthestFrom. It is NoCell until it is needed.
	farthest []mazes.Cell
	// penalty is the cost of the focus under avoidCell and fleePacman.
	penalty int64
	// goalPotential is potential(goal), under nearPacman.
	goalPotential int64
}

func newSearch(g *graph) *search {
	return &search{
		graph:    g,
		closed:   make([]mazes.Moves, len(g.vertices)),
		visited:  make([]mazes.Cell, 0, len(g.vertices)),
		farthest: slices.Repeat([]mazes.Cell{mazes.NoCell}, len(g.vertices)),
	}
}

// firstMove returns the move that begins the cheapest path, the first in the
// rules' order on a tie, or none if there is no path.
func (s *search) firstMove(q query) mazes.Moves {
	s.reset(q)
	s.close(q.from, q.legal)
	for rank, move := range s.ties {
		if q.legal.Has(move) {
			s.expand(node{cell: q.from, rank: uint8(rank)}, move)
		}
	}
	for len(s.frontier) > 0 {
		n := s.frontier.pop()
		if n.cell == s.goal {
			return mazes.Only(s.ties[n.rank])
		}
		// The heuristic is consistent, so the first path to an exit is the cheapest.
		for move := range s.close(n.cell, n.onward).All() {
			s.expand(n, move)
		}
	}
	return 0
}

func (s *search) reset(q query) {
	s.query, s.frontier, s.penalty = q, s.frontier[:0], avoidedCost
	switch q.costs {
	case fleePacman:
		// No path has more steps than there are exits, so any detour is cheaper.
		s.goal, s.penalty = s.farthestFrom(q.focus), 4*int64(len(s.vertices))
	case nearPacman:
		s.goalPotential = s.potential(q.goal)
	}
	s.clearClosed()
}

// close adds a cell's exits to the closed set, and returns those that were not in it.
func (s *search) close(cell mazes.Cell, exits mazes.Moves) mazes.Moves {
	before := s.closed[cell]
	if before == 0 {
		s.visited = append(s.visited, cell)
	}
	s.closed[cell] |= exits
	return exits &^ before
}

func (s *search) clearClosed() {
	for _, cell := range s.visited {
		s.closed[cell] = 0
	}
	s.visited = s.visited[:0]
}

// expand follows a move to the goal or the next junction, and puts that on the frontier.
func (s *search) expand(parent node, move mazes.Move) {
	cell, g, onward := parent.cell, parent.g, mazes.Moves(0)
	// The bound ends the walk round a ring that has no junction.
	for range len(s.vertices) {
		cell = s.vertices[cell].next[move&3]
		g += s.stepCost(cell)
		if onward = s.vertices[cell].onward[move&3]; cell == s.goal || onward.Len() != 1 {
			break
		}
		move = onward.First()
	}
	if cell == s.goal || onward&^s.closed[cell] != 0 {
		f := g + s.heuristic(cell)
		s.frontier.push(node{cell: cell, onward: onward, rank: parent.rank, g: g, priority: f<<2 | int64(parent.rank)})
	}
}

// stepCost is the cost of entering a cell.
func (s *search) stepCost(cell mazes.Cell) int64 {
	switch {
	case s.costs == nearPacman:
		return s.vertices[cell].squaredDistance(&s.vertices[s.focus])
	case cell == s.focus:
		return s.penalty
	default:
		return 1
	}
}

// heuristic is h, a lower bound on the cost from a cell to the goal.
func (s *search) heuristic(cell mazes.Cell) int64 {
	switch {
	case s.costs != nearPacman: // each step costs at least 1
		return s.vertices[cell].landmarkBound(&s.vertices[s.goal])
	case s.hasTunnels:
		return 0 // a tunnel can jump past the distances that potential counts
	default:
		return max(0, s.goalPotential-s.potential(cell))
	}
}

// potential is the least that it costs under nearPacman to get from Pac-Man to
// the cell's straight-line distance r, rounded down. A step adds at most 1 to r,
// so that is 1² + 2² + ... + r² = r(r+1)(2r+1)/6.
func (s *search) potential(cell mazes.Cell) int64 {
	r := int64(math.Sqrt(float64(s.vertices[cell].squaredDistance(&s.vertices[s.focus]))))
	return r * (r + 1) * (2*r + 1) / 6
}

// farthestFrom returns the last cell that a breadth-first search from start
// finds. It borrows the closed set, with visited as its queue.
func (s *search) farthestFrom(start mazes.Cell) mazes.Cell {
	if s.farthest[start] == mazes.NoCell {
		s.clearClosed()
		s.close(start, mazes.Directions)
		for i := 0; i < len(s.visited); i++ {
			cell := s.visited[i]
			for move := range s.maze.Exits(cell).All() {
				s.close(s.vertices[cell].next[move], mazes.Directions)
			}
		}
		s.farthest[start] = s.visited[len(s.visited)-1]
	}
	return s.farthest[start]
}
