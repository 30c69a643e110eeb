package minimax

import (
	"math"

	"github.com/pacrl/pacrl/internal/bfs"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
)

// ghostMoves returns the moves to try at a min node. With focus it prunes forward: a
// ghost that is too far to matter gets only one move.
func (s *search) ghostMoves(w *pacman.World, ghost pacman.Actor, depth int) mazes.Moves {
	moves := s.model.Legal(w)
	if s.focus && moves.Len() > 1 && isFar(w, ghost.Index(), depth) {
		return mazes.Only(greedyGhostMove(w, ghost, moves))
	}
	return moves
}

// ghostOdds returns the probabilities at a chance node, pruned in the same way.
func (s *search) ghostOdds(w *pacman.World, ghost pacman.Actor, depth int) pacman.Odds {
	odds := s.model.Odds(w)
	if !s.focus {
		return odds
	}
	if possible := odds.Possible(); possible.Len() > 1 && isFar(w, ghost.Index(), depth) {
		return pacman.Evenly(mazes.Only(greedyGhostMove(w, ghost, possible)))
	}
	return odds
}

// isFar reports whether ghost i, which is about to move, cannot meet Pac-Man in
// this round and depth more, even if both make straight for each other at their
// present speeds.
func isFar(w *pacman.World, i, depth int) bool {
	ghostMoves := (depth+1)*w.PacmanPeriod()/w.GhostPeriod(i) + 1
	reach := depth + ghostMoves
	return distanceWithin(w.Maze(), w.Ghost(i).Cell, w.Pacman(), reach) > reach
}

// distanceWithin returns the distance if it is at most limit, and otherwise
// some greater number. That spares a large maze a long search.
func distanceWithin(maze *mazes.Maze, from, to mazes.Cell, limit int) int {
	if bfs.FewestSteps(maze, from, to) > limit {
		return mazes.Unreachable
	}
	return maze.Distance(from, to)
}

// greedyGhostMove guesses the ghost's best move: towards Pac-Man, or away if it is scared.
func greedyGhostMove(w *pacman.World, ghost pacman.Actor, moves mazes.Moves) mazes.Move {
	best := moves.First()
	if moves.Len() == 1 {
		return best
	}
	g, maze, least := w.Ghost(ghost.Index()), w.Maze(), math.MaxInt
	for move := range moves.All() {
		distance := maze.Manhattan(maze.Neighbour(g.Cell, move), w.Pacman())
		if g.Scared > 0 {
			distance = -distance
		}
		if distance < least {
			best, least = move, distance
		}
	}
	return best
}
