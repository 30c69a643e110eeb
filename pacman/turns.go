package pacman

import (
	"fmt"

	"github.com/pacrl/pacrl/mazes"
)

// TakeTurn makes one move of the actor that [Model.Turn] names. It lets a
// program drive the ghosts as well as Pac-Man. A move that is illegal for a
// ghost is an error and changes nothing.
//
// The result's reward is this move's; its events are all those since Pac-Man
// last moved.
func (e *Env) TakeTurn(s *State, move mazes.Move) (Result, error) {
	if s.Done() {
		return Result{Terminated: s.Over(), Truncated: s.truncated}, nil
	}
	if actor := e.model.Turn(&s.World); actor != Pacman {
		if legal := s.legalMoves(actor); !legal.Has(move) {
			at := s.Maze().Point(s.ghosts.at(actor.Index()).Cell)
			return Result{}, fmt.Errorf("%v at [%d, %d] cannot move %v: its legal moves are %q", actor, at.X, at.Y, move, legal)
		}
	}
	before := s.score
	e.model.Apply(&s.World, move)
	s.truncated = s.steps >= e.maxSteps && !s.Over() && e.model.Turn(&s.World) == Pacman
	return Result{Reward: s.score - before, Terminated: s.Over(), Truncated: s.truncated, Events: s.events}, nil
}

// GhostMove returns the move that the ghost whose turn it is would make by
// its behaviour and the episode's dice. On Pac-Man's turn it returns Stop.
func (e *Env) GhostMove(s *State) mazes.Move {
	actor := e.model.Turn(&s.World)
	if actor == Pacman {
		return mazes.Stop
	}
	i := actor.Index()
	roll := throwAt(s.seed, s.tick+int(s.ghosts.at(i).Wait)).roll(i)
	return s.level.drawMove(&s.World, i, s.legalMoves(actor), roll)
}
