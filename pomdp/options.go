package pomdp

import (
	"cmp"

	"github.com/pacrl/pacrl/internal/check"
	"github.com/pacrl/pacrl/internal/suggest"
)

const (
	maxSimulations = 1_000_000
	maxHorizon     = 10_000
	maxValue       = 1e9
)

// Rollout is a rollout policy.
type Rollout string

const (
	// Legal picks uniformly among the legal actions.
	Legal Rollout = "legal"
	// Preferred picks uniformly among the actions of a [Preferrer], if it has any.
	Preferred Rollout = "preferred"
)

// Options configure a search.
type Options struct {
	// Simulations is the budget for each action, and the number of particles at the start.
	Simulations int `yaml:"simulations" json:"simulations"`
	// Horizon is how many steps a simulation lasts.
	Horizon int `yaml:"horizon" json:"horizon"`
	// Exploration is the constant c of UCB1. About the range of the returns is usual.
	Exploration float64 `yaml:"exploration" json:"exploration"`
	// Discount is the discount factor γ.
	Discount float64 `yaml:"discount" json:"discount"`
	// Rollout is [Legal] or [Preferred].
	Rollout Rollout `yaml:"rollout" json:"rollout"`
	// In a new node, a preferred action starts with PriorVisits visits whose
	// mean return is PriorValue. These are the paper's N_init and V_init.
	PriorVisits int     `yaml:"prior_visits" json:"prior_visits"`
	PriorValue  float64 `yaml:"prior_value" json:"prior_value"`
}

// DefaultOptions returns the settings that POMCP's authors released for PocMan.
// At the horizon, the discount has fallen to 0.01.
func DefaultOptions() Options {
	return Options{Simulations: 1024, Horizon: 89, Exploration: 100, Discount: 0.95, Rollout: Legal}
}

// Validate returns an error that names the option at fault, if any is.
func (o Options) Validate() error {
	return cmp.Or(
		check.Range("simulations", o.Simulations, 1, maxSimulations),
		check.Range("horizon", o.Horizon, 1, maxHorizon),
		check.Range("exploration", o.Exploration, 0, maxValue),
		check.Range("discount", o.Discount, 0, 1),
		suggest.OneOf("rollout", o.Rollout, Legal, Preferred),
		check.Range("prior_visits", o.PriorVisits, 0, maxSimulations),
		check.Range("prior_value", o.PriorValue, -maxValue, maxValue),
	)
}
