package rulebased

import (
	"github.com/pacrl/pacrl/internal/bfs"
	"github.com/pacrl/pacrl/internal/pellets"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
)

// memory is the rule engine's working memory: what Pac-Man sees and remembers. It
// makes each search at most once a turn.
type memory struct {
	team []pacman.Behaviour

	obs     pacman.Observation
	maze    *mazes.Maze
	level   int
	step    int
	pellets pellets.Memory
	// visits counts the turns that Pac-Man has spent in each cell of this level.
	visits []int32
	// unseenFor counts the steps since a dangerous ghost was in sight.
	unseenFor int

	search bfs.Search
	// threats has, by cell, the ticks until a ghost could kill there.
	threats arrivalTimes
	turn    turnCache
}

// turnCache memoises this turn's searches.
type turnCache struct {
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

func (m *memory) observe(obs *pacman.Observation) {
	m.obs, m.maze, m.turn = *obs, obs.Maze(), turnCache{}
	m.pellets.Observe(obs)
	// belief.Agent shows one step in several sampled worlds. Count it once.
	if obs.Level() != m.level || obs.Steps() != m.step {
		m.countStep(obs)
	}
	for i := range obs.Ghosts() {
		if obs.Ghost(i).Dangerous() {
			m.unseenFor = 0
		}
	}
}

func (m *memory) countStep(obs *pacman.Observation) {
	switch events := obs.Events(); {
	case obs.Level() != m.level:
		m.level, m.visits, m.unseenFor = obs.Level(), make([]int32, m.maze.Cells()), far
	case events.Died:
		m.visits[events.DeathCell]++
		m.unseenFor = far
	}
	m.visits[obs.Cell()]++
	m.step, m.unseenFor = obs.Steps(), min(m.unseenFor+1, far)
}

func (m *memory) fruit() mazes.Cell {
	if m.obs.Fruit() == 0 {
		return mazes.NoCell
	}
	return m.maze.FruitCell()
}

// stepsTo returns the distance to the nearest such item from where a move ends.
func (m *memory) stepsTo(item mazes.Item, move mazes.Move) int {
	if item == mazes.Pellet && m.obs.PelletsLeft() == 0 || item == mazes.PowerPellet && m.obs.PowerPelletsLeft() == 0 {
		return far
	}
	return m.turn.itemSteps[item].get(move, func() int {
		from := m.maze.Neighbour(m.obs.Cell(), move)
		_, steps := m.search.Nearest(m.maze, from, func(cell mazes.Cell) bool { return m.pellets.Item(cell) == item })
		return steps
	})
}

// place is a cell and the steps to or from it.
type place struct {
	cell  mazes.Cell
	steps int
}

// nearestGhost returns the dangerous ghost with the shortest walk to a cell.
func (m *memory) nearestGhost(to mazes.Cell) place {
	nearest := place{mazes.NoCell, far}
	for i := range m.obs.Ghosts() {
		if g := m.obs.Ghost(i); g.Dangerous() {
			nearest.improve(g.Cell, m.maze.Distance(g.Cell, to))
		}
	}
	return nearest
}

// nearestPrey returns the scared ghost that is the shortest walk from a cell.
func (m *memory) nearestPrey(from mazes.Cell) place {
	nearest := place{mazes.NoCell, far}
	for i := range m.obs.Ghosts() {
		if g := m.obs.Ghost(i); g.Scared > 0 {
			nearest.improve(g.Cell, m.maze.Distance(from, g.Cell))
		}
	}
	return nearest
}

func (p *place) improve(cell mazes.Cell, steps int) {
	if steps < p.steps {
		*p = place{cell, steps}
	}
}
