package pacman

import (
	"github.com/pacrl/pacrl/internal/dice"
	"github.com/pacrl/pacrl/mazes"
)

// advance plays one step: Pac-Man's move, then the ghost moves that are due
// before his next, tick by tick.
func (l *level) advance(w *World, move mazes.Move, seed uint64) {
	for due := l.movePacman(w, move); due < 0; {
		routines := &l.routines
		if int(w.pelletsLeft) <= l.hurryAt {
			routines = &l.hurried
		}
		i, next := routines.stroll(w.ghosts.first(l.ghostCount), l.tiles[w.pacman].place, due, throwAt(seed, w.tick+int(due)))
		if i < 0 {
			due = next
			continue
		}
		g := w.ghosts.at(i)
		if g.Wait == due {
			roll := throwAt(seed, w.tick+int(due)).roll(i)
			l.moveGhost(w, i, l.drawMove(w, i, l.ghostMoves(g, i), roll))
		}
		if l.arrive(w, g, i) {
			return
		}
	}
}

// throw is the dice of one tick. It depends on nothing but the seed and the
// tick, so no other draw can shift it.
type throw uint64

func throwAt(seed uint64, tick int) throw {
	const spread = 0x9e3779b97f4a7c15 // takes neighbouring seeds far apart
	return throw(dice.Stream(seed * spread).At(uint64(tick)))
}

// roll returns ghost i's share of the throw.
func (t throw) roll(i int) uint32 { return t.share(rollFactors[i]) }

func (t throw) share(factor uint64) uint32 { return uint32(uint64(t) * factor >> 32) }

// rollFactors are unrelated odd numbers: multiply-shift hashes, one a ghost.
var rollFactors = func() (factors [mazes.MaxGhosts]uint64) {
	for i := range factors {
		factors[i] = dice.NewStream(0).At(uint64(i)) | 1
	}
	return factors
}()
