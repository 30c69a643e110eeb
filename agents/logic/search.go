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

// plan is a path and its cost.
type plan struct {
	moves []mazes.Move
	cost  float64
	// proven is how many of the moves Pac-Man is sure to survive.
	proven int
}

func noPlan() plan { return plan{cost: math.Inf(1)} }

// dangerCosts are the weights in [search.cost], in moves.
type dangerCosts struct{ unproven, death, discount float64 }

// pathStats sums up a path.
type pathStats struct {
	// ateAt is the number of the move on which Pac-Man first eats, or 0.
	ateAt  int
	proven int
	// risk is the probability of death on the path, and
	//
	//	discountedRisk = Σ γ^k P(death on move k)
	risk, discountedRisk float64
	// weight is γ^k for the next move.
	weight float64
}

// search is a depth-first branch and bound over Pac-Man's paths.
type search struct {
	dangerCosts
	forecast belief.Forecast
	// toPellet has the distance to the nearest pellet, from each cell on or beside a path.
	toPellet []int32
	pellets  []mazes.Cell
	bfs      bfs.Search

	path  []mazes.Move
	nodes int // left to visit
	best  plan
}

func (s *search) prepare(filter *belief.Filter, horizon int, costs dangerCosts) error {
	if err := s.forecast.Reset(filter, horizon); err != nil {
		return err
	}
	s.dangerCosts = costs
	s.measurePellets(s.forecast.World(), horizon+1)
	return nil
}

// measurePellets sets toPellet for the cells within reach steps of Pac-Man, by a
// breadth-first search from many pellets at once. If his nearest pellet is d steps away,
// theirs are within d + 2 reach of him, so the rest of the maze is left out.
func (s *search) measurePellets(w *pacman.World, reach int) {
	maze := w.Maze()
	if len(s.toPellet) != maze.Cells() {
		s.toPellet = make([]int32, maze.Cells())
	}
	s.pellets = s.pellets[:0]
	radius := mazes.Unreachable
	s.bfs.Start(maze, w.Pacman())
	for at, ok := s.bfs.Next(); ok && at.Steps <= radius; at, ok = s.bfs.Next() {
		s.toPellet[at.Cell] = mazes.Unreachable
		if w.Item(at.Cell) != mazes.Empty {
			s.pellets, radius = append(s.pellets, at.Cell), min(radius, at.Steps+2*reach)
		}
		s.bfs.Spread(at, mazes.Directions)
	}
	s.bfs.Start(maze, s.pellets...)
	for at, ok := s.bfs.Next(); ok && at.Steps <= radius-reach; at, ok = s.bfs.Next() {
		s.toPellet[at.Cell] = int32(at.Steps)
		s.bfs.Spread(at, mazes.Directions)
	}
}

// bestAfter returns the cheapest plan that it finds with this first move.
func (s *search) bestAfter(ctx context.Context, move mazes.Move, nodes int) plan {
	s.best, s.nodes = noPlan(), nodes
	s.try(ctx, move, pathStats{weight: 1})
	return s.best
}

// try extends the path by a move, and searches on from there. It reports false
// if the path was already complete.
func (s *search) try(ctx context.Context, move mazes.Move, stats pathStats) bool {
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
	stats = s.extend(w, stats)
	cost := s.cost(w, stats) // a longer path can only cost more
	if cost >= s.best.cost {
		return true
	}
	var buffer [5]mazes.Move
	for i, next := range s.ordered(w, buffer[:0]) {
		if i > 0 && (s.nodes <= 0 || cost >= s.best.cost || ctx.Err() != nil) {
			break
		}
		if !s.try(ctx, next, stats) {
			s.best = plan{append(s.best.moves[:0], s.path...), cost, stats.proven}
		}
	}
	return true
}

// extend adds the path's last move to its statistics.
func (s *search) extend(w *pacman.World, t pathStats) pathStats {
	if t.ateAt == 0 && w.Events().Ate != mazes.Empty {
		t.ateAt = len(s.path)
	}
	if s.forecast.Safe() {
		t.proven = len(s.path)
	}
	risk := s.forecast.Risk()
	t.discountedRisk += float64(t.weight * (risk - t.risk))
	t.risk, t.weight = risk, t.weight*s.discount
	return t
}

// cost is the moves until the next pellet. A path that is not proven safe adds
//
//	unproven + death × r / (1 - r)
//
// where r is its discounted risk. The odds r / (1 - r) keep certain death costly,
// however small the weight of death has become.
func (s *search) cost(w *pacman.World, t pathStats) float64 {
	cost := float64(t.ateAt)
	if t.ateAt == 0 {
		cost = float64(len(s.path) + int(s.toPellet[w.Pacman()]))
	}
	if t.proven < len(s.path) {
		const minSurvival = 1e-9
		cost += s.unproven + s.death*t.discountedRisk/max(1-t.discountedRisk, minSurvival)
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
