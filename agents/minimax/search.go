package minimax

import (
	"context"
	"errors"
	"math"

	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
)

var errTooManyNodes = errors.New("too many nodes")

// search walks a game tree. A depth is one move of Pac-Man and every ghost
// move that is due before his next, however many those are.
type search struct {
	ctx      context.Context
	model    pacman.Model
	evaluate func(*pacman.World) float64
	focus    bool

	nodes, maxNodes int
	// err, once set, turns every node into a leaf, so the search unwinds at once.
	err error
	// hitDepthLimit means that some line of play went on past the depth.
	hitDepthLimit bool

	line  []*pacman.World // the worlds from the root down, reused
	ply   int
	table table
}

func newSearch(model pacman.Model, o Options) *search {
	return &search{model: model, evaluate: o.evaluator(model), focus: o.Focus, maxNodes: o.Nodes}
}

// begin readies the search for a new root.
func (s *search) begin(ctx context.Context) {
	s.ctx, s.nodes, s.err, s.hitDepthLimit = ctx, 0, nil, true
	s.table.reset()
}

// valueFunc returns the value of a world. Only those that prune heed alpha and beta.
type valueFunc func(s *search, w *pacman.World, depth int, alpha, beta float64) float64

// minimax assumes that the ghosts do their worst.
func (s *search) minimax(w *pacman.World, depth int) float64 {
	turn := s.model.Turn(w)
	if s.isLeaf(w, turn, depth) {
		return s.evaluate(w)
	}
	if turn == pacman.Pacman {
		best := math.Inf(-1)
		for move := range s.model.Legal(w).All() {
			best = max(best, s.minimax(s.play(w, move), depth-1))
			s.undo()
		}
		return best
	}
	worst := math.Inf(1)
	for move := range s.ghostMoves(w, turn, depth).All() {
		worst = min(worst, s.minimax(s.play(w, move), depth))
		s.undo()
	}
	return worst
}

// alphaBeta returns the minimax value if that lies between alpha and beta, and
// otherwise a bound on the same side. Pac-Man can already get alpha elsewhere
// and the ghosts can hold him to beta, so nothing outside can matter.
func (s *search) alphaBeta(w *pacman.World, depth int, alpha, beta float64) float64 {
	turn := s.model.Turn(w)
	if s.isLeaf(w, turn, depth) {
		return s.evaluate(w)
	}
	if turn == pacman.Pacman {
		best := math.Inf(-1)
		for move := range s.model.Legal(w).All() {
			best = max(best, s.alphaBeta(s.play(w, move), depth-1, max(alpha, best), beta))
			if s.undo(); best >= beta {
				break
			}
		}
		return best
	}
	worst := math.Inf(1)
	for move := range s.ghostMoves(w, turn, depth).All() {
		worst = min(worst, s.alphaBeta(s.play(w, move), depth, alpha, min(beta, worst)))
		if s.undo(); worst <= alpha {
			break
		}
	}
	return worst
}

// expectimax weighs each ghost move by its true probability.
func (s *search) expectimax(w *pacman.World, depth int) float64 {
	turn := s.model.Turn(w)
	if s.isLeaf(w, turn, depth) {
		return s.evaluate(w)
	}
	if turn == pacman.Pacman {
		best := math.Inf(-1)
		for move := range s.model.Legal(w).All() {
			best = max(best, s.expectimax(s.play(w, move), depth-1))
			s.undo()
		}
		return best
	}
	mean := 0.0
	for move, chance := range s.ghostOdds(w, turn, depth) {
		if chance > 0 {
			mean += float64(chance * s.expectimax(s.play(w, mazes.Move(move)), depth))
			s.undo()
		}
	}
	return mean
}

func (s *search) isLeaf(w *pacman.World, turn pacman.Actor, depth int) bool {
	if w.Over() {
		return true
	}
	if turn == pacman.Pacman && depth == 0 || s.err != nil {
		s.hitDepthLimit = true
		return true
	}
	return false
}

// play returns the world after a move. It is valid until the matching undo.
func (s *search) play(w *pacman.World, move mazes.Move) *pacman.World {
	const (
		nodesBetweenChecks = 1 << 10
		maxPly             = 200_000 // keeps the stack small, however fast the ghosts are
	)
	if s.nodes++; s.nodes > s.maxNodes || s.ply > maxPly {
		s.err = errTooManyNodes
	} else if s.nodes%nodesBetweenChecks == 0 && s.err == nil {
		s.err = s.ctx.Err()
	}
	if s.ply == len(s.line) {
		s.line = append(s.line, new(pacman.World))
	}
	next := s.line[s.ply]
	s.ply++
	*next = *w
	s.model.Apply(next, move)
	return next
}

func (s *search) undo() { s.ply-- }
