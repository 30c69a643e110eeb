package greedy

import (
	"fmt"
	"slices"

	"github.com/pacrl/pacrl/internal/suggest"
	"github.com/pacrl/pacrl/mazes"
)

// MaxWeight bounds every weight in [Options], which keeps all scores finite.
const MaxWeight = 1e9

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

// Options are the weights and switches of an [Agent].
type Options struct {
	// A pellet d steps away is worth PelletValue / (1 + Discount*d).
	PelletValue float64 `yaml:"pellet_value" json:"pellet_value"`
	Discount    float64 `yaml:"discount" json:"discount"`
	// GhostCosts, repeated over the ghosts, are taken off a move towards one.
	GhostCosts []float64 `yaml:"ghost_costs" json:"ghost_costs"`
	// Flight overrides the scores while a ghost is in a corridor: Pac-Man runs
	// from the first that he sees, whatever it costs.
	Flight   bool     `yaml:"flight" json:"flight"`
	Fallback Fallback `yaml:"fallback" json:"fallback"`
}

// DefaultOptions returns the options of greedy, which is pacBuzz as published.
func DefaultOptions() Options {
	return Options{PelletValue: 30, Discount: 1, GhostCosts: []float64{10}, Flight: true, Fallback: RandomWalk}
}

func (o *Options) validate() error {
	if len(o.GhostCosts) == 0 || len(o.GhostCosts) > mazes.MaxGhosts {
		return fmt.Errorf("ghost_costs has %d entries, but must have from 1 to %d", len(o.GhostCosts), mazes.MaxGhosts)
	}
	type weight struct {
		name  string
		value float64
	}
	weights := []weight{{"pellet_value", o.PelletValue}, {"discount", o.Discount}}
	for i, cost := range o.GhostCosts {
		weights = append(weights, weight{fmt.Sprintf("entry %d of ghost_costs", i+1), cost})
	}
	for _, w := range weights {
		if !(w.value >= 0 && w.value <= MaxWeight) {
			return fmt.Errorf("%s is %v, but must be from 0 to %g", w.name, w.value, MaxWeight)
		}
	}
	if known := []string{string(RandomWalk), string(BreadthFirst), string(WallWalk)}; !slices.Contains(known, string(o.Fallback)) {
		return suggest.Unknown("fallback", string(o.Fallback), known)
	}
	return nil
}

func (o *Options) ghostCost(ghost int) float64 { return o.GhostCosts[ghost%len(o.GhostCosts)] }
