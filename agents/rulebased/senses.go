package rulebased

import (
	"github.com/pacrl/pacrl/internal/bfs"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
)

// senses is what Pac-Man sees and remembers. It makes each search at most once a turn.
type senses struct {
	team []pacman.Behaviour

	obs   pacman.Observation
	maze  *mazes.Maze
	level int
	// visits counts his stays in each cell of this level. He alone eats, so
	// they also tell which of the pellets out of sight are left.
	visits []int32
	// unseenFor counts his moves since a dangerous ghost was in sight.
	unseenFor int

	search bfs.Search
	// threats has, by cell, the ticks until a ghost could kill there.
	threats arrivals
	turn    findings
}

// findings are the results of this turn's searches.
type findings struct {
	threatsKnown bool
	itemSteps    [mazes.PowerPellet + 1]byMove[int]
	escapes      byMove[escape]
}

// byMove keeps a result for each move.
type byMove[T any] struct {
	known   mazes.Moves
	results [mazes.Stop + 1]T
}

func (b *byMove[T]) get(move mazes.Move, find func() T) T {
	if !b.known.Has(move) {
		b.known, b.results[move] = b.known.With(move), find()
	}
	return b.results[move]
}

func (s *senses) observe(obs *pacman.Observation) {
	s.obs, s.maze, s.turn = *obs, obs.Maze(), findings{}
	switch events := obs.Events(); {
	case obs.Level() != s.level:
		s.level, s.visits, s.unseenFor = obs.Level(), make([]int32, s.maze.Cells()), far
	case events.Died:
		s.visits[events.DeathCell]++
		s.unseenFor = far
	}
	s.visits[obs.Cell()]++
	s.unseenFor = min(s.unseenFor+1, far)
	for i := range obs.Ghosts() {
		if obs.Ghost(i).Dangerous() {
			s.unseenFor = 0
		}
	}
}

func (s *senses) item(cell mazes.Cell) mazes.Item {
	if s.visits[cell] > 0 || s.obs.Sight() == pacman.FullSight {
		return s.obs.Item(cell)
	}
	return s.maze.Item(cell)
}

func (s *senses) fruit() mazes.Cell {
	if s.obs.Fruit() == 0 {
		return mazes.NoCell
	}
	return s.maze.FruitCell()
}

// stepsTo returns the distance to the nearest such item from where a move ends.
func (s *senses) stepsTo(item mazes.Item, move mazes.Move) int {
	if item == mazes.Pellet && s.obs.PelletsLeft() == 0 || item == mazes.PowerPellet && s.obs.PowerPelletsLeft() == 0 {
		return far
	}
	return s.turn.itemSteps[item].get(move, func() int {
		from := s.maze.Neighbour(s.obs.Cell(), move)
		_, steps := s.search.Nearest(s.maze, from, func(cell mazes.Cell) bool { return s.item(cell) == item })
		return steps
	})
}

// place is a cell and the steps to or from it.
type place struct {
	cell  mazes.Cell
	steps int
}

// nearestGhost returns the dangerous ghost with the shortest walk to a cell.
func (s *senses) nearestGhost(to mazes.Cell) place {
	nearest := place{mazes.NoCell, far}
	for i := range s.obs.Ghosts() {
		if g := s.obs.Ghost(i); g.Dangerous() {
			nearest.improve(g.Cell, s.maze.Distance(g.Cell, to))
		}
	}
	return nearest
}

// nearestPrey returns the scared ghost that is the shortest walk from a cell.
func (s *senses) nearestPrey(from mazes.Cell) place {
	nearest := place{mazes.NoCell, far}
	for i := range s.obs.Ghosts() {
		if g := s.obs.Ghost(i); g.Scared > 0 {
			nearest.improve(g.Cell, s.maze.Distance(from, g.Cell))
		}
	}
	return nearest
}

func (p *place) improve(cell mazes.Cell, steps int) {
	if steps < p.steps {
		*p = place{cell, steps}
	}
}
