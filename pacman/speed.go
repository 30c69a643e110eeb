package pacman

import (
	"cmp"

	"github.com/pacrl/pacrl/mazes"
)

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

// hurriedPeriod returns ghost i's period on an emptying board, or 0 if it is in no hurry.
func (l *level) hurriedPeriod(w *World, i int) (period int) {
	if l.rules.Ghosts.Elroy && (i > 0 || w.regrouping) {
		return 0
	}
	for _, stage := range l.pace.Hurry {
		if int(w.pelletsLeft+w.powerLeft) <= stage.ItemsLeft {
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
