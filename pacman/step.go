package pacman

import (
	"github.com/pacrl/pacrl/internal/dice"
	"github.com/pacrl/pacrl/mazes"
)

// advance plays one step: Pac-Man's move, then one pass over the ghosts for
// each tick at which any of them is due.
func (l *level) advance(w *World, move mazes.Move, seed uint64) {
	due := l.movePacman(w, move)
	stream := dice.NewStream(seed)
	ghosts := w.ghosts[:l.ghostCount]
	for due < 0 {
		next := int16(0)
		for i := range ghosts {
			g := &ghosts[i]
			if g.Wait == due {
				move := l.drawMove(w, i, l.ghostMoves(g, i), ghostRoll(stream, w.tick+int(due), i))
				if l.moveGhost(w, i, move) {
					return
				}
			}
			next = min(next, g.Wait)
		}
		due = next
	}
}

// ghostRoll depends on nothing but the seed, the tick and the ghost, so no
// other draw can shift it.
func ghostRoll(stream dice.Stream, tick, ghost int) uint32 {
	return uint32(stream.At(uint64(tick)*mazes.MaxGhosts + uint64(ghost)))
}
