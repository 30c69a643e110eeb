package batch

import "github.com/pacrl/pacrl/pacman"

// Snapshot is all that decides the future of one game of a batch.
// [pacman.Env.Save] stores its state.
type Snapshot struct {
	State pacman.State
	// FirstSeed is the seed that the game was last reset with, and Episode counts
	// the episodes since. Together they give the seeds of the later ones.
	FirstSeed, Episode uint64
}

// Snapshot returns game i as it is now.
func (b *Batch) Snapshot(i int) Snapshot {
	g := &b.games[i]
	return Snapshot{State: g.state, FirstSeed: g.firstSeed, Episode: g.episode}
}

// Restore makes game i play on from a snapshot of any game of the same
// environment. Call [Batch.Observe] for what it shows.
func (b *Batch) Restore(i int, s Snapshot) error {
	if err := b.env.Check(&s.State); err != nil {
		return err
	}
	b.games[i] = game{state: s.State, firstSeed: s.FirstSeed, episode: s.Episode}
	return nil
}
