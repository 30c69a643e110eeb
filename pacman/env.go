package pacman

import (
	"cmp"
	"fmt"
	"math"

	"github.com/pacrl/pacrl/mazes"
)

// Env plays episodes of one game. It is immutable and safe to share.
type Env struct {
	model    Model
	maxSteps int
}

// State is a moment of an episode: the board, and the seed of its random numbers.
type State struct {
	// These come first, to share a cache line with the fields that a step reads.
	seed      uint64
	truncated bool
	World
}

// Result says what a step brought.
type Result struct {
	// Reward is the change in score.
	Reward int
	// Terminated means that the game is won or lost, so nothing follows.
	Terminated bool
	// Truncated means that the step limit cut off a game that was still going.
	Truncated bool
	Events
}

// New returns the game that these rules make on a maze. More mazes are later levels.
func New(rules Rules, maze *mazes.Maze, later ...*mazes.Maze) (*Env, error) {
	g, err := newGame(rules, append([]*mazes.Maze{maze}, later...))
	if err != nil {
		return nil, err
	}
	return &Env{model: Model{game: g}, maxSteps: cmp.Or(rules.MaxSteps, math.MaxInt)}, nil
}

// Model returns the game without its dice, for planning.
func (e *Env) Model() Model {
	if e == nil || e.model.game == nil {
		panic(errZeroEnv)
	}
	return e.model
}

// Reset starts an episode. The seed and Pac-Man's moves decide all of it.
func (e *Env) Reset(seed uint64) State {
	return State{World: e.Model().start, seed: seed}
}

// Step makes Pac-Man's move and the ghost moves that are due before his next.
// A move into a wall counts as Stop. A finished episode stays as it is. After
// [Env.TakeTurn], it must be Pac-Man's turn again. It panics on a state that
// [Env.Check] refuses.
func (e *Env) Step(s State, move mazes.Move) (State, Result) {
	result := e.StepInPlace(&s, move)
	return s, result
}

// StepInPlace is [Env.Step] without the copy, for hot loops.
func (e *Env) StepInPlace(s *State, move mazes.Move) (result Result) {
	if !e.model.owns(&s.World) {
		e.model.mustCheck(&s.World)
	}
	if !s.Done() {
		before := s.score
		if !tryUsualStep(&s.World, move, s.seed) {
			s.level.advance(&s.World, move, s.seed)
		}
		result.Reward, result.Events = s.score-before, s.events
		if s.steps >= e.maxSteps {
			s.truncated = !s.Over()
		}
	}
	result.Terminated, result.Truncated = s.Over(), s.truncated
	return result
}

// Observe returns what the actor can see, and no more.
func (e *Env) Observe(s State, viewer Actor) (obs Observation) {
	e.ObserveInto(&obs, &s, viewer)
	return obs
}

// ObserveInto is [Env.Observe] without the copies, for hot loops.
func (e *Env) ObserveInto(obs *Observation, s *State, viewer Actor) {
	if !e.model.owns(&s.World) {
		e.model.mustCheck(&s.World)
	}
	rules := &e.model.rules
	obs.fill(&s.World, viewer, rules.sight(viewer))
	if rules.Pacman.Sensor && viewer == Pacman {
		obs.readSensor(s)
	}
}

// Done reports whether the episode has ended or run out of steps.
func (s *State) Done() bool { return s.outcome != Running || s.truncated }

// Outcome is [World.Outcome], or TimedOut once the steps have run out.
func (s *State) Outcome() Outcome {
	if s.truncated {
		return TimedOut
	}
	return s.outcome
}

// Seed returns the seed that the episode was started with.
func (s *State) Seed() uint64 { return s.seed }

// TakeTurn makes one move of the actor that [Model.Turn] names. It lets a
// program drive the ghosts as well as Pac-Man. A move that is illegal for a
// ghost is an error and changes nothing.
//
// The result's reward is this move's; its events are all those since Pac-Man
// last moved.
func (e *Env) TakeTurn(s *State, move mazes.Move) (Result, error) {
	if err := e.Check(s); err != nil {
		return Result{}, err
	}
	if s.Done() {
		return Result{Terminated: s.Over(), Truncated: s.truncated}, nil
	}
	if actor := e.model.Turn(&s.World); actor != Pacman {
		if legal := s.legalMoves(actor); !legal.Has(move) {
			at := s.Maze().Point(s.ghosts[actor.Index()].Cell)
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
	if !e.model.owns(&s.World) {
		e.model.mustCheck(&s.World)
	}
	actor := e.model.Turn(&s.World)
	if actor == Pacman {
		return mazes.Stop
	}
	i := actor.Index()
	random := randomAt(streamOf(s.seed), s.tick+int(s.ghosts[i].Wait)).bitsFor(i)
	if s.level.lockstep {
		return s.level.lockstepDraw(&s.World, i, s.legalMoves(actor), random)
	}
	return s.level.drawMove(&s.World, i, s.legalMoves(actor), random)
}
