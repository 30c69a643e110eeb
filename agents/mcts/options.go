package mcts

import (
	"cmp"
	"fmt"

	"github.com/pacrl/pacrl/agents/belief"
)

const (
	maxSimulations = 1_000_000
	maxHorizon     = 10_000
	maxPatience    = 1_000_000
	maxWeight      = 1_000_000
)

// Options configure the search. It counts value in pellets: eating one is worth 1.
type Options struct {
	// Simulations is the budget for each move.
	Simulations int `yaml:"simulations" json:"simulations"`
	// Horizon is how many steps a simulation lasts. A hunt under way is played out.
	Horizon int `yaml:"horizon" json:"horizon"`
	// Exploration is the constant of UCB1.
	Exploration float64 `yaml:"exploration" json:"exploration"`
	// Discount is what a reward keeps of its value for each step of delay.
	Discount float64 `yaml:"discount" json:"discount"`
	// DeathCost is the price of losing a life.
	DeathCost float64 `yaml:"death_cost" json:"death_cost"`
	// HuntValue is the worth of eating every ghost on one power pellet. Each
	// ghost has the share that it has of the points. 0 plays only to win.
	HuntValue float64 `yaml:"hunt_value" json:"hunt_value"`
	// Thrift is the price of using up a power pellet, as a share of HuntValue.
	// It makes Pac-Man save one until the hunt would bring in more than that.
	Thrift float64 `yaml:"thrift" json:"thrift"`
	// Patience is the number of steps without eating in which that price falls to 0.
	Patience int `yaml:"patience" json:"patience"`
}

// DefaultOptions returns the options of mcts.
func DefaultOptions() Options {
	return Options{
		Simulations: 200, Horizon: 30, Exploration: 50, Discount: 0.97,
		DeathCost: 300, HuntValue: 100, Thrift: 0.5, Patience: 200,
	}
}

// POMCPOptions configure the search and the belief of a [POMCP].
type POMCPOptions struct {
	Options `yaml:",inline"`
	Filter  belief.FilterOptions `yaml:"filter" json:"filter"`
}

// DefaultPOMCPOptions returns the options of pomcp.
func DefaultPOMCPOptions() POMCPOptions {
	return POMCPOptions{Options: DefaultOptions(), Filter: belief.DefaultFilterOptions()}
}

func (o Options) validate() error {
	return cmp.Or(
		checkRange("simulations", o.Simulations, 1, maxSimulations),
		checkRange("horizon", o.Horizon, 1, maxHorizon),
		checkRange("exploration", o.Exploration, 0, maxWeight),
		checkRange("discount", o.Discount, 0, 1),
		checkRange("death_cost", o.DeathCost, 0, maxWeight),
		checkRange("hunt_value", o.HuntValue, 0, maxWeight),
		checkRange("thrift", o.Thrift, 0, 1),
		checkRange("patience", o.Patience, 1, maxPatience),
	)
}

func checkRange[N int | float64](name string, value, least, most N) error {
	if !(value >= least && value <= most) {
		return fmt.Errorf("%s must be from %d to %d, not %v", name, int(least), int(most), value)
	}
	return nil
}
