package batch

import (
	"errors"
	"fmt"

	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
)

// Snapshot is all that decides the future of one game of a batch.
// [pacman.Env.Save] stores its state.
type Snapshot struct {
	State pacman.State
	// FirstSeed is the seed that the game was last reset with, and Episode counts
	// the episodes since. Together they give the seeds of the later ones.
	FirstSeed, Episode uint64
	// LastMove is the one that sticky actions may repeat.
	LastMove mazes.Move
}

// Snapshot returns game i as it is now.
func (b *Batch) Snapshot(i int) Snapshot {
	g := &b.games[i]
	return Snapshot{State: g.state, FirstSeed: g.firstSeed, Episode: g.episode, LastMove: g.lastMove}
}

// Restore makes game i play on from a snapshot of any game of the same
// environment. Call [Batch.Observe] for what it shows.
func (b *Batch) Restore(i int, s Snapshot) error {
	env := b.Env(s.State.Seed())
	if err := env.Check(&s.State); err != nil {
		return err
	}
	if s.State.Pacman() == mazes.NoCell {
		return errors.New("the state has no Pac-Man: it is a ghost's observation, not a true state")
	}
	if s.LastMove > mazes.Stop {
		return fmt.Errorf("the last move is %d, which is not a move", int(s.LastMove))
	}
	b.games[i] = game{state: s.State, env: env, firstSeed: s.FirstSeed, episode: s.Episode, lastMove: s.LastMove}
	return nil
}
