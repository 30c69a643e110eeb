package alphazero

import (
	"context"

	"github.com/pacrl/pacrl/agents"
	"github.com/pacrl/pacrl/internal/check"
	"github.com/pacrl/pacrl/internal/dice"
	"github.com/pacrl/pacrl/learn/deep"
	"github.com/pacrl/pacrl/learn/input"
	"github.com/pacrl/pacrl/learn/nn"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
)

// agent searches before each move.
type agent struct {
	search  search
	started bool
	seeds   dice.Stream
	memory  input.Memory
	state   nn.Input
	values  agents.Values
}

func (a *agent) Start(_ context.Context, episode agents.Episode) error {
	a.started, a.values = false, agents.Values{}
	if err := a.search.network.CanPlay(episode); err != nil {
		return err
	}
	a.search.model, a.search.rewards = episode.Model, a.search.options.Rewards(new(episode.Model.Rules()), 1)
	a.started, a.seeds = true, dice.NewStream(episode.Seed)
	a.memory.MaxStates = a.search.options.BeliefStates
	return a.memory.Start(episode)
}

func (a *agent) Act(ctx context.Context, obs pacman.Observation) (mazes.Move, error) {
	if !a.started {
		return mazes.Stop, check.ErrNotStarted
	}
	if err := a.memory.Update(&obs); err != nil {
		return mazes.Stop, err
	}
	root, err := a.search.run(ctx, &a.memory, &a.state, a.search.options.Simulations, 0, a.seeds.At(uint64(obs.Steps())))
	if err != nil {
		return mazes.Stop, err
	}
	legal, shares := a.memory.View().Moves, root.visitShares()
	a.values = agents.Values{}
	for action := range root.edges {
		a.values.Set(deep.Move(legal, action), float64(shares[action]))
	}
	return deep.Move(legal, root.bestAction()), nil
}

// Values returns each move's share of the simulations.
func (a *agent) Values() agents.Values { return a.values }

func (a *agent) Belief(ghost int) []float64 { return a.memory.Belief(ghost) }
