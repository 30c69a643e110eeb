package mdp

import (
	"cmp"
	"context"
	"iter"

	"github.com/pacrl/pacrl/internal/check"
	"github.com/pacrl/pacrl/internal/suggest"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
)

// Objective is what a [Game] rewards.
type Objective string

// The objectives.
const (
	// Score rewards each change of the score.
	Score Objective = "score"
	// Win rewards a win with 1, so that a value is a probability of winning.
	Win Objective = "win"
)

// GameOptions configure [Enumerate].
type GameOptions struct {
	Objective Objective `yaml:"objective" json:"objective"`
	// MaxStates refuses a game with more states, or with more than 25 times as
	// many transitions. A state takes roughly 800 bytes at the peak.
	MaxStates int `yaml:"max_states" json:"max_states"`
}

// DefaultGameOptions returns options that reward the score, for up to two million states.
func DefaultGameOptions() GameOptions { return GameOptions{Objective: Score, MaxStates: 2_000_000} }

func (o GameOptions) validate() error {
	return cmp.Or(suggest.OneOf("objective", o.Objective, Score, Win), check.Range("max_states", o.MaxStates, 1, stateLimit))
}

// Game is a game of Pac-Man as an [MDP]. A state is a running world, seen in
// full, with Pac-Man to move; state 0 is the start. The actions are his legal
// moves, and there is no step limit.
type Game struct {
	table
	index map[string]int32 // by the world's key
	moves []mazes.Move     // by action
	wins  []float64        // by action: the probability that it wins the game
	// breakTiesByWins means that the game rewards the score, but gives nothing for winning.
	breakTiesByWins bool
}

// Enumerate lists every state that the game can reach. If there are too many,
// the error wraps [ErrTooLarge]; far too many are usually
// noticed without listing them.
func Enumerate(ctx context.Context, model pacman.Model, options GameOptions) (*Game, error) {
	return enumerateFrom(ctx, model, model.Start(), options)
}

// States returns the number of states.
func (g *Game) States() int { return g.states() }

// Actions returns the number of Pac-Man's legal moves in a state.
func (g *Game) Actions(state int) int { return int(g.firstAction[state+1] - g.firstAction[state]) }

// Reward returns the expected reward of a step.
func (g *Game) Reward(state, action int) float64 { return g.rewards[g.action(state, action)] }

// Transitions yields the states that a step can lead to. One may come more than once.
func (g *Game) Transitions(state, action int) iter.Seq2[int, float64] {
	return func(yield func(int, float64) bool) {
		next, probabilities := g.outcomes(g.action(state, action))
		for i := range next {
			if !yield(int(next[i]), probabilities[i]) {
				return
			}
		}
		if end := g.ends[g.action(state, action)]; end > 0 {
			yield(End, end)
		}
	}
}

// Move returns the move that an action stands for.
func (g *Game) Move(state, action int) mazes.Move { return g.moves[g.action(state, action)] }

// State returns the number of a world, if it is one of the game's states.
func (g *Game) State(w *pacman.World) (state int, ok bool) {
	var buffer [128]byte
	index, ok := g.index[string(w.AppendKey(buffer[:0]))]
	return int(index), ok
}

func (g *Game) action(state, action int) int32 { return g.firstAction[state] + int32(action) }
