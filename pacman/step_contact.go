package pacman

import "github.com/pacrl/pacrl/mazes"

// touches reports whether the ghost is in the cell, or half a step from it.
func (l *level) touches(g *GhostState, cell mazes.Cell) bool {
	return g.Cell == cell || g.Between && l.tiles[g.Cell].next[g.Heading] == cell
}

// resolveContact resolves a contact between Pac-Man and ghost i, and reports whether it killed him.
func (l *level) resolveContact(w *World, i int) (killed bool) {
	switch g := &w.ghosts[i]; {
	case g.Scared > 0:
		l.eatGhost(w, i)
	case !g.Dangerous(), w.events.Cleared && l.rules.Board.LastPelletSaves:
	default:
		w.score += l.rules.Scores.Death
		if !w.events.Died {
			w.events.Died, w.events.Killer, w.events.DeathCell = true, uint8(i), w.pacman
		}
		return true
	}
	return false
}

func (l *level) scoreGhost(w *World, i int) {
	if values := l.rules.Scores.Ghosts; len(values) > 0 {
		w.score += values[w.chain]
		w.chain = min(w.chain+1, uint8(len(values)-1))
		l.awardExtraLife(w)
	}
	w.events.GhostsEaten |= 1 << i
}

func (l *level) eatGhost(w *World, i int) {
	l.scoreGhost(w, i)
	g := &w.ghosts[i]
	switch respawn, home := l.rules.House.Respawn, l.maze.Home(); {
	case respawn == AtStart || home == mazes.NoCell:
		l.revive(g, l.starts[i])
	case respawn == InHouse || l.tiles[g.Cell].homeward == mazes.Stop:
		l.revive(g, home)
	default:
		*g = GhostState{Cell: g.Cell, Heading: g.Heading, Wait: g.Wait, Status: Returning}
	}
}

// revive makes an eaten ghost dangerous again. Unless the rules have a
// RespawnDelay, it moves when it would have.
func (l *level) revive(g *GhostState, cell mazes.Cell) {
	wait := g.Wait
	if delay := l.rules.House.RespawnDelay; delay > 0 || g.Status == Waiting {
		wait = int16(delay)
	}
	*g = GhostState{Cell: cell, Heading: mazes.Stop, Wait: wait}
}

// startLevel fills the board and puts everyone in place.
func (l *level) startLevel(w *World) {
	w.level, w.items = l, l.allItems
	w.pelletsLeft, w.powerLeft = 0, 0
	for _, cell := range l.itemCells {
		w.addToCount(l.tiles[cell].item, 1)
	}
	w.clocks = clocks{extraLifeGiven: w.extraLifeGiven}
	if l.lockstep {
		w.idleTicks = int32(l.rules.Lockstep.PenaltyAfter)
		l.startPhase(w, 0)
	}
	l.placeActors(w)
}

// placeActors starts a life: everyone is at their start, and due now.
func (l *level) placeActors(w *World) {
	if l.lockstep {
		l.lineUp(w)
		return
	}
	w.pacman, w.heading = l.maze.PacmanStart(), l.startHeading()
	l.restartClocks(w)
	l.holdGhosts(w)
	for i := range l.ghostCount {
		w.ghosts[i] = w.GhostAtStart(i)
	}
}

func (l *level) startHeading() mazes.Move {
	if l.rules.Board.StartWest {
		return mazes.West
	}
	return mazes.Stop
}

// GhostAtStart returns ghost i as it is when a life or a level has just begun,
// which everyone knows without seeing it.
func (w *World) GhostAtStart(i int) GhostState {
	l := w.mustLevel()
	if uint(i) >= uint(l.ghostCount) {
		return AbsentGhost()
	}
	if l.lockstep {
		return l.lockstepStart(*w, i)
	}
	g := GhostState{Cell: l.starts[i], Heading: l.startHeading()}
	if w.waiting>>i&1 != 0 {
		g.Status, g.Wait = Waiting, maxWait
	} else if len(l.pace.Release) == 0 {
		g.Wait = int16(i * l.rules.House.ReleaseEvery)
	}
	return g
}

func (l *level) cleared(w *World) bool {
	return w.pelletsLeft == 0 && (w.powerLeft == 0 || !l.rules.Board.PowerPelletsCount)
}

// endLifeOrLevel is called after a move that killed Pac-Man or cleared the board.
func (l *level) endLifeOrLevel(w *World) {
	l.awardExtraLife(w)
	if w.events.Died {
		w.lives--
	}
	switch {
	case w.lives == 0:
		w.outcome, w.events.Cleared = Lost, false
	case !w.events.Cleared:
		l.startGlobalCounter(w)
		l.placeActors(w)
	case l.next != nil:
		w.score += l.rules.Scores.Clear
		l.next.startLevel(w)
	default:
		w.score += l.rules.Scores.Clear
		w.outcome = Won
	}
}
