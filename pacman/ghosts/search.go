package ghosts

import (
	"math"
	"slices"

	"github.com/pacrl/pacrl/mazes"
)

// search is A* for a ghost that cannot turn back, so its states are a cell and
// a heading. It follows each corridor to its end and queues only the forks.
type search struct {
	*chart
	trip
	open frontier
	// taken has, for each cell in touched, the exits that a route has left by.
	taken   []mazes.Moves
	touched []mazes.Cell
	// farthest has the cell farthest from each cell, or NoCell until it is needed.
	farthest []mazes.Cell
	// markCost is the price of the mark, and goalClimb the climb to the goal.
	markCost, goalClimb int64
}

func newSearch(c *chart) *search {
	return &search{
		chart:    c,
		taken:    make([]mazes.Moves, len(c.spots)),
		touched:  make([]mazes.Cell, 0, len(c.spots)),
		farthest: slices.Repeat([]mazes.Cell{mazes.NoCell}, len(c.spots)),
	}
}

// firstMove returns the move that begins the cheapest route, the first in the
// rules' order on a tie, or none if there is no route.
func (s *search) firstMove(t trip) mazes.Moves {
	s.begin(t)
	s.take(t.from, t.legal)
	for rank, move := range s.ties {
		if t.legal.Has(move) {
			s.follow(route{cell: t.from, rank: uint8(rank)}, move)
		}
	}
	for len(s.open) > 0 {
		r := s.open.pop()
		if r.cell == s.goal {
			return mazes.Only(s.ties[r.rank])
		}
		// The estimates are consistent, so the first route to an exit is the cheapest.
		for move := range s.take(r.cell, r.onward).All() {
			s.follow(r, move)
		}
	}
	return 0
}

func (s *search) begin(t trip) {
	s.trip, s.open, s.markCost = t, s.open[:0], shunnedCost
	switch t.tariff {
	case fleeMark:
		s.goal, s.markCost = s.farthestFrom(t.mark), 4*int64(len(s.spots))
	case hugMark:
		s.goalClimb = s.climb(t.goal)
	}
	s.forget()
}

// take claims a cell's exits, and returns those that were still free.
func (s *search) take(cell mazes.Cell, exits mazes.Moves) mazes.Moves {
	before := s.taken[cell]
	if before == 0 {
		s.touched = append(s.touched, cell)
	}
	s.taken[cell] |= exits
	return exits &^ before
}

func (s *search) forget() {
	for _, cell := range s.touched {
		s.taken[cell] = 0
	}
	s.touched = s.touched[:0]
}

// follow extends a route by a move, and on to the goal or the next fork.
func (s *search) follow(r route, move mazes.Move) {
	cell, cost, onward := r.cell, r.cost, mazes.Moves(0)
	// The bound ends the walk round a ring that has no fork.
	for range len(s.spots) {
		cell = s.spots[cell].next[move&3]
		cost += s.price(cell)
		if onward = s.spots[cell].onward[move&3]; cell == s.goal || onward.Len() != 1 {
			break
		}
		move = onward.First()
	}
	if cell == s.goal || onward&^s.taken[cell] != 0 {
		s.open.push(route{cell: cell, onward: onward, rank: r.rank, cost: cost, order: (cost+s.estimate(cell))<<2 | int64(r.rank)})
	}
}

// price is the cost of entering a cell.
func (s *search) price(cell mazes.Cell) int64 {
	switch {
	case s.tariff == hugMark:
		return s.spots[cell].squaredDistance(&s.spots[s.mark])
	case cell == s.mark:
		return s.markCost
	default:
		return 1
	}
}

// estimate is a lower bound on the cost from a cell to the goal.
func (s *search) estimate(cell mazes.Cell) int64 {
	switch {
	case s.tariff != hugMark:
		return s.spots[cell].fewestSteps(&s.spots[s.goal])
	case s.hasTunnels:
		return 0 // a tunnel can skip the climb
	default:
		return max(0, s.goalClimb-s.climb(cell))
	}
}

// climb is the least that hugMark charges for getting as far from the mark as
// the cell is: a step gains at most one ring, so it is 1² + 2² + ... + radius².
func (s *search) climb(cell mazes.Cell) int64 {
	radius := int64(math.Sqrt(float64(s.spots[cell].squaredDistance(&s.spots[s.mark]))))
	return radius * (radius + 1) * (2*radius + 1) / 6
}

// farthestFrom returns the cell with the longest walk from this one: the last
// that a breadth-first search finds.
func (s *search) farthestFrom(start mazes.Cell) mazes.Cell {
	if s.farthest[start] == mazes.NoCell {
		s.forget()
		s.take(start, mazes.Directions)
		for i := 0; i < len(s.touched); i++ {
			cell := s.touched[i]
			for move := range s.maze.Exits(cell).All() {
				s.take(s.spots[cell].next[move], mazes.Directions)
			}
		}
		s.farthest[start] = s.touched[len(s.touched)-1]
	}
	return s.farthest[start]
}
