package dqn

import (
	"cmp"

	"github.com/pacrl/pacrl/internal/check"
	"github.com/pacrl/pacrl/learn/deep"
)

// DefaultSteps is the budget that the default options were tuned for.
const DefaultSteps = 5_000_000

// Options configure a [Learner].
type Options struct {
	deep.Options `yaml:",inline"`
	// Replay is the number of states that the replay buffer holds.
	Replay int `yaml:"replay" json:"replay"`
	// Minibatch is the number of steps replayed in one update, and ReplayRatio how many are replayed for each one played.
	Minibatch   int     `yaml:"minibatch" json:"minibatch"`
	ReplayRatio float64 `yaml:"replay_ratio" json:"replay_ratio"`
	// NStep is the number of rewards in a target, before it bootstraps.
	NStep int `yaml:"n_step" json:"n_step"`
	// TargetEvery is the number of updates between copies to the target network.
	TargetEvery int `yaml:"target_every" json:"target_every"`
	// Epsilon is the probability of a random move at the start. It falls linearly to 0.
	Epsilon float64 `yaml:"epsilon" json:"epsilon"`
}

// DefaultOptions returns options that serve under every rule set and sight.
func DefaultOptions() Options {
	o := Options{
		Options: deep.DefaultOptions(),
		Replay:  50_000, Minibatch: 256, ReplayRatio: 2, NStep: 5, TargetEvery: 25, Epsilon: 0.005,
	}
	// A value travels back only n steps with each copy to the target network, so a long horizon is learnt too slowly.
	o.Gamma, o.DeathCost, o.LearningRate, o.MaxGradNorm = 0.993, 600, 0.001, 0
	return o
}

func (o *Options) validate() error {
	const maxReplay = 1_000_000 // about 2 GB
	return cmp.Or(
		check.Range("n_step", o.NStep, 1, 100),
		check.Range("replay", o.Replay, o.Games*(o.NStep+3), maxReplay),
		check.Range("minibatch", o.Minibatch, 1, 1<<16),
		check.Above("replay_ratio", o.ReplayRatio, 0, 100),
		check.AtLeast("target_every", o.TargetEvery, 1),
		check.Range("epsilon", o.Epsilon, 0, 1),
	)
}
