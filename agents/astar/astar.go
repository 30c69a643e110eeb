// Package astar plays Pac-Man by path-finding. Every cell has a cost, low for
// a pellet and high beside a ghost, and A* finds the cheapest path to the
// nearest pellet, or to a scared ghost while there is one.
//
// The design and the default costs are those of the Pacman-AI project
// (github.com/riyapatel13/Pacman-AI). The agent needs full sight.
package astar

import (
	"cmp"
	"context"

	"github.com/pacrl/pacrl/agents"
	"github.com/pacrl/pacrl/internal/bfs"
	"github.com/pacrl/pacrl/internal/check"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
)

const maxCost = 1_000_000

// Options are the costs of entering a cell, each from 1 to 1,000,000. Where
// several apply, the one listed first counts.
type Options struct {
	// GhostCost is for a dangerous ghost's cell and the four beside it.
	GhostCost int `yaml:"ghost_cost" json:"ghost_cost"`
	// DiagonalCost is for the four cells diagonal to a dangerous ghost.
	DiagonalCost int `yaml:"diagonal_cost" json:"diagonal_cost"`
	// PelletCost is for a cell with an ordinary pellet.
	PelletCost int `yaml:"pellet_cost" json:"pellet_cost"`
	// EmptyCost is for any other cell.
	EmptyCost int `yaml:"empty_cost" json:"empty_cost"`
	// Hunt makes scared ghosts the goal before any pellet.
	Hunt bool `yaml:"hunt" json:"hunt"`
}

// DefaultOptions returns the published costs: 99, 50, 1 and 5.
func DefaultOptions() Options {
	return Options{GhostCost: 99, DiagonalCost: 50, PelletCost: 1, EmptyCost: 5, Hunt: true}
}

func (o Options) validate() error {
	return cmp.Or(
		check.Range("ghost_cost", o.GhostCost, 1, maxCost),
		check.Range("diagonal_cost", o.DiagonalCost, 1, maxCost),
		check.Range("pellet_cost", o.PelletCost, 1, maxCost),
		check.Range("empty_cost", o.EmptyCost, 1, maxCost),
	)
}

// Agent follows the cheapest path to its goal, which it finds anew at every move.
type Agent struct {
	options Options
	started bool
	// eatsPower means that the board is not clear while a power pellet is left.
	eatsPower bool

	world        pacman.World
	danger       dangerMap
	finder       pathFinder
	search       bfs.Search
	targetPellet mazes.Cell
	values       agents.Values
}

// New returns an agent, or an error that names the option at fault.
func New(options Options) (*Agent, error) {
	if err := options.validate(); err != nil {
		return nil, err
	}
	return &Agent{options: options}, nil
}

// Start begins an episode.
func (a *Agent) Start(_ context.Context, episode agents.Episode) error {
	if err := episode.NeedFullSight("astar"); err != nil {
		return err
	}
	*a = Agent{options: a.options, started: true, eatsPower: episode.Model.Rules().Board.PowerPelletsCount}
	return nil
}

// Act returns the first move of the cheapest path to the goal. If every goal
// is beside a ghost, it steps into the cheapest cell.
func (a *Agent) Act(_ context.Context, obs pacman.Observation) (mazes.Move, error) {
	if !a.started {
		return mazes.Stop, check.ErrNotStarted
	}
	a.observe(&obs.World)
	maze, goal := a.world.Maze(), a.goal()
	a.values = agents.Values{}
	for move := range maze.Exits(obs.Pacman()).All() {
		next := maze.Next(obs.Pacman(), move)
		cost := a.cost(next)
		if goal != mazes.NoCell {
			cost += a.finder.cheapest(next, goal, a.cost, a.heuristic)
		}
		a.values.Set(move, -float64(cost))
	}
	return a.values.Best().First(), nil
}

// Values returns, for each direction, minus the cost of the cheapest path that starts with it.
func (a *Agent) Values() agents.Values { return a.values }

func (a *Agent) observe(w *pacman.World) {
	if maze := w.Maze(); maze != a.finder.maze {
		a.finder, a.danger, a.targetPellet = newPathFinder(maze), newDangerMap(maze), mazes.NoCell
	}
	if events := w.Events(); events.Died || events.Cleared {
		a.targetPellet = mazes.NoCell
	}
	a.world = *w
	a.danger.mark(w)
}

// cost returns the cost of entering a cell.
func (a *Agent) cost(cell mazes.Cell) int {
	switch zone := a.danger.zones[cell]; {
	case zone == beside:
		return a.options.GhostCost
	case zone == diagonal:
		return a.options.DiagonalCost
	case a.world.Item(cell) == mazes.Pellet:
		return a.options.PelletCost
	default:
		return a.options.EmptyCost
	}
}

// heuristic is an admissible estimate of the cost of a path of the given length: the path
// has no more cheap cells than there are pellets left.
func (a *Agent) heuristic(steps int) int {
	o := &a.options
	cheapestEmpty, pellets := min(o.GhostCost, o.DiagonalCost, o.EmptyCost), min(steps, a.world.PelletsLeft())
	return pellets*min(o.PelletCost, cheapestEmpty) + (steps-pellets)*cheapestEmpty
}

// goal returns the cell to head for, or NoCell. A pellet stays the goal until
// it is eaten or a ghost comes near it, so that a detour does not change the goal.
func (a *Agent) goal() mazes.Cell {
	if prey := a.prey(); prey != mazes.NoCell {
		a.targetPellet = mazes.NoCell
		return prey
	}
	if a.targetPellet == mazes.NoCell || !a.isFood(a.targetPellet) || a.danger.zones[a.targetPellet] != safe {
		a.targetPellet, _ = a.search.Nearest(a.world.Maze(), a.world.Pacman(), func(cell mazes.Cell) bool {
			return a.isFood(cell) && a.danger.zones[cell] != beside
		})
	}
	return a.targetPellet
}

// isFood counts power pellets only when nothing else is left to clear the board.
func (a *Agent) isFood(cell mazes.Cell) bool {
	item := a.world.Item(cell)
	return item == mazes.Pellet || item == mazes.PowerPellet && a.eatsPower && a.world.PelletsLeft() == 0
}

// prey returns the cell of the nearest scared ghost that is not beside a dangerous one, or NoCell.
func (a *Agent) prey() mazes.Cell {
	w, prey, nearest := &a.world, mazes.NoCell, mazes.Unreachable
	for i := range w.Ghosts() {
		if g := w.Ghost(i); a.options.Hunt && edible(w, i) && a.danger.zones[g.Cell] != beside {
			if distance := w.Maze().Distance(w.Pacman(), g.Cell); distance < nearest {
				prey, nearest = g.Cell, distance
			}
		}
	}
	return prey
}
