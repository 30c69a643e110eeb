package minimax

import (
	"fmt"
	"math"

	"github.com/pacrl/pacrl/internal/suggest"
	"github.com/pacrl/pacrl/pacman"
)

const (
	maxDepth = 1000
	maxNodes = math.MaxInt32
)

// Options bound a search and say how it values its leaves.
type Options struct {
	// Depth counts Pac-Man's moves, each with the ghost moves after it.
	Depth int `yaml:"depth" json:"depth"`
	// Nodes is the budget for one decision, in moves tried. If it runs out
	// before Depth, an agent goes by the deepest search that it finished.
	Nodes int `yaml:"nodes" json:"nodes"`
	// Focus tries only one move of a ghost that is too far off to meet Pac-Man
	// within the depth. Without it, the tree is the textbook's.
	Focus bool `yaml:"focus" json:"focus"`
	// Evaluation is "heuristic", for [NewHeuristic], or "score".
	Evaluation string `yaml:"evaluation" json:"evaluation"`
	// Evaluate, if set, is used in place of Evaluation. It returns what a world
	// is worth to Pac-Man, as a finite number. It is asked about finished
	// games too, and must neither change nor keep the world.
	Evaluate func(*pacman.World) float64 `yaml:"-" json:"-"`
}

// DefaultOptions suits minimax, alpha-beta and expectimax: depth 3, with a
// budget that only crowds of ghosts use up.
func DefaultOptions() Options {
	return Options{Depth: 3, Nodes: 200_000, Focus: true, Evaluation: "heuristic"}
}

// DefaultDeepeningOptions lets the budget, not the depth, end the search.
func DefaultDeepeningOptions() Options {
	o := DefaultOptions()
	o.Depth, o.Nodes = 32, 4000
	return o
}

func (o Options) validate() error {
	switch {
	case o.Depth < 1 || o.Depth > maxDepth:
		return fmt.Errorf("depth must be from 1 to %d, not %d", maxDepth, o.Depth)
	case o.Nodes < 1 || o.Nodes > maxNodes:
		return fmt.Errorf("nodes must be from 1 to %d, not %d", maxNodes, o.Nodes)
	case o.Evaluate == nil && o.Evaluation != "heuristic" && o.Evaluation != "score":
		return suggest.Unknown("evaluation", o.Evaluation, []string{"heuristic", "score"})
	}
	return nil
}

func (o Options) evaluator(model pacman.Model) func(*pacman.World) float64 {
	switch {
	case o.Evaluate != nil:
		return o.Evaluate
	case o.Evaluation == "score":
		return func(w *pacman.World) float64 { return float64(w.Score()) }
	default:
		return NewHeuristic(model)
	}
}
