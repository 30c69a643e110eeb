package minimax

import (
	"cmp"
	"math"

	"github.com/pacrl/pacrl/internal/check"
	"github.com/pacrl/pacrl/internal/suggest"
	"github.com/pacrl/pacrl/pacman"
)

const (
	maxDepth = 1000
	maxNodes = math.MaxInt32
)

// Evaluation names a way to value the leaves of a search.
type Evaluation string

const (
	// Heuristic is the evaluation of [NewHeuristic].
	Heuristic Evaluation = "heuristic"
	// Score values a world by its score alone.
	Score Evaluation = "score"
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
	Focus      bool       `yaml:"focus" json:"focus"`
	Evaluation Evaluation `yaml:"evaluation" json:"evaluation"`
	// Evaluate, if set, is used in place of Evaluation. It returns what a world
	// is worth to Pac-Man, as a finite number. It is asked about finished
	// games too, and must neither change nor keep the world.
	Evaluate func(*pacman.World) float64 `yaml:"-" json:"-"`
}

// DefaultOptions suits minimax, alpha-beta and expectimax: depth 3, with a
// budget that only crowds of ghosts use up.
func DefaultOptions() Options {
	return Options{Depth: 3, Nodes: 200_000, Focus: true, Evaluation: Heuristic}
}

// DefaultDeepeningOptions lets the budget, not the depth, end the search.
func DefaultDeepeningOptions() Options {
	o := DefaultOptions()
	o.Depth, o.Nodes = 32, 4000
	return o
}

func (o Options) validate() error {
	err := cmp.Or(check.Range("depth", o.Depth, 1, maxDepth), check.Range("nodes", o.Nodes, 1, maxNodes))
	if err != nil || o.Evaluate != nil {
		return err
	}
	return suggest.OneOf("evaluation", o.Evaluation, Heuristic, Score)
}

func (o Options) evaluator(model pacman.Model) func(*pacman.World) float64 {
	switch {
	case o.Evaluate != nil:
		return o.Evaluate
	case o.Evaluation == Score:
		return func(w *pacman.World) float64 { return float64(w.Score()) }
	default:
		return NewHeuristic(model)
	}
}
