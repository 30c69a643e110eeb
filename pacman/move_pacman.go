package pacman

import (
	"cmp"
	"slices"

	"github.com/pacrl/pacrl/mazes"
)

// movePacman makes his move, and turns the clock on to his next one. It
// returns the wait of the first ghost that is due before then, or 0 if none is.
func (l *level) movePacman(w *World, move mazes.Move) (due int16) {
	w.ghosts.unshare()
	w.events = Events{}
	w.steps++
	w.score += l.rules.Scores.Step

	delay := 0
	if tiles, from := l.tiles, int(w.pacman); uint(from) < uint(len(tiles)) { // an observer may not see him
		move = min(move, mazes.Stop)
		if l.rules.Pacman.KeepsGoing {
			move = tiles[from].steer(move, w.heading)
		}
		w.pacman, w.heading = tiles[from].next[move], tiles[from].steer(move, w.heading)
		if t := &tiles[w.pacman]; w.items.has(t.slot) {
			delay = l.eat(w, t)
		}
	}

	period := w.PacmanPeriod() + delay
	w.tick += period
	due, near := l.countDown(w, int16(period))
	if near {
		due = l.meetGhosts(w)
	}
	if l.hasClocks || w.powerTicks > 0 {
		l.runClocks(w, period)
	}
	if w.events.Died || w.events.Cleared {
		l.conclude(w)
		return 0
	}
	return due
}

// steer returns the move if the tile has that exit, or else the heading. Which
// it is cannot be predicted, so a look-up is faster than a branch.
func (t *tile) steer(move, heading mazes.Move) mazes.Move {
	return [2]mazes.Move{heading, move}[t.exits>>(move&7)&1]
}

// countDown takes the ticks off every ghost's wait. It returns the least wait
// below 0, and whether Pac-Man may be touching a ghost.
func (l *level) countDown(w *World, ticks int16) (due int16, near bool) {
	ghosts := w.ghosts.first(l.ghostCount)
	for i := range ghosts {
		g := &ghosts[i]
		g.Wait -= ticks
		due = min(due, g.Wait)
		if g.Cell == w.pacman || g.Between {
			near = true
		}
	}
	return due, near
}

// meetGhosts settles each contact in order, and returns the least wait below 0.
func (l *level) meetGhosts(w *World) (due int16) {
	for i := range l.ghostCount {
		if l.touches(w.ghosts.at(i), w.pacman) {
			l.meet(w, i)
		}
		due = min(due, w.ghosts.at(i).Wait)
	}
	return due
}

// eat takes the item in Pac-Man's cell, and returns how long that holds him up.
func (l *level) eat(w *World, t *tile) (delay int) {
	w.items.remove(t.slot)
	w.tally(t.item, -1)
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
		l.turnGhostsRound(w)
	}
}

// frightTicks returns how long a power pellet lasts, for the slowest ghost if that matters.
func (l *level) frightTicks() int {
	if l.rules.Fright.Unit == GhostMoves {
		return l.pace.Fright * cmp.Or(l.pace.Scared, slices.Max(l.periods[:]))
	}
	return l.pace.Fright
}
