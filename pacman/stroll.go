package pacman

import "github.com/pacrl/pacrl/mazes"

// stroll is the fast lane of a step. Most ghost moves are routine: a calm ghost
// walks on at its usual speed, and a table knows its choices. This loop makes
// those moves for the ghosts that are due, and calls nothing, so that it runs
// in registers. It decides no rule; a test holds it to moveGhost.
//
// It stops at the first ghost that needs more, either for its move or on
// arriving, and returns its index and the wait at which it was due. When no
// ghost is due any more, that wait is 0.
func (l *level) stroll(w *World, due int16, seed uint64) (stoppedAt int, _ int16) {
	routines := l.usual
	if int(w.pelletsLeft) <= l.hurryAt {
		routines = l.hurried
	}
	ghosts := w.ghosts.first(len(routines))
	for due < 0 {
		throw, next := throwAt(seed, w.tick+int(due)), int16(0)
		for i := range routines {
			g := &ghosts[i]
			if g.Wait == due {
				if g.Scared != 0 || uint16(g.Status)|uint16(g.Reversing)<<8 != 0 {
					return i, due
				}
				r, here := &routines[i], &l.lanes[g.Cell]
				if r.watchesCorridors && here.sees(&l.lanes[w.pacman]) {
					return i, due
				}
				move := r.habits.move(here, g.Heading, throw.share(r.rollFactor))
				if move >= mazes.Stop {
					planned := r.planned(g) & here.exits
					if planned == 0 || isChoice(planned) {
						return i, due
					}
					move = planned.First()
				}
				move &= 3
				g.Cell, g.Heading, g.Wait = here.next[move], move, g.Wait+r.period
				if r.remembers {
					if r.planMask == 0 || here.forkAhead[move] {
						return i, due
					}
					g.Memory = 0 // with no choice ahead there is nothing to plan
				}
				if g.Cell == w.pacman {
					return i, due
				}
			}
			next = min(next, g.Wait)
		}
		due = next
	}
	return 0, 0
}
