package alphazero

import (
	"cmp"

	"github.com/pacrl/pacrl/internal/check"
	"github.com/pacrl/pacrl/learn/deep"
)

// DefaultSteps is the budget that the default options were tuned for.
const DefaultSteps = 300_000

// Options configure a [Learner].
type Options struct {
	deep.Options `yaml:",inline"`
	// Simulations is the search's budget for a move, and TrainSimulations that in training.
	Simulations      int `yaml:"simulations" json:"simulations"`
	TrainSimulations int `yaml:"train_simulations" json:"train_simulations"`
	// Exploration is PUCT's constant c, in the network's unit of 20 pellets.
	Exploration float64 `yaml:"exploration" json:"exploration"`
	// PriorFloor is the share of the prior that is spread evenly, so that the search can overrule a sure network.
	PriorFloor float64 `yaml:"prior_floor" json:"prior_floor"`
	// Noise is the share of the root's prior that is Dirichlet noise, in training.
	Noise float64 `yaml:"noise" json:"noise"`
	// Temperature is the τ of the improved policy, in the unit of Exploration.
	Temperature float64 `yaml:"temperature" json:"temperature"`
	// Horizon is the number of steps that each game plays in a round.
	Horizon int `yaml:"horizon" json:"horizon"`
	// Epochs is the number of passes over a round's steps, in minibatches of Minibatch.
	Epochs    int `yaml:"epochs" json:"epochs"`
	Minibatch int `yaml:"minibatch" json:"minibatch"`
	// Lambda is the λ of the λ-return that the value learns.
	Lambda float64 `yaml:"lambda" json:"lambda"`
}

// DefaultOptions returns options that serve under every rule set and sight.
func DefaultOptions() Options {
	o := Options{
		Options:     deep.DefaultOptions(),
		Simulations: 100, TrainSimulations: 48, Exploration: 0.4, PriorFloor: 0.1, Noise: 0.25, Temperature: 0.1,
		Horizon: 32, Epochs: 1, Minibatch: 256, Lambda: 0.9,
	}
	o.LearningRate = 0.0001
	return o
}

func (o *Options) validate() error {
	const maxSimulations, maxRound = 20_000, 1 << 18 // a node with a belief takes up to 100 kB
	return cmp.Or(
		check.Range("simulations", o.Simulations, 1, maxSimulations),
		check.Range("train_simulations", o.TrainSimulations, 1, maxSimulations/o.Games),
		check.Range("exploration", o.Exploration, 0, 1000),
		check.Range("prior_floor", o.PriorFloor, 0, 1),
		check.Range("noise", o.Noise, 0, 1),
		check.Range("temperature", o.Temperature, 1e-4, 1000),
		check.Range("horizon", o.Horizon, 1, maxRound/o.Games),
		check.Range("epochs", o.Epochs, 1, 100),
		check.Range("minibatch", o.Minibatch, 1, maxRound),
		check.Range("lambda", o.Lambda, 0, 1),
	)
}
