package minimax

import (
	"context"
	"errors"
	"fmt"
	"math"

	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
)

// Method names a way to search a game tree.
type Method string

// The methods. Minimax and AlphaBeta give the same value and move.
const (
	Minimax    Method = "minimax"
	AlphaBeta  Method = "alphabeta"
	Expectimax Method = "expectimax"
)

func (m Method) valueFunc() (method, error) {
	switch m {
	case Minimax:
		return func(s *search, w *pacman.World, depth int, _, _ float64) float64 { return s.minimax(w, depth) }, nil
	case AlphaBeta:
		return (*search).alphaBeta, nil
	case Expectimax:
		return func(s *search, w *pacman.World, depth int, _, _ float64) float64 { return s.expectimax(w, depth) }, nil
	}
	return nil, fmt.Errorf("unknown method %q: use %s, %s or %s", m, Minimax, AlphaBeta, Expectimax)
}

// Solution is what [Solve] found.
type Solution struct {
	Value float64
	// Move is the first best move in the order N, E, S, W, Stop.
	Move mazes.Move
	// Nodes counts the moves tried, of Pac-Man and of the ghosts.
	Nodes int
}

// Solve returns the exact value of a world in which Pac-Man is to move. Unlike
// an agent it never settles for less depth: it fails if the tree has more than
// Options.Nodes nodes.
func Solve(ctx context.Context, model pacman.Model, w pacman.World, m Method, o Options) (Solution, error) {
	value, err := m.valueFunc()
	if err != nil {
		return Solution{}, err
	}
	if err := o.validate(); err != nil {
		return Solution{}, err
	}
	if w.Over() || model.Turn(&w) != pacman.Pacman {
		return Solution{}, errors.New("the game is over, or it is not Pac-Man's turn")
	}
	s := newSearch(model, o)
	s.begin(ctx, &w, o.Ghosts)

	best := Solution{Value: math.Inf(-1), Move: model.Legal(&w).First()}
	for move := range model.Legal(&w).All() {
		if v := value(s, s.play(&w, move), o.Depth-1, best.Value, math.Inf(1)); v > best.Value {
			best.Value, best.Move = v, move
		}
		s.undo()
	}
	if errors.Is(s.err, errTooManyNodes) {
		return Solution{}, fmt.Errorf("the tree of depth %d has more than %d nodes: lower the depth or allow more nodes", o.Depth, o.Nodes)
	}
	if s.err != nil {
		return Solution{}, s.err
	}
	best.Nodes = s.nodes
	return best, nil
}
