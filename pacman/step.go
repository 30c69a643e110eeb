package pacman

import (
	"github.com/pacrl/pacrl/internal/dice"
	"github.com/pacrl/pacrl/mazes"
)

// A step is movePacman and then moveGhosts. advance, in fast_step.go, gives the same result sooner.

// moveGhosts makes the ghost moves that are due, in turn.
func (l *level) moveGhosts(w *World, stream dice.Stream) {
	for i := l.nextGhost(w); i >= 0; i = l.nextGhost(w) {
		l.moveGhost(w, i, l.ghostMove(w, i, stream))
		if l.afterGhostMove(w, &w.ghosts[i], i) {
			return
		}
	}
}

// nextGhost returns the first ghost with the least wait, or -1 if none is due. A ghost is due when its wait is below 0.
func (l *level) nextGhost(w *World) int {
	ghosts, next, least := w.ghosts[:l.ghostCount], -1, int16(0)
	for i := range ghosts {
		if wait := ghosts[i].Wait; wait < least {
			next, least = i, wait
		}
	}
	return next
}

// ghostMove returns the move that ghost i makes by its behaviour and the dice.
func (l *level) ghostMove(w *World, i int, stream dice.Stream) mazes.Move {
	g := &w.ghosts[i]
	legal := l.ghostMoves(g, i)
	if !isChoice(legal) {
		return legal.First()
	}
	return l.drawMove(w, i, legal, randomAt(stream, w.tick+int(g.Wait)).bitsFor(i))
}

// tickRandom is the random number of one tick, from a counter-based generator.
// It depends on nothing but the seed and the tick, so no other draw can shift it.
type tickRandom uint64

func randomAt(stream dice.Stream, tick int) tickRandom { return tickRandom(stream.At(uint64(tick))) }

func streamOf(seed uint64) dice.Stream {
	const golden = 0x9e3779b97f4a7c15 // 2^64 over the golden ratio takes neighbouring seeds far apart
	return dice.Stream(seed * golden)
}

// bitsFor returns ghost i's own 32 random bits.
func (r tickRandom) bitsFor(i int) uint32 { return r.hash(hashMultipliers[i]) }

// hash is multiply-shift hashing: (r * multiplier mod 2^64) / 2^32.
func (r tickRandom) hash(multiplier uint64) uint32 { return uint32(uint64(r) * multiplier >> 32) }

// hashMultipliers are random odd numbers, one for each ghost.
var hashMultipliers = func() (multipliers [mazes.MaxGhosts]uint64) {
	for i := range multipliers {
		multipliers[i] = dice.NewStream(0).At(uint64(i)) | 1
	}
	return multipliers
}()
