package pacman

import "github.com/pacrl/pacrl/mazes"

// touches reports whether the ghost is in the cell, or half a step from it.
func (l *level) touches(g *GhostState, cell mazes.Cell) bool {
	return g.Cell == cell || g.Between && l.tiles[g.Cell].next[g.Heading] == cell
}

// meet settles a contact between Pac-Man and ghost i, and reports whether it killed him.
func (l *level) meet(w *World, i int) (killed bool) {
	switch g := w.ghosts.at(i); {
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

func (l *level) eatGhost(w *World, i int) {
	if values := l.rules.Scores.Ghosts; len(values) > 0 {
		w.score += values[w.chain]
		w.chain = min(w.chain+1, uint8(len(values)-1))
		l.awardExtraLife(w)
	}
	w.events.GhostsEaten |= 1 << i

	g := w.ghosts.at(i)
	switch respawn, home := l.rules.House.Respawn, l.maze.Home(); {
	case respawn == AtStart || home == mazes.NoCell:
		l.revive(g, l.starts[i])
	case respawn == InHouse || l.tiles[g.Cell].homeward == mazes.Stop:
		l.revive(g, home)
	default:
		*g = GhostState{Cell: g.Cell, Heading: g.Heading, Wait: g.Wait, Status: Returning}
	}
}

// revive makes an eaten ghost dangerous again. Unless the rules make it rest,
// it keeps its turn.
func (l *level) revive(g *GhostState, cell mazes.Cell) {
	wait := g.Wait
	if delay := l.rules.House.RespawnDelay; delay > 0 || g.Status == Waiting {
		wait = int16(delay)
	}
	*g = GhostState{Cell: cell, Heading: mazes.Stop, Wait: wait}
}
