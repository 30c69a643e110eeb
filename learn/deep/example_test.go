package deep_test

import (
	"context"
	"fmt"
	"log"
	"slices"

	"github.com/pacrl/pacrl/agents"
	"github.com/pacrl/pacrl/learn"
	"github.com/pacrl/pacrl/learn/deep"
	"github.com/pacrl/pacrl/learn/nn"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
	"github.com/pacrl/pacrl/pacman/rules"
)

// actorCritic is the one-step actor-critic of Sutton and Barto, section 13.5, on batches.
type actorCritic struct {
	*deep.Learner
	trainer *deep.Trainer
}

func (l actorCritic) Round(ctx context.Context, r learn.Round) (episodes, steps int, err error) {
	rollout, err := l.trainer.Rollout(ctx, r, 4, deep.Explorer{})
	if err != nil {
		return 0, 0, err
	}
	decisions := slices.Concat(rollout.Trajectories...)
	states := make([]*nn.Input, len(decisions))
	for i := range decisions {
		states[i] = &decisions[i].State
	}
	// The loss is -δ log π(a|s) + δ²/2, where the TD error δ = r + γ V(s') - V(s).
	err = l.trainer.Descend(ctx, states, func(i int, out *deep.Output) (derivative deep.Output) {
		d, pi := &decisions[i], out.Policy()
		delta := d.Reward + float32(d.Discount*d.NextValue) - pi.V
		for a := range out.Actions {
			derivative.Logit[a], derivative.Value[a] = float32(delta*pi.P[a]), -delta*pi.P[a]
		}
		derivative.Logit[d.Action] -= delta
		return derivative
	})
	return rollout.Episodes, rollout.Steps, err
}

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

func ExampleTrainer() {
	noGhosts := rules.Berkeley()
	noGhosts.Ghosts.Team, noGhosts.MaxSteps = nil, 150
	env := must(pacman.New(noGhosts, must(mazes.Builtin("small"))))

	network := must(deep.NewLearner(deep.Algorithm{Kind: "actor-critic"}, deep.DefaultOptions()))
	learner := actorCritic{network, deep.NewTrainer(network)}
	must(learn.Train(context.Background(), env, learner, learn.Options{Steps: 30_000}))

	end := must(agents.Play(context.Background(), env, learner.Frozen(), 1))
	fmt.Println(end.Outcome())
	// Output: won
}
