package greedy

import (
	"cmp"

	"github.com/pacrl/pacrl/internal/check"
	"github.com/pacrl/pacrl/internal/suggest"
	"github.com/pacrl/pacrl/mazes"
)

const (
	// maxWeight keeps all scores finite.
	maxWeight = 1e9
	maxMemory = 10_000
)

// Fallback is how Pac-Man looks for pellets when he knows of none.
type Fallback string

const (
	// RandomWalk picks a direction and keeps it until a wall. It turns back only in a dead end.
	RandomWalk Fallback = "random"
	// BreadthFirst heads for the nearest cell that may still hold a pellet.
	BreadthFirst Fallback = "bfs"
	// WallWalk keeps a wall on the right hand. It can circle a block for ever.
	WallWalk Fallback = "wall"
)

// Options are the weights and switches of an [Agent]. Each value, cost and
// discount is from 0 to 1e9.
type Options struct {
	// A pellet d steps away is worth PelletValue / (1 + Discount*d).
	PelletValue float64 `yaml:"pellet_value" json:"pellet_value"`
	Discount    float64 `yaml:"discount" json:"discount"`
	// GhostCosts, repeated over the ghosts, are what meeting each one costs. A
	// move pays a share that grows with its risk.
	GhostCosts []float64 `yaml:"ghost_costs" json:"ghost_costs"`
	Fallback   Fallback  `yaml:"fallback" json:"fallback"`

	// WeighGhosts lets the score decide among all ghosts in sight, and charges
	// for a move into a trap. Without it, Pac-Man runs from the first ghost
	// that he finds in a corridor.
	WeighGhosts bool `yaml:"weigh_ghosts" json:"weigh_ghosts"`
	// RememberGhosts keeps a belief about a ghost for GhostMemory steps after it was last
	// seen, or left its start.
	RememberGhosts bool `yaml:"remember_ghosts" json:"remember_ghosts"`
	GhostMemory    int  `yaml:"ghost_memory" json:"ghost_memory"`
	// RememberPellets scores a corridor that looks empty by the nearest uneaten
	// pellet beyond it. The fallback is then never needed.
	RememberPellets bool `yaml:"remember_pellets" json:"remember_pellets"`
	// AvoidTrail charges TrailCost for a step on to one of Pac-Man's last TrailLength
	// cells, unless he is fleeing.
	AvoidTrail  bool    `yaml:"avoid_trail" json:"avoid_trail"`
	TrailLength int     `yaml:"trail_length" json:"trail_length"`
	TrailCost   float64 `yaml:"trail_cost" json:"trail_cost"`
	// HuntGhosts makes a scared ghost that Pac-Man can reach in time worth PreyValue,
	// discounted like a pellet.
	HuntGhosts bool    `yaml:"hunt_ghosts" json:"hunt_ghosts"`
	PreyValue  float64 `yaml:"prey_value" json:"prey_value"`
	// AvoidDeaths makes pellets near the mean place of this level's deaths worth less, so
	// that Pac-Man leaves them for last. It needs more than one life.
	AvoidDeaths bool `yaml:"avoid_deaths" json:"avoid_deaths"`
}

// DefaultOptions returns the options of greedy, which is pacBuzz as published:
// every switch is off.
func DefaultOptions() Options {
	return Options{
		PelletValue: 30, Discount: 1, GhostCosts: []float64{10}, Fallback: RandomWalk,
		GhostMemory: 1000, TrailLength: 20, TrailCost: 5, PreyValue: 100,
	}
}

// DefaultBuzzOptions returns the options of buzz: every switch is on, and
// ghosts cost enough to outweigh any corridor of pellets.
func DefaultBuzzOptions() Options {
	o := DefaultOptions()
	o.GhostCosts = []float64{300}
	o.WeighGhosts, o.RememberGhosts, o.RememberPellets = true, true, true
	o.AvoidTrail, o.HuntGhosts, o.AvoidDeaths = true, true, true
	return o
}

func (o *Options) validate() error {
	err := cmp.Or(
		check.Range("pellet_value", o.PelletValue, 0, maxWeight),
		check.Range("discount", o.Discount, 0, maxWeight),
		check.Range("the length of ghost_costs", len(o.GhostCosts), 1, mazes.MaxGhosts),
		suggest.OneOf("fallback", o.Fallback, RandomWalk, BreadthFirst, WallWalk),
		check.Range("ghost_memory", o.GhostMemory, 1, maxMemory),
		check.Range("trail_length", o.TrailLength, 1, maxMemory),
		check.Range("trail_cost", o.TrailCost, 0, maxWeight),
		check.Range("prey_value", o.PreyValue, 0, maxWeight),
	)
	for _, cost := range o.GhostCosts {
		err = cmp.Or(err, check.Range("an entry of ghost_costs", cost, 0, maxWeight))
	}
	return err
}

func (o *Options) ghostCost(ghost int) float64 { return o.GhostCosts[ghost%len(o.GhostCosts)] }

// discounted returns what a value is worth from a distance.
func (o *Options) discounted(value float64, distance int) float64 {
	return value / (1 + float64(o.Discount*float64(distance)))
}
