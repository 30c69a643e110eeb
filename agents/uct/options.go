package uct

import (
	"cmp"

	"github.com/pacrl/pacrl/agents/belief"
	"github.com/pacrl/pacrl/internal/check"
	"github.com/pacrl/pacrl/pomdp"
)

const maxDeathCost = 1e9

// Options configure the search. It counts value in points.
type Options struct {
	// Simulations is the budget for each move.
	Simulations int `yaml:"simulations" json:"simulations"`
	// Horizon is how many steps a simulation lasts.
	Horizon int `yaml:"horizon" json:"horizon"`
	// Exploration is the constant c of UCB1.
	Exploration float64 `yaml:"exploration" json:"exploration"`
	// Discount is the discount factor γ, for each step.
	Discount float64 `yaml:"discount" json:"discount"`
	// Rollout is [pomdp.Legal], or [pomdp.Preferred] for the moves of [Game.Preferred].
	Rollout pomdp.Rollout `yaml:"rollout" json:"rollout"`
	// DeathCost is a penalty for losing a life, on top of any that the rules have.
	DeathCost float64 `yaml:"death_cost" json:"death_cost"`
}

// DefaultOptions returns the options of uct: random rollouts, and the game's own score.
func DefaultOptions() Options {
	return Options{Simulations: 400, Horizon: 18, Exploration: 100, Discount: 0.985, Rollout: pomdp.Legal}
}

// POOptions configure a [POAgent].
type POOptions struct {
	Options `yaml:",inline"`
	// Filter configures the belief that new particles are drawn from.
	Filter belief.FilterOptions `yaml:"filter" json:"filter"`
}

// DefaultPOOptions returns the options of po-uct.
func DefaultPOOptions() POOptions { return POOptions{DefaultOptions(), belief.DefaultFilterOptions()} }

func (o Options) search() pomdp.Options {
	return pomdp.Options{Simulations: o.Simulations, Horizon: o.Horizon, Exploration: o.Exploration, Discount: o.Discount, Rollout: o.Rollout}
}

func (o Options) validate() error {
	return cmp.Or(o.search().Validate(), check.Range("death_cost", o.DeathCost, 0, maxDeathCost))
}
