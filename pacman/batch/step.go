package batch

import (
	"math/bits"

	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
	"github.com/pacrl/pacrl/pacman/variation"
)

// block is how many games are stepped at a time. It is at most 64, the bits of a word.
const block = 32

func blocksFor(games int) int { return (games + block - 1) / block }

// stepBlock plays a block of games, then writes them out while they are still
// in the cache. Reading a state right after its step would stall the processor.
func (b *Batch) stepBlock(number int, moves []mazes.Move, out *Output, scratch *scratch) {
	first := number * block
	games := b.games[first:min(first+block, len(b.games))]
	b.play(games, moves[first:])
	for ended := b.writeResults(first, games, out); ended != 0 && b.autoReset == SameStep; ended &= ended - 1 {
		k := bits.TrailingZeros64(ended)
		b.final.write(first+k, games[k:k+1], out.FinalObservations, out.FinalMasks, scratch)
		b.nextEpisode(&games[k])
	}
	b.writer.write(first, games, out.Observations, out.Masks, scratch)
}

func (b *Batch) play(games []game, moves []mazes.Move) {
	for i, move := range moves[:len(games)] {
		if g := &games[i]; !g.state.Done() {
			g.moved, g.scoreBefore = true, g.state.Score()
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

// writeResults writes the rewards and outcomes of a block. It returns a bit for each game that has ended.
func (b *Batch) writeResults(first int, games []game, out *Output) (ended uint64) {
	rewards, scores := out.Rewards[first:][:len(games)], out.Scores[first:][:len(games)]
	shaped := b.shaping != Shaping{Points: 1}
	for k := range games {
		g, reward := &games[k], 0.0
		if g.moved {
			if reward = float64(g.state.Score() - g.scoreBefore); shaped {
				reward = b.shaping.Reward(g.state.Score()-g.scoreBefore, new(g.state.Events()))
			}
		}
		rewards[k], scores[k] = reward, int64(g.state.Score())
		if g.state.Done() {
			ended |= 1 << (k & 63)
		}
	}
	outcomes, terminated, truncated := out.Outcomes[first:][:len(games)], out.Terminated[first:][:len(games)], out.Truncated[first:][:len(games)]
	clear(outcomes)
	clear(terminated)
	clear(truncated)
	for rest := ended; rest != 0; rest &= rest - 1 {
		k := bits.TrailingZeros64(rest)
		outcomes[k], terminated[k] = games[k].state.Outcome(), games[k].state.Over()
		truncated[k] = outcomes[k] == pacman.TimedOut
	}
	return ended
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
