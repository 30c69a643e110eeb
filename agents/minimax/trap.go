package minimax

import (
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
)

// Pac-Man is free if he can run, ahead of the ghosts, to a junction at least
// nearestExit steps off, or for escapeSteps. Asking for more makes him loiter.
const (
	nearestExit = 2
	escapeSteps = 16
)

// hunter is a ghost that could cut Pac-Man off. Times are in ticks from his next move.
type hunter struct {
	cell         mazes.Cell
	away         int // steps from him
	wait, period int
	harmless     int // until its fright ends
}

// canKill reports whether it can kill, that many steps off, before the time.
func (g *hunter) canKill(steps, until int) bool {
	return g.harmless < until && g.wait+(steps-1)*g.period < until
}

// trapped is 0 if Pac-Man is free whatever the ghosts do, and otherwise from a
// half to 1: more the sooner they can have him. It finds the pincers that
// close beyond the depth of the search.
func (h *heuristic) trapped(w *pacman.World) float64 {
	maze, time := w.Maze(), escapeSteps*w.PacmanPeriod()
	h.hunters = h.hunters[:0]
	for i := range w.Ghosts() {
		g, period := w.Ghost(i), w.GhostPeriod(i)
		reach, harmless := escapeSteps+time/period, 0
		if g.Scared > 0 {
			harmless = w.Power()
		}
		if g.Status != pacman.Roaming || harmless >= time {
			continue
		}
		if away := distanceWithin(maze, g.Cell, w.Pacman(), reach); away <= reach {
			h.hunters = append(h.hunters, hunter{g.Cell, away, int(g.Wait), period, harmless})
		}
	}
	if len(h.hunters) == 0 {
		return 0
	}
	h.visit(w.Pacman())
	steps := h.run(w, w.Pacman(), 0)
	h.forget()
	if steps == escapeSteps {
		return 0
	}
	return 1 - float64(steps)/float64(2*escapeSteps)
}

// run searches depth first for the longest safe run that goes on from a cell
// reached in so many steps. A run to freedom counts as escapeSteps.
func (h *heuristic) run(w *pacman.World, cell mazes.Cell, steps int) (longest int) {
	maze := w.Maze()
	atExit := steps >= nearestExit && maze.Exits(cell).Len() > 2
	if steps == escapeSteps || atExit || h.frightens && w.Item(cell) == mazes.PowerPellet {
		return escapeSteps
	}
	longest = steps
	for move := range maze.Exits(cell).All() {
		if next := maze.Next(cell, move); !h.seen[next] && h.isSafe(w, next, steps+1) {
			h.visit(next)
			if longest = max(longest, h.run(w, next, steps+1)); longest == escapeSteps {
				break
			}
		}
	}
	return longest
}

// isSafe reports whether he can reach the cell in so many steps and move on before any hunter has him.
func (h *heuristic) isSafe(w *pacman.World, cell mazes.Cell, steps int) bool {
	until := steps * w.PacmanPeriod()
	for i := range h.hunters {
		// The first test, a bound, spares most of the look-ups.
		if g := &h.hunters[i]; g.canKill(g.away-steps, until) && g.canKill(w.Maze().Distance(g.cell, cell), until) {
			return false
		}
	}
	return true
}

func (h *heuristic) visit(cell mazes.Cell) {
	h.seen[cell], h.visited = true, append(h.visited, cell)
}

func (h *heuristic) forget() {
	for _, cell := range h.visited {
		h.seen[cell] = false
	}
	h.visited = h.visited[:0]
}
