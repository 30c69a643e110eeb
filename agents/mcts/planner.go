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
	lines   linePlanner
	last    lastSearch
	values  agents.Values
	// lastMeal is the step at which Pac-Man last ate.
	lastMeal int
}

func (p *planner) start(episode agents.Episode) {
	if t := p.sim.tables; t != nil && t.window != nil {
		t.window.clear()
	}
	p.started, p.seed, p.values, p.lastMeal = true, episode.Seed, agents.Values{}, 0
	p.lines, p.last = linePlanner{beam: p.lines.beam}, lastSearch{}
	p.tree.exploration, p.tree.backup = p.options.Exploration, p.options.Backup
	p.sim = simulation{options: p.options, model: episode.Model, rules: episode.Model.Rules(), tables: p.sim.tables}
	p.sim.knowsSpeeds = p.options.Speeds.under(&p.sim.rules)
}

// plan returns the next move of a sure line if there is one, or else the tree's best.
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

	if p.options.Beam.under(&p.sim.rules) && obs.Sight() == pacman.FullSight {
		if move, ok, err := p.lines.next(ctx, &p.sim, &obs.World); ok || err != nil {
			return move, err
		}
	}
	return p.searchTree(ctx, obs, stepsSinceMeal)
}

// searchTree sets the values of the moves, and returns the best.
func (p *planner) searchTree(ctx context.Context, obs *pacman.Observation, stepsSinceMeal int) (mazes.Move, error) {
	if !p.options.Reuse || !p.reuse(&obs.World) {
		p.tree.used = 0
	}
	p.last.done = false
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
	p.last = lastSearch{done: true, world: obs.World, move: p.values.Best().First()}
	return p.last.move, nil
}

// rootBias returns a small bonus for each move at the root, which breaks near ties.
// Without it sampling noise makes Pac-Man oscillate, and he can postpone a good plan
// for ever because it is still there after one more step.
func (p *planner) rootBias(heading mazes.Move, stepsSinceMeal int) (bonus [mazes.Stop + 1]float64) {
	bonus[heading.Reverse()], bonus[mazes.Stop] = -reversalPenalty, -reversalPenalty
	p.sim.begin(0)
	for move := range p.sim.towards(p.sim.nearestPellet(), p.sim.here().exits).All() {
		bonus[move] += min(float64(pelletBias*float64(stepsSinceMeal)), maxPelletBias)
	}
	return bonus
}
