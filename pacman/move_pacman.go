package pacman

import (
	"cmp"
	"slices"

	"github.com/pacrl/pacrl/mazes"
)

// movePacman makes his move, and turns the clock on to his next one. It
// returns the wait of the first ghost that is due before then, or 0 if none is.
func (l *level) movePacman(w *World, move mazes.Move) (due int16) {
	w.events = Events{}
	w.steps++
	w.score += l.rules.Scores.Step

	delay := 0
	if from := w.pacman; from != mazes.NoCell {
		move = min(move, mazes.Stop)
		to := l.tiles[from].next[move]
		if l.rules.Pacman.KeepsGoing && to == from {
			move = w.heading
			to = l.tiles[from].next[move]
		}
		heading := w.heading
		if to != from {
			heading = move
		}
		w.pacman, w.heading = to, heading
		if t := &l.tiles[to]; t.item != mazes.Empty && w.items.has(t.slot) {
			delay = l.eat(w, t)
		}
	}

	period := w.PacmanPeriod() + delay
	w.tick += period
	ghosts := w.ghosts[:l.ghostCount]
	for i := range ghosts {
		g := &ghosts[i]
		if l.touches(g, w.pacman) {
			l.meet(w, i)
		}
		g.Wait -= int16(period)
		due = min(due, g.Wait)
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
		if g := &w.ghosts[i]; g.Status == Roaming || g.Status == Waiting {
			g.Scared = uint16(l.pace.Fright)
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
