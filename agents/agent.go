// Package agents says what an agent is, and plays episodes with one. Each
// family of agents has a package below this one.
package agents

import (
	"context"
	"errors"
	"fmt"

	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
)

// Agent plays one actor, one episode at a time. It need not be safe for
// concurrent use. An agent that holds a process or a file is also an io.Closer.
type Agent interface {
	// Start begins an episode. Nothing of an earlier one may affect its play.
	Start(ctx context.Context, episode Episode) error
	// Act returns the move to make.
	Act(ctx context.Context, obs pacman.Observation) (mazes.Move, error)
}

// Episode is what an agent is told before it plays.
type Episode struct {
	// Model holds the public facts: the rules, the mazes and the ghosts' odds.
	Model pacman.Model
	// Actor is whom the agent plays.
	Actor pacman.Actor
	// Seed is for the agent's own draws. It is a one-way hash of the game's seed.
	Seed uint64
	// Sharing is that of the [Team], if the agent is in one.
	Sharing Sharing
}

// ErrNeedsFullSight is wrapped by the error of an agent that cannot play with limited sight.
var ErrNeedsFullSight = errors.New("needs full sight")

// NeedFullSight returns an error that says what to set, unless the episode
// is Pac-Man's and he sees the whole board.
func (e Episode) NeedFullSight(agent string) error {
	if err := e.NeedPacman(agent); err != nil {
		return err
	}
	if sight := e.Model.Sight(e.Actor); sight != pacman.FullSight {
		return fmt.Errorf("%s %w but has %v sight: set `sight: full` or `belief: true` for this agent (in Go, Rules.Pacman.Sight = pacman.FullSight)",
			agent, ErrNeedsFullSight, sight)
	}
	return nil
}

// NeedPacman returns an error if the episode is a ghost's.
func (e Episode) NeedPacman(agent string) error {
	if e.Actor != pacman.Pacman {
		return fmt.Errorf("%s plays only Pac-Man, not %v", agent, e.Actor)
	}
	return nil
}

// NeedGhost returns an error if the episode is Pac-Man's.
func (e Episode) NeedGhost(agent string) error {
	if e.Actor == pacman.Pacman {
		return fmt.Errorf("%s plays only ghosts, not %v", agent, e.Actor)
	}
	return nil
}

// Values has an agent's value for each move that it weighed. Higher is better.
type Values struct {
	Moves mazes.Moves
	// Of is indexed by [mazes.Move].
	Of [5]float64
}

// Set records a move's value.
func (v *Values) Set(move mazes.Move, value float64) {
	v.Moves, v.Of[move] = v.Moves.With(move), value
}

// Best returns the moves that have the highest value.
func (v Values) Best() (best mazes.Moves) {
	for move := range v.Moves.All() {
		switch leader := v.Of[best.First()]; {
		case best == 0 || v.Of[move] > leader:
			best = mazes.Only(move)
		case v.Of[move] == leader:
			best = best.With(move)
		}
	}
	return best
}

// Valuer is an agent that can say why it chose its last move. Replays show it.
type Valuer interface {
	Values() Values
}

// Believer is an agent with a belief about ghosts that it cannot see. Replays show it.
type Believer interface {
	// Belief returns, as of the last move chosen, the probability that the
	// ghost is in each cell, or nil if the agent has no idea.
	Belief(ghost int) []float64
}

// Pursuer is a ghost's agent with a belief about where Pac-Man is. Replays show it.
type Pursuer interface {
	// PacmanBelief returns the probability that Pac-Man is in each cell, or nil if the agent has no idea.
	PacmanBelief() []float64
}
