package agents

import (
	"context"
	"math/rand/v2"

	"github.com/pacrl/pacrl/internal/check"
	"github.com/pacrl/pacrl/internal/dice"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
)

// Random picks evenly among the legal moves, Stop included. It plays Pac-Man
// or a ghost, and its zero value is ready to use.
type Random struct {
	random *rand.Rand
}

// Start seeds the agent.
func (a *Random) Start(_ context.Context, episode Episode) error {
	a.random = dice.New(episode.Seed)
	return nil
}

// Act returns a random legal move.
func (a *Random) Act(_ context.Context, obs pacman.Observation) (mazes.Move, error) {
	if a.random == nil {
		return mazes.Stop, check.ErrNotStarted
	}
	return obs.Legal().Pick(a.random.Uint32()), nil
}
