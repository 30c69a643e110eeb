package pacman

import (
	"cmp"

	"github.com/pacrl/pacrl/mazes"
)

// reversalDelay lets a ghost finish the move it has chosen before it goes back.
const reversalDelay = 2

// moveGhost makes a legal move of ghost i. The caller must then call afterGhostMove.
func (l *level) moveGhost(w *World, i int, move mazes.Move) {
	g := &w.ghosts[i]
	if g.Status == Waiting || g.Status == Absent {
		g.Wait = maxWait
		return
	}
	g.Wait += int16(l.ghostPeriod(w, g, i) + l.cornerDelay(g, move))
	if g.Status == Returning {
		l.moveEyes(g, move)
	} else {
		l.walk(g, move)
	}
}

// afterGhostMove updates ghost i's memory and tests for contact. It reports
// whether the ghost killed Pac-Man.
func (l *level) afterGhostMove(w *World, g *GhostState, i int) (killed bool) {
	l.updateMemory(w, g, i)
	if l.touches(g, w.pacman) && l.resolveContact(w, i) {
		l.endLifeOrLevel(w)
		return true
	}
	return false
}

func (l *level) updateMemory(w *World, g *GhostState, i int) {
	switch p := &l.policies[i]; {
	case g.Status != Roaming || g.Between:
	case p.ChoosesOnArrival:
		g.Memory = 0
		if legal := p.legal.at(l.tiles[g.Cell].unscaredExits, g.Heading); g.Scared == 0 && g.Reversing != 1 && isChoice(legal) {
			if plan := l.choose(w, g, i, legal); !plan.Has(mazes.Stop) {
				g.Memory = int32(plan)
			}
		}
	case p.Remember != nil:
		var view View
		l.fillView(&view, w, g, i, l.ghostMoves(g, i))
		g.Memory = p.Remember(view)
	}
}

// walk takes a whole or half step, and counts it against the ghost's timers.
func (l *level) walk(g *GhostState, move mazes.Move) {
	if g.Reversing > 0 && !g.Between {
		g.Reversing--
	}
	if move != mazes.Stop {
		g.Heading = move
		g.Between = !g.Between && g.Scared > 0 && l.rules.Fright.HalfSteps
		if !g.Between {
			g.Cell = l.tiles[g.Cell].next[move]
		}
	}
	if g.Scared > 0 && l.rules.Fright.Unit == GhostMoves {
		l.setScared(g, g.Scared-1)
	}
}

// setScared sets a ghost's timer. A fright that ends on a half step puts the
// ghost in the cell to the east or north, whatever its heading.
func (l *level) setScared(g *GhostState, left uint16) {
	if g.Scared = left; left > 0 || !g.Between {
		return
	}
	if g.Heading == mazes.East || g.Heading == mazes.North {
		g.Cell = l.tiles[g.Cell].next[g.Heading]
	}
	g.Between = false
}

func (l *level) moveEyes(g *GhostState, move mazes.Move) {
	g.Cell, g.Heading = l.maze.Neighbour(g.Cell, move), move
	if g.Cell == l.maze.Home() {
		l.revive(g, g.Cell)
	}
}

// reverseGhosts makes each roaming ghost outside the house reverse after its next move.
func (l *level) reverseGhosts(w *World) {
	if l.lockstep {
		l.reverseInLockstep(w)
		return
	}
	for i := range l.ghostCount {
		if g := &w.ghosts[i]; g.Status == Roaming && g.Reversing == 0 && !l.maze.InHouse(g.Cell) {
			g.Reversing = reversalDelay
		}
	}
}

// ghostPeriod returns the ticks that a move from the ghost's cell takes.
func (l *level) ghostPeriod(w *World, g *GhostState, i int) int {
	switch {
	case g.Status == Returning:
		return cmp.Or(l.pace.Eyes, l.periods[i])
	case l.pace.Tunnel > 0 && g.Status != Absent && l.tiles[g.Cell].inTunnel:
		return l.pace.Tunnel
	case g.Scared > 0:
		return cmp.Or(l.pace.Scared, l.periods[i])
	}
	if period := l.hurriedPeriod(w, i); period > 0 {
		return period
	}
	return l.periods[i]
}

// hurriedPeriod returns ghost i's period on an emptying board, or 0 if no stage of Hurry applies.
func (l *level) hurriedPeriod(w *World, i int) (period int) {
	if l.rules.Ghosts.Elroy && (i > 0 || w.afterDeath) {
		return 0
	}
	for _, stage := range l.pace.Hurry {
		if w.itemsLeft() <= stage.ItemsLeft {
			period = stage.Period
		}
	}
	return period
}

func (l *level) cornerDelay(g *GhostState, move mazes.Move) int {
	if l.rules.Ghosts.CornerDelay > 0 && move != mazes.Stop && (move == g.Heading.Left() || move == g.Heading.Right()) {
		return l.rules.Ghosts.CornerDelay
	}
	return 0
}
