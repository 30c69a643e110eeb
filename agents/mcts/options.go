package mcts

import (
	"cmp"

	"github.com/pacrl/pacrl/agents/belief"
	"github.com/pacrl/pacrl/internal/check"
	"github.com/pacrl/pacrl/internal/suggest"
	"github.com/pacrl/pacrl/pacman"
)

const (
	maxSimulations = 1_000_000
	maxHorizon     = 10_000
	maxPatience    = 1_000_000
	maxWeight      = 1_000_000
)

// Backup is how a node's value follows from the values of its moves.
type Backup string

const (
	// Best takes the best move's value, as in expectimax. A fatal move that was
	// tried only to explore then does not count against the way that led to it.
	Best Backup = "best"
	// Mean takes the mean over all simulations, as UCT and POMCP were published.
	Mean Backup = "mean"
)

// When says under which rules a part of the search is used. The empty value means [Auto].
type When string

const (
	// Auto uses it under [pacman.LockstepRules], whose ghosts speed up until they outrun Pac-Man.
	Auto When = "auto"
	// Always uses it under any rules.
	Always When = "always"
	// Never turns it off.
	Never When = "never"
)

func (w When) under(rules *pacman.Rules) bool {
	return w == Always || w != Never && rules.Lockstep.Enabled
}

// Options configure the search. It counts value in pellets: eating one is worth 1.
type Options struct {
	// Simulations is the budget for each move.
	Simulations int `yaml:"simulations" json:"simulations"`
	// Horizon is how many steps a simulation lasts. A hunt under way is played out.
	Horizon int `yaml:"horizon" json:"horizon"`
	// Exploration is the constant of UCB1.
	Exploration float64 `yaml:"exploration" json:"exploration"`
	// Backup is [Best] or [Mean].
	Backup Backup `yaml:"backup" json:"backup"`
	// Discount is the discount factor γ, for each step.
	Discount float64 `yaml:"discount" json:"discount"`
	// DeathCost is the penalty for losing a life.
	DeathCost float64 `yaml:"death_cost" json:"death_cost"`
	// HuntValue is the reward for eating every ghost on one power pellet, shared among
	// them as their points are. 0 plays only to win.
	HuntValue float64 `yaml:"hunt_value" json:"hunt_value"`
	// Thrift is the penalty for using up a power pellet, as a share of HuntValue. It makes
	// Pac-Man save one until the hunt would bring in more than that.
	Thrift float64 `yaml:"thrift" json:"thrift"`
	// Patience is the number of steps without eating over which that penalty falls to 0.
	Patience int `yaml:"patience" json:"patience"`
	// Reuse keeps the part of the tree that follows the move made, for the next search.
	Reuse bool `yaml:"reuse,omitempty" json:"reuse,omitempty"`
	// Speeds makes rollouts allow for ghosts that are faster than Pac-Man.
	Speeds When `yaml:"speeds,omitempty" json:"speeds,omitempty"`
	// Beam plans by beam search while Pac-Man sees everything and the ghosts leave nothing to chance.
	Beam When `yaml:"beam,omitempty" json:"beam,omitempty"`
}

// DefaultOptions returns the options of mcts.
func DefaultOptions() Options {
	return Options{
		Simulations: 400, Horizon: 18, Exploration: 50, Backup: Best, Discount: 0.985,
		DeathCost: 600, HuntValue: 100, Thrift: 0.6, Patience: 400,
	}
}

// POMCPOptions configure the search and the belief of a [POMCP].
type POMCPOptions struct {
	Options `yaml:",inline"`
	Filter  belief.FilterOptions `yaml:"filter" json:"filter"`
}

// DefaultPOMCPOptions returns the options of pomcp. It cares less for hunting
// than mcts does, since every step spent among unseen ghosts is a risk.
func DefaultPOMCPOptions() POMCPOptions {
	options := DefaultOptions()
	options.HuntValue, options.Patience = 30, 100
	return POMCPOptions{Options: options, Filter: belief.DefaultFilterOptions()}
}

func (o Options) validate() error {
	return cmp.Or(
		suggest.OneOf("backup", o.Backup, Best, Mean),
		suggest.OneOf("speeds", cmp.Or(o.Speeds, Auto), Auto, Always, Never),
		suggest.OneOf("beam", cmp.Or(o.Beam, Auto), Auto, Always, Never),
		check.Range("simulations", o.Simulations, 1, maxSimulations),
		check.Range("horizon", o.Horizon, 1, maxHorizon),
		check.Range("exploration", o.Exploration, 0, maxWeight),
		check.Range("discount", o.Discount, 0, 1),
		check.Range("death_cost", o.DeathCost, 0, maxWeight),
		check.Range("hunt_value", o.HuntValue, 0, maxWeight),
		check.Range("thrift", o.Thrift, 0, 1),
		check.Range("patience", o.Patience, 1, maxPatience),
	)
}
