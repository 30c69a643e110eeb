package pacman

import (
	"cmp"
	"math"

	"github.com/pacrl/pacrl/mazes"
)

// Env plays episodes of one game. It is immutable and safe to share.
type Env struct {
	model    Model
	maxSteps int
}

// State is a moment of an episode: the board, and the seed of the dice.
type State struct {
	World
	seed      uint64
	truncated bool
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
func (e *Env) Model() Model { return e.model }

// Reset starts an episode. The seed and Pac-Man's moves decide all of it.
func (e *Env) Reset(seed uint64) State {
	return State{World: e.model.start, seed: seed}
}

// Step makes Pac-Man's move and the ghost moves that are due before his next.
// A move into a wall counts as Stop. A finished episode stays as it is. After
// [Env.TakeTurn], it must be his turn again.
func (e *Env) Step(s State, move mazes.Move) (State, Result) {
	result := e.StepInPlace(&s, move)
	return s, result
}

// StepInPlace is [Env.Step] without the copy, for hot loops.
func (e *Env) StepInPlace(s *State, move mazes.Move) (result Result) {
	if !s.Done() {
		before := s.score
		s.level.advance(&s.World, move, s.seed)
		s.truncated = s.steps >= e.maxSteps && !s.Over()
		result.Reward, result.Events = s.score-before, s.events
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
	obs.look(&s.World, viewer, s.level.rules.sight(viewer))
	if viewer == Pacman && s.level.rules.Pacman.Sensor {
		obs.sense(s)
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
