package pacman

import (
	"cmp"
	"slices"

	"github.com/pacrl/pacrl/mazes"
)

// movePacman makes Pac-Man's move, and advances the time to his next one. It
// reports whether his life or the level has ended.
func (l *level) movePacman(w *World, move mazes.Move) (ended bool) {
	l.startStep(w)
	delay := 0
	if w.pacman != mazes.NoCell { // he may be missing from a ghost's observation
		if at := &l.tiles[l.walkPacman(w, move)]; w.items.has(at.slot) {
			delay = l.eat(w, at)
		}
	}
	period := l.pacmanPeriod(w) + delay
	w.tick += period
	return l.passTime(w, period)
}

func (l *level) startStep(w *World) {
	w.events = Events{}
	w.steps++
	w.score += l.rules.Scores.Step
}

// walkPacman moves Pac-Man, and returns his new cell.
func (l *level) walkPacman(w *World, move mazes.Move) mazes.Cell {
	move = min(move, mazes.Stop)
	t := &l.tiles[w.pacman]
	w.heading = nextHeading(t.exits, move, w.heading)
	if l.rules.Pacman.KeepsGoing {
		move = w.heading
	}
	w.pacman = t.next[move]
	return w.pacman
}

// passTime lets the ticks of Pac-Man's move pass for the ghosts and the clocks.
// It reports whether the move has ended his life or the level.
func (l *level) passTime(w *World, ticks int) (ended bool) {
	ghosts, cell := w.ghosts[:l.ghostCount], w.pacman
	if g := ghosts; len(g) == 4 && g[0].cannotTouch(cell) && g[1].cannotTouch(cell) && g[2].cannotTouch(cell) && g[3].cannotTouch(cell) {
		t := int16(ticks) // the loop below, written out for the usual case
		g[0].Wait, g[1].Wait, g[2].Wait, g[3].Wait = g[0].Wait-t, g[1].Wait-t, g[2].Wait-t, g[3].Wait-t
	} else {
		for i := range ghosts {
			if ghosts[i].Wait -= int16(ticks); l.touches(&ghosts[i], cell) {
				l.resolveContact(w, i)
			}
		}
	}
	if l.hasClocks || w.powerTicks > 0 {
		l.runClocks(w, ticks)
	}
	if ended = w.events.Died || w.events.Cleared; ended {
		l.endLifeOrLevel(w)
	}
	return ended
}

// cannotTouch reports whether the ghost is sure not to touch the cell.
func (g *GhostState) cannotTouch(cell mazes.Cell) bool { return g.Cell != cell && !g.Between }

func (l *level) pacmanPeriod(w *World) int {
	if w.powerTicks > 0 {
		return l.pace.PacmanPowered
	}
	return l.pace.Pacman
}

// nextHeading returns the move if it is among the exits, or else the heading. The
// processor cannot predict which, so a mask is faster than a branch.
func nextHeading(exits mazes.Moves, move, heading mazes.Move) mazes.Move {
	open := -mazes.Move(uint32(exits) >> (move & 31) & 1)
	return heading ^ (heading^move)&open
}

// eat takes the item in Pac-Man's cell, and returns how long that delays him.
func (l *level) eat(w *World, t *tile) (delay int) {
	w.items.remove(t.slot)
	w.addToCount(t.item, -1)
	w.events.Ate, w.events.Cleared = t.item, l.cleared(w)
	if t.item == mazes.Pellet {
		w.score += l.rules.Scores.Pellet
		return l.rules.Pacman.PelletDelay
	}
	w.score += l.rules.Scores.PowerPellet
	l.frighten(w)
	return l.rules.Pacman.PowerPelletDelay
}

// frighten starts a fright, or starts it again.
func (l *level) frighten(w *World) {
	w.chain, w.powerTicks = 0, int32(l.frightTicks())
	for i := range l.ghostCount {
		if g := &w.ghosts[i]; g.Status == Roaming || g.Status == Waiting {
			l.setScared(g, uint16(l.pace.Fright))
		}
	}
	if l.rules.Fright.Reverses {
		l.reverseGhosts(w)
	}
}

// frightTicks returns how long a power pellet lasts, for the slowest ghost if that matters.
func (l *level) frightTicks() int {
	if l.rules.Fright.Unit == GhostMoves {
		return l.pace.Fright * cmp.Or(l.pace.Scared, slices.Max(l.periods[:]))
	}
	return l.pace.Fright
}
