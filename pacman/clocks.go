package pacman

import (
	"slices"

	"github.com/pacrl/pacrl/mazes"
)

// clocks are a world's timers and counters. They follow from what Pac-Man has
// done, so they are public. They all advance with his moves: one that runs out
// between two of them ends right after the first.
type clocks struct {
	powerTicks int32 // left of the fright
	phaseTicks int32 // left of the schedule's phase
	fruitTicks int32 // left of the fruit
	idleTicks  int32 // since Pac-Man last ate, while a ghost waits
	phase      uint8
	chain      uint8 // index of the next eaten ghost's score

	extraLifeGiven bool
	house
}

func (l *level) restartClocks(w *World) {
	w.powerTicks, w.fruitTicks, w.idleTicks, w.chain = 0, 0, 0, 0
	w.phase, w.phaseTicks = 0, 0
	if len(l.pace.Schedule) > 0 {
		w.phaseTicks = int32(l.pace.Schedule[0])
	}
}

// runClocks lets the ticks of one of Pac-Man's moves pass.
func (l *level) runClocks(w *World, ticks int) {
	if w.powerTicks > 0 {
		l.runFright(w, int32(ticks))
	} else if w.phaseTicks > 0 {
		if w.phaseTicks -= int32(ticks); w.phaseTicks <= 0 {
			l.nextPhase(w)
		}
	}
	if w.fruitTicks > 0 || w.events.Ate != mazes.Empty {
		l.runFruit(w, int32(ticks))
	}
	if w.waiting != 0 {
		l.runHouse(w, int32(ticks))
	}
	l.awardExtraLife(w)
}

func (l *level) runFright(w *World, ticks int32) {
	w.powerTicks = max(w.powerTicks-ticks, 0)
	if l.rules.Fright.Unit != Ticks {
		return
	}
	for i := range l.ghostCount {
		if g := w.ghosts.at(i); g.Scared > 0 {
			l.setScared(g, uint16(w.powerTicks))
		}
	}
	if w.powerTicks == 0 {
		w.chain = 0
	}
}

func (l *level) nextPhase(w *World) {
	l.turnGhostsRound(w)
	for w.phaseTicks <= 0 {
		if w.phase++; int(w.phase) == len(l.pace.Schedule) {
			w.phaseTicks = 0
			return
		}
		w.phaseTicks += int32(l.pace.Schedule[w.phase])
	}
}

func (l *level) runFruit(w *World, ticks int32) {
	eaten := len(l.itemCells) - int(w.pelletsLeft+w.powerLeft)
	if w.events.Ate != mazes.Empty && slices.Contains(l.rules.Board.FruitAfter, eaten) {
		w.fruitTicks = int32(l.rules.Board.FruitLasts)
	}
	if w.fruitTicks > 0 && w.pacman == l.maze.FruitCell() {
		w.score += l.pace.Fruit
		w.events.AteFruit, w.fruitTicks = true, 0
	}
	w.fruitTicks = max(w.fruitTicks-ticks, 0)
}

func (l *level) awardExtraLife(w *World) {
	if at := l.rules.Scores.ExtraLifeAt; at > 0 && w.score >= at && !w.extraLifeGiven {
		w.lives++
		w.extraLifeGiven = true
	}
}
