package adaptive

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/pacrl/pacrl/agents/greedy"
	"github.com/pacrl/pacrl/internal/check"
	"github.com/pacrl/pacrl/internal/suggest"
)

// The range within which the timer keeps the discount.
const (
	minDiscount = 0.001
	maxDiscount = 100
)

// Timer is the rule that turns the times of cleared boards into a discount.
type Timer string

const (
	// Race plays a board with the discount and then with a candidate one, and the
	// faster clear wins. A candidate that wins most of its races takes over;
	// otherwise the next candidate lies the other way.
	Race Timer = "race"
	// Literal is the rule as pacBuzz's author gave it: raise the discount after
	// a clear, but lower it if that clear was slower than the one before.
	Literal Timer = "literal"
	// CoinFlip is a control for Race, in which a coin decides each race.
	CoinFlip Timer = "coin"
)

// Options say where a [Learner] starts and how it learns.
type Options struct {
	// Options are the corridor scorer's, with the weights to start from.
	greedy.Options `yaml:",inline"`

	// LearnCosts raises a ghost's cost by the share CostRate each time that it
	// kills Pac-Man, up to MaxCost.
	LearnCosts bool    `yaml:"learn_costs" json:"learn_costs"`
	CostRate   float64 `yaml:"cost_rate" json:"cost_rate"`
	MaxCost    float64 `yaml:"max_cost" json:"max_cost"`

	// LearnDiscount lets the Timer multiply or divide the discount by
	// DiscountFactor, within 0.001 to 100.
	LearnDiscount  bool    `yaml:"learn_discount" json:"learn_discount"`
	Timer          Timer   `yaml:"timer" json:"timer"`
	DiscountFactor float64 `yaml:"discount_factor" json:"discount_factor"`
	// Races is how many decided races judge a candidate discount.
	Races int `yaml:"races" json:"races"`
}

// DefaultOptions learns the costs and the discount. The scorer weighs and remembers ghosts and
// remembers pellets. Without WeighGhosts it would flee whatever the scores, and costs would make no difference.
// To tune buzz, set the field Options to [greedy.DefaultBuzzOptions].
func DefaultOptions() Options {
	scorer := greedy.DefaultOptions()
	scorer.GhostCosts = []float64{10, 10, 10, 10}
	scorer.WeighGhosts, scorer.RememberGhosts, scorer.RememberPellets = true, true, true
	return Options{
		Options:    scorer,
		LearnCosts: true, CostRate: 0.05, MaxCost: 500,
		LearnDiscount: true, Timer: Race, DiscountFactor: 3, Races: 25,
	}
}

// validate checks what the scorer does not.
func (o *Options) validate() error {
	const maxRate, maxFactor, maxRaces = 100, 1000, 1_000_000
	const maxCost = 1e9 // the most that the scorer accepts
	switch err := cmp.Or(
		check.Range("cost_rate", o.CostRate, 0, maxRate),
		check.Range("max_cost", o.MaxCost, 0, maxCost),
		suggest.OneOf("timer", o.Timer, Race, Literal, CoinFlip),
		check.Above("discount_factor", o.DiscountFactor, 1, maxFactor),
		check.Range("races", o.Races, 1, maxRaces),
	); {
	case err != nil:
		return err
	case o.LearnCosts && slices.Max(o.GhostCosts) > o.MaxCost:
		return fmt.Errorf("ghost_costs start at up to %v, which is above max_cost, %v", slices.Max(o.GhostCosts), o.MaxCost)
	case o.LearnDiscount && (o.Discount < minDiscount || o.Discount > maxDiscount):
		return fmt.Errorf("discount is %v, but with learn_discount it must be from %v to %v", o.Discount, minDiscount, maxDiscount)
	}
	return nil
}
