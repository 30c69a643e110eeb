package minimax

import (
	"context"
	"errors"
	"fmt"
	"math"

	"github.com/pacrl/pacrl/internal/suggest"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
)

// Method names a way to search a game tree.
type Method string

// The methods. Minimax, AlphaBeta and Deepening give the same value and move.
const (
	Minimax    Method = "minimax"
	AlphaBeta  Method = "alphabeta"
	Expectimax Method = "expectimax"
	Deepening  Method = "deepening"
)

func (m Method) valueFunc() (valueFunc, error) {
	switch m {
	case Minimax:
		return func(s *search, w *pacman.World, depth int, _, _ float64) float64 { return s.minimax(w, depth) }, nil
	case AlphaBeta:
		return (*search).alphaBeta, nil
	case Expectimax:
		return func(s *search, w *pacman.World, depth int, _, _ float64) float64 { return s.expectimax(w, depth) }, nil
	case Deepening:
		return (*search).ordered, nil
	}
	return nil, suggest.OneOf("method", m, Minimax, AlphaBeta, Expectimax, Deepening)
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
func Solve(ctx context.Context, model pacman.Model, w pacman.World, method Method, options Options) (Solution, error) {
	value, err := method.valueFunc()
	if err != nil {
		return Solution{}, err
	}
	if err := options.validate(); err != nil {
		return Solution{}, err
	}
	if err := checkRoot(model, &w); err != nil {
		return Solution{}, err
	}
	s := newSearch(model, options)
	s.begin(ctx)
	if method == Deepening {
		for depth := 1; depth < options.Depth && s.err == nil; depth++ {
			s.bestMove(&w, value, depth) // each search orders the moves of the next
		}
	}
	best := s.bestMove(&w, value, options.Depth)
	if errors.Is(s.err, errTooManyNodes) {
		return Solution{}, fmt.Errorf("the tree of depth %d has more than %d nodes: lower the depth or allow more nodes", options.Depth, options.Nodes)
	}
	if s.err != nil {
		return Solution{}, s.err
	}
	best.Nodes = s.nodes
	return best, nil
}

func (s *search) bestMove(w *pacman.World, value valueFunc, depth int) Solution {
	best := Solution{Value: math.Inf(-1), Move: s.model.Legal(w).First()}
	for move := range s.model.Legal(w).All() {
		if v := value(s, s.play(w, move), depth-1, best.Value, math.Inf(1)); v > best.Value {
			best.Value, best.Move = v, move
		}
		s.undo()
	}
	return best
}

func checkRoot(model pacman.Model, w *pacman.World) error {
	switch {
	case model == pacman.Model{} || *w == pacman.World{} || model.Maze(w.Level()) != w.Maze():
		return errors.New("a search needs a game's model and one of its worlds")
	case w.Over() || model.Turn(w) != pacman.Pacman || w.Pacman() == mazes.NoCell:
		return errors.New("it must be Pac-Man's turn in a running game, with him in sight")
	}
	return nil
}
