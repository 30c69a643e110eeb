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

// The nudges, in pellets.
const (
	// ditherCost is for turning back or standing still.
	ditherCost = 1
	// appetite is for a move towards the nearest pellet, for each step gone hungry.
	appetite    = 0.03
	maxAppetite = 30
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

func (p *planner) start(episode agents.Episode) error {
	for level := range episode.Model.Levels() {
		if maze := episode.Model.Maze(level); maze.Cells() > maxCells {
			return fmt.Errorf("tree search takes mazes of up to %d open cells, and %s has %d", maxCells, maze.Name(), maze.Cells())
		}
	}
	p.started, p.seed, p.values, p.lastMeal = true, episode.Seed, agents.Values{}, 0
	p.tree.exploration, p.tree.backup = p.options.Exploration, p.options.Backup
	p.sim = simulation{options: p.options, model: episode.Model, rules: episode.Model.Rules(), atlas: p.sim.atlas}
	return nil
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
	hungry := max(0, obs.Steps()-p.lastMeal)
	p.sim.prepare(&obs.World, sample, dice.Derive(p.seed, "search", obs.Steps()), hungry)

	root := p.tree.reset(obs.Legal())
	for i := range p.options.Simulations {
		if i%256 == 0 && ctx.Err() != nil {
			return mazes.Stop, ctx.Err()
		}
		// The nth trial of every first move meets the same world and the same
		// dice, so the moves are compared on their merits and not on their luck.
		move := p.tree.choose(root)
		p.sim.begin(root.edges[move].visits)
		p.tree.try(root, move, &p.sim)
	}

	nudges := p.nudges(obs.Heading(), hungry)
	for move := range root.moves.All() {
		if e := &root.edges[move]; e.visits > 0 {
			p.values.Set(move, e.value+nudges[move])
		}
	}
	return p.values.Best().First(), nil
}

// nudges returns a small bonus for each move, which settles near ties. Every
// search starts afresh, so without them noise makes Pac-Man dither, and he can
// put off a good plan for ever because it will still be there after one more step.
func (p *planner) nudges(heading mazes.Move, hungry int) (bonus [mazes.Stop + 1]float64) {
	bonus[heading.Reverse()], bonus[mazes.Stop] = -ditherCost, -ditherCost
	p.sim.begin(0)
	for move := range p.sim.towards(p.sim.nearestPellet(), p.sim.here().exits).All() {
		bonus[move] += min(float64(appetite*float64(hungry)), maxAppetite)
	}
	return bonus
}
