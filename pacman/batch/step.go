package batch

import (
	"math/bits"

	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
	"github.com/pacrl/pacrl/pacman/variation"
)

// block is how many games are stepped at a time. It is at most 64, the bits of a word.
const block = 64

func blocksFor(games int) int { return (games + block - 1) / block }

// stepBlock plays a block of games, then writes them out while they are still in the cache.
func (b *Batch) stepBlock(number int, moves []mazes.Move, out *Output, scratch *scratch) {
	first := number * block
	games := b.games[first:min(first+block, len(b.games))]
	ended := b.play(games, moves[first:], out.Rewards[first:], out.Scores[first:])
	for writeOutcomes(first, games, ended, out); ended != 0 && b.autoReset == SameStep; ended &= ended - 1 {
		k := bits.TrailingZeros64(ended)
		b.final.write(first+k, games[k:k+1], out.FinalObservations, out.FinalMasks, scratch)
		b.nextEpisode(&games[k])
	}
	b.writer.write(first, games, out.Observations, out.Masks, scratch)
}

// play steps a block of games, and returns a bit for each that has ended.
func (b *Batch) play(games []game, moves []mazes.Move, rewards []float64, scores []int64) (ended uint64) {
	moves, rewards, scores = moves[:len(games)], rewards[:len(games)], scores[:len(games)]
	plain := b.sticky == 0 && b.shaping == Shaping{Points: 1}
	for k := range games {
		g := &games[k]
		if s := &g.state; plain && !s.Done() && s.Steps() < b.lastStep {
			before := s.Score()
			b.model.Advance(&s.World, moves[k], s.Seed()) // StepInPlace, without the checks and the Result
			rewards[k] = float64(s.Score() - before)
		} else {
			rewards[k] = b.playOne(g, moves[k])
		}
		if scores[k] = int64(g.state.Score()); g.state.Done() {
			ended |= 1 << (k & 63)
		}
	}
	return ended
}

// playOne makes any step of a game, and returns its reward.
func (b *Batch) playOne(g *game, move mazes.Move) float64 {
	if g.state.Done() {
		if b.autoReset == NextStep {
			b.nextEpisode(g)
		}
		return 0
	}
	if b.sticky > 0 {
		move = variation.Stick(b.sticky, &g.state, move, g.lastMove)
		g.lastMove = move
	}
	result := g.env.StepInPlace(&g.state, move)
	return b.shaping.Reward(result.Reward, &result.Events)
}

// writeOutcomes writes how a block's games stand, given a bit for each that may have ended.
func writeOutcomes(first int, games []game, ended uint64, out *Output) {
	outcomes, terminated, truncated := out.Outcomes[first:][:len(games)], out.Terminated[first:][:len(games)], out.Truncated[first:][:len(games)]
	clear(outcomes)
	clear(terminated)
	clear(truncated)
	for ; ended != 0; ended &= ended - 1 {
		k := bits.TrailingZeros64(ended)
		outcomes[k], terminated[k] = games[k].state.Outcome(), games[k].state.Over()
		truncated[k] = outcomes[k] == pacman.TimedOut
	}
}
