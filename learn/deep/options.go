package deep

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/pacrl/pacrl/internal/check"
	"github.com/pacrl/pacrl/learn/input"
	"github.com/pacrl/pacrl/pacman/variation"
)

// Training has the options of a network and its training, on either side.
type Training struct {
	// Hidden has the sizes of the hidden layers.
	Hidden []int `yaml:"hidden" json:"hidden"`
	// Games is the number of episodes that are played side by side.
	Games int `yaml:"games" json:"games"`
	// LearningRate is Adam's at the start. It falls linearly to 0.
	LearningRate float64 `yaml:"learning_rate" json:"learning_rate"`
	// MaxGradNorm clips the gradient's length, unless 0.
	MaxGradNorm float64 `yaml:"max_grad_norm" json:"max_grad_norm"`
	// Gamma is the discount for each of Pac-Man's steps.
	Gamma float64 `yaml:"gamma" json:"gamma"`
}

// TeamOptions are those of a network that plays the ghosts.
type TeamOptions struct {
	// Custom, if set, is used instead of [input.Pursuit].
	Custom   *input.Encoding `yaml:"-" json:"-"`
	Training `yaml:",inline"`
	// Rewards are what each ghost learns from.
	Rewards variation.GhostRewards `yaml:"rewards" json:"rewards"`
}

// Options are those of a network that plays Pac-Man. Costs and bonuses count in
// pellets, so that they suit any rule set. They shape training and change no score.
type Options struct {
	// Input is "moves", "window" or "planes".
	Input string `yaml:"input" json:"input"`
	// Custom, if set, is used instead of Input.
	Custom *input.Encoding `yaml:"-" json:"-"`
	// BeliefStates, unless 0, is [input.Memory.MaxStates].
	BeliefStates int `yaml:"belief_states,omitempty" json:"belief_states,omitempty"`
	Training     `yaml:",inline"`
	// DeathCost is what losing all lives costs, on top of any points. For a new network it
	// rises from a twentieth of that over the first half of training, or Pac-Man would learn to hide.
	DeathCost float64 `yaml:"death_cost" json:"death_cost"`
	// ClearBonus is earned by clearing a board, under rules that give no points for it.
	ClearBonus float64 `yaml:"clear_bonus" json:"clear_bonus"`
	// StepWeight multiplies the rules' points for a step. A short route is worth so
	// little beside a ghost that, at 1, it is learnt slowly.
	StepWeight float64 `yaml:"step_weight" json:"step_weight"`
	// Patience, unless 0, ends a training episode, at the death cost, after that many steps without eating.
	Patience int `yaml:"patience" json:"patience"`
}

// DefaultOptions returns the options that the learners start from.
func DefaultOptions() Options {
	return Options{
		Input: "moves", Training: Training{Hidden: []int{64, 32}, Games: 64, LearningRate: 0.002, MaxGradNorm: 3, Gamma: 0.9995},
		DeathCost: 700, ClearBonus: 50, StepWeight: 4, Patience: 150,
	}
}

// DefaultTeamOptions returns the options that a team's learner starts from.
func DefaultTeamOptions() TeamOptions {
	o := TeamOptions{Training: DefaultOptions().Training, Rewards: variation.DefaultGhostRewards()}
	o.Gamma = 0.99
	return o
}

func (o *Training) validate() error {
	const maxLayers, maxWidth = 8, 4096
	if len(o.Hidden) > maxLayers {
		return fmt.Errorf("hidden has %d layers, but may have at most %d", len(o.Hidden), maxLayers)
	}
	for _, width := range o.Hidden {
		if err := check.Range("hidden", width, 1, maxWidth); err != nil {
			return err
		}
	}
	return cmp.Or(
		check.Range("games", o.Games, 1, 4096),
		check.Above("learning_rate", o.LearningRate, 0, 1),
		check.Range("max_grad_norm", o.MaxGradNorm, 0, 1e6),
		check.Range("gamma", o.Gamma, 0, 1),
	)
}

func (o *Options) validate() error {
	return cmp.Or(
		o.Training.validate(),
		check.Range("belief_states", o.BeliefStates, 0, 10_000),
		check.Range("death_cost", o.DeathCost, 0, 1e6),
		check.Range("clear_bonus", o.ClearBonus, 0, 1e6),
		check.Range("step_weight", o.StepWeight, 0, 1000),
		check.AtLeast("patience", o.Patience, 0),
	)
}

func (o *Options) encoding() (input.Encoding, error) {
	if o.Custom == nil {
		return input.Named(o.Input)
	}
	return custom(o.Custom)
}

func (o *TeamOptions) encoding() (input.Encoding, error) {
	if o.Custom == nil {
		return input.Pursuit(), nil
	}
	return custom(o.Custom)
}

func custom(e *input.Encoding) (input.Encoding, error) {
	if _, err := input.Named(e.Name); err == nil || e.Name == "" || e.Name == input.Pursuit().Name || e.Size == nil || e.New == nil {
		return input.Encoding{}, errors.New("a custom input needs a Name of its own, a Size and a New")
	}
	return *e, nil
}
