package batch

import "github.com/pacrl/pacrl/pacman"

// writer writes the observations and masks of up to a block of games, of which the first is game first.
type writer interface {
	write(first int, games []game, observations []float32, masks []bool, scratch *scratch)
	// forget makes the next write whole, even to the same memory.
	forget()
}

// scratch is one worker's own memory.
type scratch struct {
	observation pacman.Observation
}

// newWriters returns the fastest writers of the observations, and of the final ones.
func newWriters(e *Encoder, options *Options) (now, final writer) {
	now, final = plainWriter{e}, plainWriter{e}
	vectors, planes := e.layout == Vector && !e.sensor, e.layout == Planes && options.Incremental
	if e.varied || !vectors && !planes {
		return now, final
	}
	t := newFastTables(e, options.Games)
	switch {
	case t == nil:
		return now, final
	case vectors:
		return newVectorWriters(t, options)
	case options.IncrementalFinals:
		final = newPlaneWriter(t, options.Games)
	}
	return newPlaneWriter(t, options.Games), final
}

// plainWriter is the [writer] that suits every game: it encodes what Pac-Man observes.
type plainWriter struct{ *Encoder }

func (p plainWriter) write(first int, games []game, observations []float32, masks []bool, scratch *scratch) {
	obs := &scratch.observation
	for k := range games {
		i, g := first+k, &games[k]
		g.env.ObserveInto(obs, &g.state, pacman.Pacman)
		g.tables = p.tablesFor(&obs.World, g.tables)
		p.encode(observations[i*p.size:][:p.size], obs, g.tables)
		*(*[Actions]bool)(masks[i*Actions:]) = Mask(obs)
	}
}

func (plainWriter) forget() {}
