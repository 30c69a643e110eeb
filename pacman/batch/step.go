package batch

import (
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
	"github.com/pacrl/pacrl/pacman/variation"
)

// stepGames plays a block of games, then writes them out while they are still
// in the cache. Reading a state right after its step would stall the processor.
func (b *Batch) stepGames(from, to int, moves []mazes.Move, out *Output) {
	const block = 32
	var obs pacman.Observation
	for ; from < to; from += block {
		end := min(from+block, to)
		b.play(b.games[from:end], moves[from:end])
		b.writeResults(from, end, &obs, out)
		b.writeObservations(from, end, &obs, out)
	}
}

func (b *Batch) play(games []game, moves []mazes.Move) {
	for i := range games {
		if g := &games[i]; !g.state.Done() {
			g.moved, g.scoreBefore = true, g.state.Score()
			move := moves[i]
			if b.sticky > 0 {
				move = variation.Stick(b.sticky, &g.state, move, g.lastMove)
				g.lastMove = move
			}
			g.env.StepInPlace(&g.state, move)
		} else if g.moved = false; b.autoReset == NextStep {
			b.nextEpisode(g)
		}
	}
}

// writeResults writes the rewards and outcomes of some games, and makes the [SameStep] resets.
func (b *Batch) writeResults(from, to int, scratch *pacman.Observation, out *Output) {
	for i := from; i < to; i++ {
		g, reward := &b.games[i], 0.0
		if g.moved {
			events := g.state.Events()
			reward = b.shaping.Reward(g.state.Score()-g.scoreBefore, &events)
			g.samePellets = !events.Cleared && events.Ate == mazes.Empty
		}
		out.setResult(i, &g.state, reward)
		if g.state.Done() && b.autoReset == SameStep {
			b.encode(i, scratch, out.FinalObservations, out.FinalMasks)
			b.nextEpisode(g)
		}
	}
}

// encode writes game i's observation and action mask.
func (b *Batch) encode(i int, scratch *pacman.Observation, observations []float32, maskRows []bool) {
	g := &b.games[i]
	g.env.ObserveInto(scratch, &g.state, pacman.Pacman)
	g.tables = b.encoder.tablesFor(&scratch.World, g.tables)
	b.encoder.encode(observations[i*b.encoder.size:][:b.encoder.size], scratch, g.tables)
	*(*[Actions]bool)(maskRows[i*Actions:]) = Mask(scratch)
}

func (e *Encoder) hasFastPath() bool { return e.layout == Vector && !e.sensor && !e.varied }

// writeObservations is encode for some games, with a fast path for vectors.
func (b *Batch) writeObservations(from, to int, scratch *pacman.Observation, out *Output) {
	e := b.encoder
	if !e.hasFastPath() {
		for i := from; i < to; i++ {
			b.encode(i, scratch, out.Observations, out.Masks)
		}
		return
	}
	seesAll := e.rules.Pacman.Sight == pacman.FullSight
	for i := from; i < to; i++ {
		g := &b.games[i]
		seen := &g.state.World
		if !seesAll {
			g.env.ObserveInto(scratch, &g.state, pacman.Pacman)
			seen = &scratch.World
		}
		l := &e.levels[seen.Level()]
		*(*[Actions]bool)(out.Masks[i*Actions:]) = masks[l.positions[seen.Pacman()].exits.With(mazes.Stop)]
		switch pellets := e.writeVector(out.Observations[i*e.size:(i+1)*e.size], seen, l); {
		case b.pellets.bits == nil:
			writePellets(pellets, seen)
		case !seesAll || !g.samePellets || b.pellets.cleared:
			b.pellets.update(i, pellets, seen)
		}
	}
}
