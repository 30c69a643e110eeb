package mcts

import (
	"context"
	"fmt"

	"github.com/pacrl/pacrl/agents"
	"github.com/pacrl/pacrl/internal/check"
	"github.com/pacrl/pacrl/internal/dice"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
)

// The root bias, in pellets.
const (
	// reversalPenalty is for turning back or standing still.
	reversalPenalty = 1
	// pelletBias is for a move towards the nearest pellet, times the steps since Pac-Man ate.
	pelletBias    = 0.03
	maxPelletBias = 30
)

// planner runs a search for each move. It is all that the two agents share.
type planner struct {
	options Options
	started bool
	seed    uint64
	tree    tree
	sim     simulation
	values  agents.Values
	// lastMeal is the step at which Pac-Man last ate.
	lastMeal int
}

func (p *planner) start(episode agents.Episode) {
	if t := p.sim.tables; t != nil && t.window != nil {
		t.window.clear()
	}
	p.started, p.seed, p.values, p.lastMeal = true, episode.Seed, agents.Values{}, 0
	p.tree.exploration, p.tree.backup = p.options.Exploration, p.options.Backup
	p.sim = simulation{options: p.options, model: episode.Model, rules: episode.Model.Rules(), tables: p.sim.tables}
}

// plan searches, and returns the move with the best value.
func (p *planner) plan(ctx context.Context, obs *pacman.Observation, sample sampler) (mazes.Move, error) {
	if !p.started {
		return mazes.Stop, check.ErrNotStarted
	}
	if obs.Viewer() != pacman.Pacman {
		return mazes.Stop, fmt.Errorf("tree search needs Pac-Man's observation, not that of %v", obs.Viewer())
	}
	if p.values = (agents.Values{}); obs.Over() {
		return mazes.Stop, nil
	}
	if obs.Events().Ate != mazes.Empty {
		p.lastMeal = obs.Steps()
	}
	stepsSinceMeal := max(0, obs.Steps()-p.lastMeal)
	p.sim.prepare(&obs.World, sample, dice.Derive(p.seed, "search", obs.Steps()), stepsSinceMeal)

	root, err := p.tree.search(ctx, &p.sim, obs.Legal(), p.options.Simulations)
	if err != nil {
		return mazes.Stop, err
	}

	bias := p.rootBias(obs.Heading(), stepsSinceMeal)
	for move := range root.moves.All() {
		if e := &root.edges[move]; e.visits > 0 {
			p.values.Set(move, e.value+bias[move])
		}
	}
	return p.values.Best().First(), nil
}

// rootBias returns a small bonus for each move at the root, which breaks near ties.
// Every search starts afresh, so without it sampling noise makes Pac-Man oscillate,
// and he can postpone a good plan for ever because it is still there after one more
// step.
func (p *planner) rootBias(heading mazes.Move, stepsSinceMeal int) (bonus [mazes.Stop + 1]float64) {
	bonus[heading.Reverse()], bonus[mazes.Stop] = -reversalPenalty, -reversalPenalty
	p.sim.begin(0)
	for move := range p.sim.towards(p.sim.nearestPellet(), p.sim.here().exits).All() {
		bonus[move] += min(float64(pelletBias*float64(stepsSinceMeal)), maxPelletBias)
	}
	return bonus
}
