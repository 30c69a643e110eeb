package ppo

import (
	"cmp"

	"github.com/pacrl/pacrl/internal/check"
	"github.com/pacrl/pacrl/learn/deep"
)

// DefaultSteps is the budget that the default options were tuned for.
const DefaultSteps = 7_000_000

// Options configure a [Learner].
type Options struct {
	deep.Options `yaml:",inline"`
	// Horizon is the number of steps that each game plays in a round: the paper's T.
	Horizon int `yaml:"horizon" json:"horizon"`
	// Epochs is the number of passes over a round's steps, in minibatches of Minibatch.
	Epochs    int `yaml:"epochs" json:"epochs"`
	Minibatch int `yaml:"minibatch" json:"minibatch"`
	// Lambda is the λ of generalised advantage estimation.
	Lambda float64 `yaml:"lambda" json:"lambda"`
	// Clip is the ε within which the probability ratio is trusted.
	Clip float64 `yaml:"clip" json:"clip"`
	// ValueCoef and EntropyCoef weigh the value loss and the entropy bonus. The bonus falls linearly to 0.
	ValueCoef   float64 `yaml:"value_coef" json:"value_coef"`
	EntropyCoef float64 `yaml:"entropy_coef" json:"entropy_coef"`
}

// DefaultOptions returns options that serve under every rule set and sight.
func DefaultOptions() Options {
	return Options{
		Options: deep.DefaultOptions(),
		Horizon: 64, Epochs: 1, Minibatch: 256, Lambda: 0.85, Clip: 0.2, ValueCoef: 0.5, EntropyCoef: 0.01,
	}
}

func (o *Options) validate() error {
	const maxRound = 1 << 18 // steps; about 500 MB
	return cmp.Or(
		check.Range("horizon", o.Horizon, 1, maxRound/o.Games),
		check.Range("epochs", o.Epochs, 1, 100),
		check.Range("minibatch", o.Minibatch, 2, maxRound),
		check.Range("lambda", o.Lambda, 0, 1),
		check.Above("clip", o.Clip, 0, 1),
		check.Range("value_coef", o.ValueCoef, 0, 1000),
		check.Range("entropy_coef", o.EntropyCoef, 0, 1000),
	)
}
