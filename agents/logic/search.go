package logic

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/pacrl/pacrl/agents/belief"
	"github.com/pacrl/pacrl/internal/bfs"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
)

// plan is a path. Its cost is the moves until the next pellet, plus the price of its danger.
type plan struct {
	moves []mazes.Move
	cost  float64
	// proven is how many of the moves he is sure to survive.
	proven int
}

func noPlan() plan { return plan{cost: math.Inf(1)} }

// prices turn danger into moves.
type prices struct{ unproven, death, discount float64 }

// tally sums up a path.
type tally struct {
	// ateAt is the number of the move on which he first eats, or 0.
	ateAt  int
	proven int
	// risk is the probability of death. In felt, each move's share of it counts
	// for less than the last, since he will have seen more by then.
	risk, felt float64
	// weight is what the next move's share counts for.
	weight float64
}

// search is a depth-first branch and bound over Pac-Man's paths.
type search struct {
	prices
	forecast belief.Forecast
	// toPellet has the distance from each cell to the nearest pellet.
	toPellet []int32
	pellets  []mazes.Cell
	flood    bfs.Search

	path  []mazes.Move
	nodes int // left to visit
	best  plan
}

func (s *search) prepare(filter *belief.Filter, horizon int, prices prices) error {
	if err := s.forecast.Reset(filter, horizon); err != nil {
		return err
	}
	s.prices = prices
	s.measurePellets(s.forecast.World())
	return nil
}

// measurePellets searches breadth first from all the pellets at once.
func (s *search) measurePellets(w *pacman.World) {
	s.toPellet, s.pellets = s.toPellet[:0], s.pellets[:0]
	for range w.Maze().Cells() {
		s.toPellet = append(s.toPellet, mazes.Unreachable)
	}
	for cell := range w.Items() {
		s.pellets = append(s.pellets, cell)
	}
	s.flood.Start(w.Maze(), s.pellets...)
	for at, ok := s.flood.Next(); ok; at, ok = s.flood.Next() {
		s.toPellet[at.Cell] = int32(at.Steps)
		s.flood.Spread(at, mazes.Directions)
	}
}

// bestAfter returns the cheapest plan that it finds with this first move.
func (s *search) bestAfter(ctx context.Context, move mazes.Move, nodes int) plan {
	s.best, s.nodes = noPlan(), nodes
	s.try(ctx, move, tally{weight: 1})
	return s.best
}

// try extends the path by a move, and searches on from there. It reports false
// if the path was already complete.
func (s *search) try(ctx context.Context, move mazes.Move, sofar tally) bool {
	if !s.forecast.Push(move) {
		return false
	}
	s.path = append(s.path, move)
	defer func() {
		s.path = s.path[:len(s.path)-1]
		s.forecast.Pop()
	}()
	s.nodes--

	w := s.forecast.World()
	sofar = s.count(w, sofar)
	cost := s.cost(w, sofar) // a longer path can only cost more
	if cost >= s.best.cost {
		return true
	}
	var buffer [5]mazes.Move
	for i, next := range s.ordered(w, buffer[:0]) {
		if i > 0 && (s.nodes <= 0 || cost >= s.best.cost || ctx.Err() != nil) {
			break
		}
		if !s.try(ctx, next, sofar) {
			s.best = plan{append(s.best.moves[:0], s.path...), cost, sofar.proven}
		}
	}
	return true
}

// count adds the path's last move to its tally.
func (s *search) count(w *pacman.World, t tally) tally {
	if t.ateAt == 0 && w.Events().Ate != mazes.Empty {
		t.ateAt = len(s.path)
	}
	if s.forecast.Safe() {
		t.proven = len(s.path)
	}
	risk := s.forecast.Risk()
	t.felt += float64(t.weight * (risk - t.risk))
	t.risk, t.weight = risk, t.weight*s.discount
	return t
}

func (s *search) cost(w *pacman.World, t tally) float64 {
	cost := float64(t.ateAt)
	if t.ateAt == 0 {
		cost = float64(len(s.path) + int(s.toPellet[w.Pacman()]))
	}
	if t.proven < len(s.path) {
		// Paying by the odds keeps certain death dear, however cheap a small risk has become.
		const leastHope = 1e-9
		cost += s.unproven + s.death*t.felt/max(1-t.felt, leastHope)
	}
	return cost
}

// ordered lists the legal moves, those that lead towards pellets first, and
// then turning back and stopping.
func (s *search) ordered(w *pacman.World, moves []mazes.Move) []mazes.Move {
	if w.Events().Cleared {
		return append(moves, mazes.Stop)
	}
	maze, from, back := w.Maze(), w.Pacman(), w.Heading().Reverse()
	moves = slices.AppendSeq(moves, maze.Exits(from).Without(back).All())
	slices.SortStableFunc(moves, func(a, b mazes.Move) int {
		return cmp.Compare(s.toPellet[maze.Next(from, a)], s.toPellet[maze.Next(from, b)])
	})
	if maze.Exits(from).Has(back) {
		moves = append(moves, back)
	}
	return append(moves, mazes.Stop)
}
