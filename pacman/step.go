package pacman

import (
	"github.com/pacrl/pacrl/internal/dice"
	"github.com/pacrl/pacrl/mazes"
)

// advance plays one step: Pac-Man's move, then the ghost moves that are due
// before his next, tick by tick. A ghost is due when its wait is below 0.
func (l *level) advance(w *World, move mazes.Move, seed uint64) {
	if l == nil { // here, so that Model.Advance stays small enough to inline
		panic(errZeroWorld)
	}
	stream := streamOf(seed)
	if l.lockstep {
		l.advanceInLockstep(w, move, stream)
		return
	}
	for due, at := l.movePacman(w, move); due < 0; {
		fast := &l.fast
		if int(w.pelletsLeft) <= l.hurryAt {
			fast = &l.fastHurried
		}
		i, next := fast.moveGhosts(w.ghosts.first(l.ghostCount), at, due, randomAt(stream, w.tick+int(due)))
		if i < 0 {
			due = next
			continue
		}
		// Ghost i takes the general path, for its move unless that is made, and for what follows.
		g := w.ghosts.at(i)
		if g.Wait == due {
			random := randomAt(stream, w.tick+int(due)).bitsFor(i)
			l.moveGhost(w, i, l.drawMove(w, i, l.ghostMoves(g, i), random))
		}
		if l.afterGhostMove(w, g, i) {
			return
		}
	}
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
