package mcts

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"

	"github.com/pacrl/pacrl/agents"
	"github.com/pacrl/pacrl/internal/dice"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
)

// sampler overwrites w with a world that Pac-Man may be in.
type sampler func(w *pacman.World, random *rand.Rand)

// planner runs a search for each move. It is all that the two agents share.
type planner struct {
	options Options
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
	p.seed, p.values, p.lastMeal = episode.Seed, agents.Values{}, 0
	p.tree.exploration = p.options.Exploration
	p.sim = simulation{
		options: p.options, model: episode.Model, rules: episode.Model.Rules(),
		atlas: p.sim.atlas,
	}
	return nil
}

// plan spends the budget and returns the move with the best mean return.
func (p *planner) plan(ctx context.Context, obs *pacman.Observation, sample sampler) (mazes.Move, error) {
	if p.sim.rules.Lives == 0 {
		return mazes.Stop, errors.New("tree search needs Start before Act")
	}
	if p.values = (agents.Values{}); obs.Over() {
		return mazes.Stop, nil
	}
	if obs.Events().Ate != mazes.Empty {
		p.lastMeal = obs.Steps()
	}
	p.sim.prepare(&obs.World, obs.Steps()-p.lastMeal)

	var source rand.PCG
	random, seed := rand.New(&source), dice.Derive(p.seed, "search", obs.Steps())
	root := p.tree.reset(obs.Legal())
	for i := range p.options.Simulations {
		if i%256 == 0 && ctx.Err() != nil {
			return mazes.Stop, ctx.Err()
		}
		// The nth trial of every first move meets the same world and the same
		// dice, so the moves are compared on their merits and not on their luck.
		move := p.tree.choose(root)
		source.Seed(seed, dice.Stream(seed).At(uint64(root.edges[move].visits)))
		p.sim.begin(sample, random)
		p.tree.try(root, move, &p.sim)
	}
	for move := range root.moves.All() {
		if edge := root.edges[move]; edge.visits > 0 {
			if move == obs.Heading().Reverse() || move == mazes.Stop {
				edge.mean -= knob[8]
			}
			p.values.Set(move, edge.mean)
		}
	}
	return p.values.Best().First(), nil
}
