package pacbot

import (
	"math"
	"slices"

	"github.com/pacrl/pacrl/internal/pacbotframe"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
)

// change is how a frame differs from the one before.
type change struct {
	beats int
	// moved is how many cells Pac-Man has gone, at least.
	moved int
	ate   mazes.Item
	// restarted means that a life or a level has ended.
	died, cleared, restarted bool
	// reversed means that a power pellet or the end of a phase has turned the ghosts round.
	reversed bool
}

func (t *Tracker) compare(f *Frame) (c change) {
	before, lockstep := &t.frame, &t.rules.Lockstep
	c.died, c.cleared = f.Lives < before.Lives, f.Level > before.Level
	c.restarted = c.died || c.cleared
	// The count towards the penalty falls by one on every beat.
	if c.beats = before.PenaltyIn - f.PenaltyIn; c.cleared {
		c.beats = lockstep.PenaltyAfter - f.PenaltyIn
	} else if c.beats < 0 {
		c.beats += lockstep.PenaltyEvery
	}
	if from, to := t.cell(before.Pacman), t.cell(f.Pacman); from != mazes.NoCell && to != mazes.NoCell && !c.restarted {
		c.moved = min(t.maze.Distance(from, to), t.maze.Cells())
	}

	left := f.pelletsLeft()
	if c.cleared || left < before.pelletsLeft() {
		c.ate = mazes.Pellet
	}
	for _, cell := range t.maze.PowerPellets() {
		if at := t.maze.Point(cell); before.hasPellet(at) && (c.cleared || !f.hasPellet(at)) {
			c.ate = mazes.PowerPellet
		}
	}
	// The speed-ups at the last pellets and a restart also change the phase, but turn nobody round.
	setAnew := c.ate != mazes.Empty && slices.Contains(lockstep.AngerAt, left) || c.restarted && left > slices.Max(lockstep.AngerAt)
	c.reversed = c.ate == mazes.PowerPellet && !c.restarted || f.Chasing != before.Chasing && before.PhaseLeft < c.beats && !setAnew
	return c
}

// cell returns NoCell for an actor that is absent or in a wall.
func (t *Tracker) cell(p Place) mazes.Cell {
	if p.Absent {
		return mazes.NoCell
	}
	return t.maze.At(p.At)
}

// countSteps counts the steps that have begun since the last frame, and sets when the next is due.
// A frame shows the moves up to the tick before its own.
func (t *Tracker) countSteps(f *Frame, c change) {
	steps, last := c.moved, f.Tick-1
	switch {
	case t.frame.Pacman.Absent:
	case c.moved > 0 && (t.due-1 > last || t.due < t.frame.Tick):
		t.due = last + t.ticksPerMove // the move came early or late, so the next is timed from it
	case c.moved > 0:
		t.due += c.moved * t.ticksPerMove
		t.due = min(max(t.due, f.Tick), f.Tick+t.ticksPerMove)
	case last >= t.due:
		steps = (last-t.due)/t.ticksPerMove + 1
		t.due += steps * t.ticksPerMove
	}
	if t.frame.Pacman.Absent || c.restarted {
		t.due = f.Tick
	}
	if steps > 0 {
		t.steps, t.events = t.steps+steps, pacman.Events{}
	}
}

// noteEvents adds what has happened since the last frame to the step's events.
func (t *Tracker) noteEvents(f *Frame, c change) {
	before, e := &t.frame, &t.events
	if c.ate != mazes.Empty {
		e.Ate = c.ate
	}
	e.Cleared = e.Cleared || c.cleared
	if c.died && t.onBoard {
		e.Died = true
		e.DeathCell, e.Killer = t.findDeath()
	}
	if c.restarted {
		return
	}
	onFruit := c.moved > 0 && t.cell(f.Pacman) == t.maze.FruitCell()
	e.AteFruit = e.AteFruit || before.FruitLeft > 0 && f.FruitLeft == 0 && (onFruit || before.FruitLeft > c.beats)
	for i, g := range f.Ghosts {
		// The next beat brings an eaten ghost back, so no frame may show it as eaten.
		was := before.Ghosts[i]
		if !was.Eaten && (g.Eaten || g.Spawning && !was.Spawning || g.Fright == 0 && was.Fright > c.beats) {
			e.GhostsEaten |= 1 << i
		}
	}
}

// findDeath returns where Pac-Man died and who caught him, which no frame shows. It tries his
// moves on the last board. If none is fatal, frames were lost, and the nearest ghost is blamed.
func (t *Tracker) findDeath() (cell mazes.Cell, killer uint8) {
	for _, move := range []mazes.Move{mazes.Stop, mazes.North, mazes.East, mazes.South, mazes.West} {
		w := t.world
		if pacbotframe.Tick(t.byTick, &w, move); w.Events().Died {
			return w.Events().DeathCell, w.Events().Killer
		}
	}
	cell, nearest := t.world.Pacman(), math.MaxInt
	for i := range t.world.Ghosts() {
		if g := t.world.Ghost(i); g.Status == pacman.Roaming && t.maze.Distance(g.Cell, cell) < nearest {
			killer, nearest = uint8(i), t.maze.Distance(g.Cell, cell)
		}
	}
	return cell, killer
}
