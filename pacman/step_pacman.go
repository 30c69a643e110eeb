package pacman

import (
	"cmp"
	"slices"

	"github.com/pacrl/pacrl/mazes"
)

// movePacman makes Pac-Man's move, and advances the time to his next one. It
// returns the wait of the first ghost that is due before then, or 0 or more if
// none is, and the tile that Pac-Man is now on.
func (l *level) movePacman(w *World, move mazes.Move) (due int16, at *tile) {
	w.ghosts.unshare()
	w.events = Events{}
	w.steps++
	w.score += l.rules.Scores.Step

	delay := 0
	if tiles, from := l.tiles, int(w.pacman); uint(from) < uint(len(tiles)) { // Pac-Man may be missing from a ghost's observation
		move = min(move, mazes.Stop)
		t := &tiles[from]
		w.heading = nextHeading(t.exits, move, w.heading)
		if l.rules.Pacman.KeepsGoing {
			move = w.heading
		}
		w.pacman = t.next[move]
		if at = &tiles[w.pacman]; w.items.has(at.slot) {
			delay = l.eat(w, at)
		}
	}

	period := l.pacmanPeriod(w) + delay
	w.tick += period
	ticks, cell := int16(period), w.pacman
	if g := &w.ghosts.inline; l.ghostCount == len(g) && g[0].cannotTouch(cell) && g[1].cannotTouch(cell) && g[2].cannotTouch(cell) && g[3].cannotTouch(cell) {
		due = min(g[0].elapse(ticks), g[1].elapse(ticks), g[2].elapse(ticks), g[3].elapse(ticks)) // tickGhosts, unrolled for the usual case
	} else {
		due = l.tickGhosts(w, ticks)
	}
	if l.hasClocks || w.powerTicks > 0 {
		l.runClocks(w, period)
	}
	if w.events.Died || w.events.Cleared {
		l.endLifeOrLevel(w)
		return 0, nil
	}
	return due, at
}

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

// tickGhosts takes the ticks off each ghost's wait and resolves its contact with
// Pac-Man. It returns the least wait below 0.
func (l *level) tickGhosts(w *World, ticks int16) (due int16) {
	ghosts := w.ghosts.first(l.ghostCount)
	for i := range ghosts {
		g := &ghosts[i]
		g.elapse(ticks)
		if l.touches(g, w.pacman) {
			l.resolveContact(w, i)
		}
		due = min(due, g.Wait)
	}
	return due
}

// elapse takes ticks off the ghost's wait, and returns what is left.
func (g *GhostState) elapse(ticks int16) int16 {
	g.Wait -= ticks
	return g.Wait
}

// cannotTouch reports whether the ghost is sure not to touch the cell.
func (g *GhostState) cannotTouch(cell mazes.Cell) bool { return g.Cell != cell && !g.Between }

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
		if g := w.ghosts.at(i); g.Status == Roaming || g.Status == Waiting {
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
