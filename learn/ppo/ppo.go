// Package ppo is Proximal Policy Optimization (Schulman et al., 2017), with
// generalised advantage estimation and only legal moves to choose from.
//
// Each round plays a few steps of many games with the current policy, estimates
// how much better than expected each action turned out, and then makes the
// better ones likelier, but never by much at once.
package ppo

import (
	"context"
	"io"
	"slices"

	"github.com/pacrl/pacrl/learn"
	"github.com/pacrl/pacrl/learn/deep"
	"github.com/pacrl/pacrl/learn/nn"
)

// Learner is a [learn.RoundLearner]. Its frozen agent plays the likeliest move.
type Learner struct {
	*deep.Learner
	options Update
	trainer *deep.Trainer
	rollout []sample // each trajectory in turn
}

// sample is one decision of a rollout.
type sample struct {
	*deep.Decision
	advantage, valueTarget float32
	losses
}

// losses are the terms of a sample's latest loss, for monitoring.
type losses struct{ policyLoss, valueLoss, entropy, approxKL float32 }

// New returns an untrained Pac-Man, or an error that names the option at fault.
func New(options Options) (*Learner, error) {
	learner, err := deep.NewLearner(deep.Algorithm{Kind: "ppo"}, options.Options)
	if err != nil {
		return nil, err
	}
	return newLearner(learner, options.Update, options.Games)
}

// NewTeam returns an untrained network for all the ghosts. Each ghost acts on what it alone knows, and
// has its own rewards and trajectory: independent PPO with shared parameters (de Witt et al., 2020).
func NewTeam(options TeamOptions) (*Learner, error) {
	learner, err := deep.NewTeamLearner(deep.Algorithm{Kind: "ppo"}, options.TeamOptions)
	if err != nil {
		return nil, err
	}
	return newLearner(learner, options.Update, options.Games)
}

func newLearner(learner *deep.Learner, options Update, games int) (*Learner, error) {
	if err := options.validate(games); err != nil {
		return nil, err
	}
	return &Learner{Learner: learner, options: options, trainer: deep.NewTrainer(learner)}, nil
}

// Round collects a rollout and learns from it.
func (l *Learner) Round(ctx context.Context, r learn.Round) (episodes, steps int, err error) {
	rollout, err := l.trainer.Rollout(ctx, r, l.options.Horizon, deep.Explorer{})
	if err != nil {
		return 0, 0, err
	}
	l.rollout = l.rollout[:0]
	for _, trajectory := range rollout.Trajectories {
		for t := range trajectory {
			l.rollout = append(l.rollout, sample{Decision: &trajectory[t]})
		}
		estimateAdvantages(l.rollout[len(l.rollout)-len(trajectory):], float32(l.options.Lambda))
	}
	if len(l.rollout) > 0 { // in a very short round, no ghost may have had a choice
		err = l.optimise(ctx, float32(l.options.EntropyCoef*(1-r.Spent)))
	}
	return rollout.Episodes, rollout.Steps, err
}

// estimateAdvantages is generalised advantage estimation (Schulman et al., 2016):
//
//	δ(t) = r(t) + γ V(s(t+1)) - V(s(t))
//	A(t) = δ(t) + γ λ A(t+1)
//
// A ghost's next decision may come k steps later, and γ is then the discount to the power k.
func estimateAdvantages(samples []sample, lambda float32) {
	advantage := float32(0)
	for t := len(samples) - 1; t >= 0; t-- {
		s := &samples[t]
		if s.Ended() {
			advantage = 0
		}
		delta := s.Reward + float32(s.Discount*s.NextValue) - s.Policy.V
		advantage = delta + float32(s.Discount*lambda*advantage)
		s.advantage, s.valueTarget = advantage, advantage+s.Policy.V
	}
}

// optimise takes a gradient step on each minibatch of the shuffled rollout, for a few epochs.
func (l *Learner) optimise(ctx context.Context, entropyCoef float32) error {
	normaliseAdvantages(l.rollout)
	o := &l.options
	return l.trainer.Epochs(ctx, o.Epochs, o.Minibatch, len(l.rollout),
		func(t int) *nn.Input { return &l.rollout[t].State },
		func(t int, out *deep.Output) deep.Output {
			return l.rollout[t].lossGradient(out, float32(o.Clip), float32(o.ValueCoef), entropyCoef)
		})
}

// normaliseAdvantages scales them so that nine in ten are within ±1. The usual
// standard deviation would shrink just those rollouts that have a death, and so hide its cost.
func normaliseAdvantages(samples []sample) {
	sizes := make([]float32, len(samples))
	for t := range samples {
		sizes[t] = max(samples[t].advantage, -samples[t].advantage)
	}
	slices.Sort(sizes)
	scale := sizes[len(sizes)*9/10] + 1e-3
	for t := range samples {
		samples[t].advantage /= scale
	}
}

// lossGradient returns the gradient of the sample's loss, where ρ = π(a|s) / π_old(a|s):
//
//	L = -min(ρ A, clip(ρ, 1-ε, 1+ε) A) + c1 (V(s) - V_target)²/2 - c2 H(π)
//
// The critic is V(s) = Σ π(b|s) Value(b), in which the value loss takes π as a constant. Through the softmax,
//
//	∂ log π(a|s) / ∂ Logit(b) = [a = b] - π(b|s)
//	∂ H / ∂ Logit(b) = -π(b|s) (log π(b|s) + H)
func (s *sample) lossGradient(out *deep.Output, clip, valueCoef, entropyCoef float32) (d deep.Output) {
	pi := out.Policy()
	logRatio := pi.LogP[s.Action] - s.Policy.LogP[s.Action]
	ratio := float32(nn.Exp(float64(logRatio)))
	surrogate, clipped := float32(ratio*s.advantage), float32(max(1-clip, min(ratio, 1+clip))*s.advantage)
	dLogProb := -surrogate // ∂L/∂log π(a|s)
	if clipped < surrogate {
		dLogProb = 0
	}
	valueError, entropy := pi.V-s.valueTarget, float32(0)
	for a := range out.Actions {
		entropy -= float32(pi.P[a] * pi.LogP[a])
	}
	for a := range out.Actions {
		d.Logit[a] = float32(pi.P[a] * (float32(entropyCoef*(pi.LogP[a]+entropy)) - dLogProb))
		d.Value[a] = valueCoef * valueError * pi.P[a]
	}
	d.Logit[s.Action] += dLogProb
	s.losses = losses{-min(surrogate, clipped), valueError * valueError / 2, entropy, ratio - 1 - logRatio}
	return d
}

// Scalars returns the mean losses of the latest round.
func (l *Learner) Scalars() []learn.Weight {
	scalars := []learn.Weight{{Name: "policy_loss"}, {Name: "value_loss"}, {Name: "entropy"}, {Name: "approx_kl"}}
	for t := range l.rollout {
		s := &l.rollout[t]
		for i, term := range [...]float32{s.policyLoss, s.valueLoss, s.entropy, s.approxKL} {
			scalars[i].Value += float64(term) / float64(len(l.rollout))
		}
	}
	return scalars
}

// WriteCheckpoint writes the optimiser and the games in flight.
func (l *Learner) WriteCheckpoint(w io.Writer) error { return l.trainer.WriteCheckpoint(w) }

// ReadCheckpoint reads what WriteCheckpoint wrote.
func (l *Learner) ReadCheckpoint(r io.Reader) error { return l.trainer.ReadCheckpoint(r) }
