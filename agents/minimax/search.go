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
	evaluate Evaluation
	// background has bit i set if ghost i makes only its likeliest move.
	background uint16

	nodes, maxNodes int
	// err, once set, turns every node into a leaf, so the search unwinds at once.
	err error
	// cutShort means that some line of play went on past the depth.
	cutShort bool

	line  []*pacman.World // the worlds from the root down, reused
	ply   int
	table table
}

// method returns the value of a world. Only methods that prune heed alpha and beta.
type method func(s *search, w *pacman.World, depth int, alpha, beta float64) float64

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
	for move := range s.ghostMoves(w, turn).All() {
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
	for move := range s.ghostMoves(w, turn).All() {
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
	for move, chance := range s.ghostOdds(w, turn) {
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
		s.cutShort = true
		return true
	}
	return false
}

func (s *search) ghostMoves(w *pacman.World, ghost pacman.Actor) mazes.Moves {
	if s.background&(1<<ghost.Index()) != 0 {
		return likeliest(s.model.Odds(w))
	}
	return s.model.Legal(w)
}

func (s *search) ghostOdds(w *pacman.World, ghost pacman.Actor) pacman.Odds {
	if s.background&(1<<ghost.Index()) != 0 {
		return pacman.Evenly(likeliest(s.model.Odds(w)))
	}
	return s.model.Odds(w)
}

// likeliest returns the set that holds the first move with the best odds.
func likeliest(odds pacman.Odds) mazes.Moves {
	best := 0
	for move, chance := range odds {
		if chance > odds[best] {
			best = move
		}
	}
	return mazes.Only(mazes.Move(best))
}

// play returns the world after a move. It is valid until the matching undo.
func (s *search) play(w *pacman.World, move mazes.Move) *pacman.World {
	const nodesBetweenChecks = 1 << 10
	if s.nodes++; s.nodes > s.maxNodes {
		s.err = errTooManyNodes
	} else if s.nodes%nodesBetweenChecks == 0 {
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
