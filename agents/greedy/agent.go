// Package greedy plays Pac-Man as the pacBuzz applet does: it scores each
// corridor by the pellets and ghosts in it, and takes the best.
//
// One [Agent] has two settings. [DefaultOptions] gives greedy, the applet as
// published, which runs from one ghost at a time and remembers nothing.
// [DefaultBuzzOptions] gives buzz, which adds the future work that the applet's
// author listed. Each addition is a switch, so its worth can be measured.
package greedy

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/pacrl/pacrl/agents"
	"github.com/pacrl/pacrl/agents/memory"
	"github.com/pacrl/pacrl/internal/bfs"
	"github.com/pacrl/pacrl/internal/check"
	"github.com/pacrl/pacrl/internal/dice"
	"github.com/pacrl/pacrl/internal/pellets"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
)

// Agent is the corridor scorer. It plays Pac-Man under any rules and sight.
type Agent struct {
	options Options
	random  *rand.Rand
	// halfSteps means that a scared ghost needs two moves for a cell.
	halfSteps bool

	obs    pacman.Observation
	maze   *mazes.Maze
	here   mazes.Cell
	values agents.Values

	level, step int
	pellets     pellets.Memory
	ghosts      []ghost
	// trail has the cells that Pac-Man was in before this step.
	trail  *memory.Track
	deaths memory.Collisions
	// walking is the direction of the random walk, or Stop if Pac-Man is not on one.
	walking mazes.Move

	// search and threats keep their memory from move to move.
	search  bfs.Search
	threats []threat
}

// New returns an agent, or an error that names the option at fault.
func New(options Options) (*Agent, error) {
	if err := options.validate(); err != nil {
		return nil, err
	}
	options.GhostCosts = slices.Clone(options.GhostCosts)
	a := &Agent{options: options, ghosts: make([]ghost, mazes.MaxGhosts)}
	var err error
	for i := range a.ghosts {
		if a.ghosts[i].track, err = memory.NewTrack(trackLength); err != nil {
			return nil, err
		}
	}
	if a.trail, err = memory.NewTrack(options.TrailLength); err != nil {
		return nil, err
	}
	return a, nil
}

// SetWeights replaces [Options.Discount] and [Options.GhostCosts] and keeps all
// memories, so a learner may call it in the middle of an episode.
func (a *Agent) SetWeights(discount float64, ghostCosts []float64) error {
	options := a.options
	options.Discount, options.GhostCosts = discount, slices.Clone(ghostCosts)
	if err := options.validate(); err != nil {
		return err
	}
	a.options = options
	return nil
}

// Start begins an episode with an empty memory.
func (a *Agent) Start(_ context.Context, episode agents.Episode) error {
	a.random, a.halfSteps = dice.New(episode.Seed), episode.Model.Rules().Fright.HalfSteps
	a.level, a.values = -1, agents.Values{}
	a.pellets.Reset()
	return episode.NeedPacman("the corridor scorer")
}

// Act scores the corridors and takes the best, choosing at random among equals.
func (a *Agent) Act(_ context.Context, obs pacman.Observation) (mazes.Move, error) {
	if a.random == nil {
		return mazes.Stop, check.ErrNotStarted
	}
	a.observe(&obs)
	moves := a.maze.Exits(a.here)
	danger := a.firstDanger()
	if danger != mazes.Stop && !a.options.WeighGhosts {
		moves = firstOpen(moves, mazes.Only(danger.Reverse()), moves.Without(danger))
	}

	costs := a.ghostCosts(moves)
	if a.options.AvoidTrail && danger == mazes.Stop {
		a.addTrailCosts(&costs, moves)
	}
	gains, found := a.pelletGains(moves)
	if a.options.HuntGhosts {
		found = a.addPrey(&gains, moves) || found
	}
	if !found {
		gains[a.explore(moves)] = a.options.discounted(a.options.PelletValue, fallbackDistance)
	}

	a.values = agents.Values{}
	for move := range moves.All() {
		a.values.Set(move, gains[move]-costs[move])
	}
	move := a.values.Best().Pick(a.random.Uint32())
	a.walking = move
	if found {
		a.walking = mazes.Stop
	}
	return move, nil
}

// Values returns the scores behind the last move. In flight from the first
// ghost, only the ways that the flight allowed are scored.
func (a *Agent) Values() agents.Values { return a.values }

// byMove has a number for each move.
type byMove [mazes.Stop + 1]float64

// observe brings every memory up to date.
func (a *Agent) observe(obs *pacman.Observation) {
	// belief.Agent shows one step in several sampled worlds. Count it once.
	repeated := obs.Level() == a.level && obs.Steps() == a.step
	if a.level >= 0 && !repeated {
		a.trail.Add(a.position(a.here))
	}
	a.obs, a.maze, a.here, a.step = *obs, obs.Maze(), obs.Cell(), obs.Steps()
	switch events := obs.Events(); {
	case obs.Level() != a.level:
		a.level, a.deaths = obs.Level(), memory.Collisions{}
		a.beginLife()
	case repeated:
		for i := range a.ghosts {
			a.ghosts[i].track.Clear() // places in different worlds make no path
		}
	case events.Died:
		a.deaths.Add(a.position(events.DeathCell))
		a.beginLife()
	}
	if a.options.RememberPellets || a.options.Fallback == BreadthFirst {
		a.pellets.Observe(obs)
	}
	for i := range a.ghosts {
		a.updateGhost(i)
	}
}

func (a *Agent) beginLife() {
	a.walking = mazes.Stop
	a.trail.Clear()
	a.ghosts = a.ghosts[:a.obs.Ghosts()]
	for i := range a.ghosts {
		a.ghosts[i].forget()
		a.ghosts[i].placeAtStart(a.obs.GhostAtStart(i), a.obs.Tick())
	}
}

func (a *Agent) addTrailCosts(costs *byMove, moves mazes.Moves) {
	for move := range moves.All() {
		if a.trail.Contains(a.position(a.maze.Next(a.here, move))) {
			costs[move] += a.options.TrailCost
		}
	}
}

// searchAlong starts a search at the cells that the moves lead to. No way leads back through Pac-Man's own.
func (a *Agent) searchAlong(moves mazes.Moves) {
	a.search.Start(a.maze, a.here)
	here, _ := a.search.Next()
	a.search.Spread(here, moves)
}

func (a *Agent) position(cell mazes.Cell) memory.Vector {
	p := a.maze.Point(cell)
	return memory.Vector{X: float64(p.X), Y: float64(p.Y)}
}

func (a *Agent) cell(position memory.Vector) mazes.Cell {
	return a.maze.At(mazes.Point{X: int(position.X), Y: int(position.Y)})
}

// firstOpen returns the open moves of the first preference that has any, or else all that are open.
func firstOpen(open mazes.Moves, preferences ...mazes.Moves) mazes.Moves {
	for _, preferred := range preferences {
		if preferred&open != 0 {
			return preferred & open
		}
	}
	return open
}
