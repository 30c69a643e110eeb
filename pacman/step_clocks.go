package pacman

import (
	"math/bits"
	"slices"

	"github.com/pacrl/pacrl/mazes"
)

// clocks are a world's timers and counters. They follow from what Pac-Man has
// done, so they are public. They all advance with his moves: one that runs out
// between two of them ends right after the first. In lockstep they count
// beats instead, but for powerTicks.
type clocks struct {
	powerTicks int32 // left of the fright
	phaseTicks int32 // left of the schedule's phase
	fruitTicks int32 // left of the fruit
	idleTicks  int32 // since Pac-Man last ate, while a ghost waits; in lockstep, the beats until a penalty
	phase      uint8
	chain      uint8 // the next eaten ghost's index in Scores.Ghosts

	extraLifeGiven bool
	speedUps       uint8 // of this level, in lockstep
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
		if g := &w.ghosts[i]; g.Scared > 0 {
			l.setScared(g, uint16(w.powerTicks))
		}
	}
	if w.powerTicks == 0 {
		w.chain = 0
	}
}

func (l *level) nextPhase(w *World) {
	l.reverseGhosts(w)
	for w.phaseTicks <= 0 {
		if w.phase++; int(w.phase) == len(l.pace.Schedule) {
			w.phaseTicks = 0
			return
		}
		w.phaseTicks += int32(l.pace.Schedule[w.phase])
	}
}

func (l *level) runFruit(w *World, ticks int32) {
	eaten := len(l.itemCells) - w.itemsLeft()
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
	if at := l.rules.Scores.ExtraLifeAt; w.score >= at && at > 0 && !w.extraLifeGiven {
		w.lives++
		w.extraLifeGiven = true
	}
}

// house has the arcade's dot counters, which free the waiting ghosts under a
// pace that has a Release. Each ghost has a personal counter, which counts the
// items eaten while it is the first one waiting. After a death, one global
// counter takes over.
type house struct {
	// waiting has bit i set while ghost i has not been freed in this life.
	waiting uint16
	// pastLimit is how many ghosts have reached their personal limit on this level,
	// and personalCount is the next one's counter. Both outlast a death.
	pastLimit     uint8
	personalCount uint8
	// usesGlobal means that globalCount, the items since the last death, decides instead.
	usesGlobal  bool
	globalCount uint8
	// afterDeath lasts from a death until no ghost is waiting.
	afterDeath bool
}

// startGlobalCounter switches to the global counter.
func (l *level) startGlobalCounter(w *World) {
	if len(l.pace.Release) > 0 {
		w.usesGlobal, w.globalCount = len(l.rules.House.ReleaseAfterDeath) > 0, 0
		w.afterDeath = true
	}
}

// holdGhosts makes every ghost wait whose limit is not already reached.
func (l *level) holdGhosts(w *World) {
	if len(l.pace.Release) == 0 {
		return
	}
	w.waiting = uint16(1<<l.ghostCount - 1)
	l.releaseDue(w)
}

// runHouse counts one of Pac-Man's moves towards the first waiting ghost.
func (l *level) runHouse(w *World, ticks int32) {
	if w.events.Ate == mazes.Empty {
		if idle := int32(l.pace.ReleaseIdle); idle > 0 {
			if w.idleTicks += ticks; w.idleTicks >= idle {
				w.release()
				l.releaseDue(w)
			}
		}
		return
	}
	w.idleTicks = 0
	if w.usesGlobal {
		w.globalCount++
	} else {
		w.personalCount++
	}
	l.releaseDue(w)
}

// releaseDue frees waiting ghosts, in order, for as long as their limits are reached.
func (l *level) releaseDue(w *World) {
	for w.waiting != 0 && l.reachedLimit(w, bits.TrailingZeros16(w.waiting)) {
		w.release()
	}
	w.afterDeath = w.afterDeath && w.waiting != 0
}

// reachedLimit reports whether ghost i, the first one waiting, has reached its limit.
func (l *level) reachedLimit(w *World, i int) bool {
	if limits := l.rules.House.ReleaseAfterDeath; w.usesGlobal {
		last := len(limits) - 1
		if int(w.globalCount) < limits[min(i, last)] {
			return false
		}
		if i < last {
			return true
		}
		w.usesGlobal, w.globalCount = false, 0
	}
	if i < int(w.pastLimit) {
		return true
	}
	if i > int(w.pastLimit) {
		w.pastLimit, w.personalCount = uint8(i), 0 // the ghosts before it left early
	}
	if int(w.personalCount) < l.pace.Release[min(i, len(l.pace.Release)-1)] {
		return false
	}
	w.pastLimit, w.personalCount = uint8(i+1), 0
	return true
}

// release frees the first waiting ghost.
func (w *World) release() {
	if g := &w.ghosts[bits.TrailingZeros16(w.waiting)]; g.Status == Waiting {
		g.Status, g.Wait = Roaming, 0
	}
	w.waiting &= w.waiting - 1
	w.idleTicks = 0
}
