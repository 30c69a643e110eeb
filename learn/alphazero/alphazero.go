// Package alphazero is AlphaZero (Silver et al., 2018) for a game of chance: a
// tree search that a network guides, and a network that learns from the search.
// That loop is also called expert iteration (Anthony et al., 2017).
//
// The search draws the ghosts' moves by their true odds. Under limited sight each
// simulation starts from a world drawn from the belief, and each node has a belief of its own.
package alphazero

import (
	"context"
	"io"

	"github.com/pacrl/pacrl/agents"
	"github.com/pacrl/pacrl/learn"
	"github.com/pacrl/pacrl/learn/deep"
	"github.com/pacrl/pacrl/learn/nn"
)

// Learner is a [learn.RoundLearner]. Its frozen agent searches before each move. It can load a
// network that ppo trained, and go on from there.
type Learner struct {
	*deep.Learner
	options  Options
	trainer  *deep.Trainer
	searches []search  // one for each game
	examples []example // each game's steps, in turn
}

// example is a state that was searched, with what the network should say of it.
type example struct {
	// Its Policy is the search's improved one, and its NextValue the search's too.
	*deep.Decision
	valueTarget           float32
	policyLoss, valueLoss float32 // the latest, for monitoring
}

// New returns an untrained learner, or an error that names the option at fault.
func New(options Options) (*Learner, error) {
	learner, err := deep.NewLearner(deep.Algorithm{
		Kind: "alphazero", StartsFrom: []string{"ppo"},
		Player: func(network *deep.Predictor) agents.Agent {
			return &agent{search: search{options: &options, network: network}}
		},
	}, options.Options)
	if err != nil {
		return nil, err
	}
	if err := options.validate(); err != nil {
		return nil, err
	}
	return &Learner{Learner: learner, options: options, trainer: deep.NewTrainer(learner), searches: make([]search, options.Games)}, nil
}

// Round lets the search play some steps, and then fits the network to it.
func (l *Learner) Round(ctx context.Context, r learn.Round) (episodes, steps int, err error) {
	rollout, err := l.trainer.Rollout(ctx, r, l.options.Horizon, deep.Explorer{
		Greedy: true, // the noise in the search is all that explores
		Think: func(game *deep.Game, network *deep.Predictor, state *nn.Input) (deep.Output, error) {
			s := &l.searches[game.Index]
			s.options, s.network, s.model, s.rewards = &l.options, network, game.Model(), game.Rewards()
			root, err := s.run(ctx, game.Memory(), state, l.options.TrainSimulations, float32(l.options.Noise), game.Random())
			if err != nil {
				return deep.Output{}, err
			}
			return s.improvedPolicy(root), nil
		},
	})
	if err != nil {
		return 0, 0, err
	}
	l.examples = l.examples[:0]
	for _, trajectory := range rollout.Trajectories {
		for t := range trajectory {
			l.examples = append(l.examples, example{Decision: &trajectory[t]})
		}
		setValueTargets(l.examples[len(l.examples)-len(trajectory):], float32(l.options.Lambda))
	}
	return rollout.Episodes, rollout.Steps, l.fit(ctx)
}

func (l *Learner) fit(ctx context.Context) error {
	return l.trainer.Epochs(ctx, l.options.Epochs, l.options.Minibatch, len(l.examples),
		func(t int) *nn.Input { return &l.examples[t].State },
		func(t int, out *deep.Output) deep.Output { return l.examples[t].lossGradient(out) })
}

// setValueTargets computes the λ-return, with the search's values v:
//
//	G(t) = r(t) + γ ((1-λ) v(s(t+1)) + λ G(t+1))
func setValueTargets(examples []example, lambda float32) {
	for t := len(examples) - 1; t >= 0; t-- {
		x := &examples[t]
		rest := x.NextValue
		if !x.Ended() && t+1 < len(examples) {
			rest += float32(lambda * (examples[t+1].valueTarget - rest))
		}
		x.valueTarget = x.Reward + float32(x.Discount*rest)
	}
}

// lossGradient returns the gradient of the example's loss, where π is the search's policy and p the network's:
//
//	L = (V(s) - G)²/2 - Σ π(a) log p(a)
//
// The critic is V(s) = Σ p(b) Value(b), in which the value loss takes p as a constant.
func (x *example) lossGradient(out *deep.Output) (d deep.Output) {
	p := out.Policy()
	valueError := p.V - x.valueTarget
	x.policyLoss, x.valueLoss = 0, valueError*valueError/2
	for a := range out.Actions {
		d.Logit[a], d.Value[a] = p.P[a]-x.Policy.P[a], valueError*p.P[a]
		x.policyLoss -= float32(x.Policy.P[a] * p.LogP[a])
	}
	return d
}

// Scalars returns the mean losses of the latest round.
func (l *Learner) Scalars() []learn.Weight {
	scalars := []learn.Weight{{Name: "policy_loss"}, {Name: "value_loss"}}
	for t := range l.examples {
		scalars[0].Value += float64(l.examples[t].policyLoss) / float64(len(l.examples))
		scalars[1].Value += float64(l.examples[t].valueLoss) / float64(len(l.examples))
	}
	return scalars
}

// WriteCheckpoint writes the optimiser and the games in flight.
func (l *Learner) WriteCheckpoint(w io.Writer) error { return l.trainer.WriteCheckpoint(w) }

// ReadCheckpoint reads what WriteCheckpoint wrote.
func (l *Learner) ReadCheckpoint(r io.Reader) error { return l.trainer.ReadCheckpoint(r) }
