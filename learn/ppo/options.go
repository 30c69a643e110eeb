package ppo

import (
	"cmp"

	"github.com/pacrl/pacrl/internal/check"
	"github.com/pacrl/pacrl/learn/deep"
)

// The budgets that the default options were tuned for. Both count Pac-Man's steps.
const (
	DefaultSteps     = 7_000_000
	DefaultTeamSteps = 3_000_000
)

// Options configure a [Learner] that plays Pac-Man.
type Options struct {
	deep.Options `yaml:",inline"`
	Update       `yaml:",inline"`
}

// TeamOptions configure a [Learner] that plays the ghosts.
type TeamOptions struct {
	deep.TeamOptions `yaml:",inline"`
	Update           `yaml:",inline"`
}

// Update has the options of PPO itself.
type Update struct {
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
		Update:  Update{Horizon: 64, Epochs: 1, Minibatch: 256, Lambda: 0.85, Clip: 0.2, ValueCoef: 0.5, EntropyCoef: 0.01},
	}
}

// DefaultTeamOptions returns options for a team.
func DefaultTeamOptions() TeamOptions {
	return TeamOptions{TeamOptions: deep.DefaultTeamOptions(), Update: DefaultOptions().Update}
}

func (o *Update) validate(games int) error {
	const maxRound = 1 << 18 // steps; about 500 MB
	return cmp.Or(
		check.Range("horizon", o.Horizon, 1, maxRound/games),
		check.Range("epochs", o.Epochs, 1, 100),
		check.Range("minibatch", o.Minibatch, 2, maxRound),
		check.Range("lambda", o.Lambda, 0, 1),
		check.Above("clip", o.Clip, 0, 1),
		check.Range("value_coef", o.ValueCoef, 0, 1000),
		check.Range("entropy_coef", o.EntropyCoef, 0, 1000),
	)
}
