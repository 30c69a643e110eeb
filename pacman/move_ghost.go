package pacman

import "github.com/pacrl/pacrl/mazes"

// reversalDelay lets a ghost finish the move it has chosen before it goes back.
const reversalDelay = 2

// moveGhost makes a legal move of ghost i, and reports whether it killed Pac-Man.
func (l *level) moveGhost(w *World, i int, move mazes.Move) (killed bool) {
	g := &w.ghosts[i]
	period := l.periods[i]
	if !l.steadyGhosts {
		period = l.ghostPeriod(w, g, i) + l.cornerDelay(g, move)
	}
	g.Wait += int16(period)

	switch {
	case g.ordinary() && move != mazes.Stop:
		g.Cell, g.Heading = l.tiles[g.Cell].next[move], move
	case g.Status == Absent:
		*g = AbsentGhost()
		return false
	case g.Status == Returning:
		l.moveEyes(g, move)
		return false
	default:
		l.walk(g, move)
	}

	if remember := l.minds[i].Remember; remember != nil && !g.Between {
		g.Memory = remember(l.view(w, i, l.ghostMoves(g, i)))
	}
	if l.touches(g, w.pacman) && l.meet(w, i) {
		l.conclude(w)
		return true
	}
	return false
}

// walk moves a ghost that may be scared, between cells or about to reverse.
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
		if g.Scared--; g.Scared == 0 && g.Between {
			l.snap(g)
		}
	}
}

// snap ends a half step on the cell to the east or north, whatever the heading.
func (l *level) snap(g *GhostState) {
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

// turnGhostsRound makes each ghost that is out and about reverse after its next move.
func (l *level) turnGhostsRound(w *World) {
	for i := range l.ghostCount {
		if g := &w.ghosts[i]; g.Status == Roaming && g.Reversing == 0 && !l.tiles[g.Cell].inHouse {
			g.Reversing = reversalDelay
		}
	}
}
