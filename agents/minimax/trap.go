package minimax

import (
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
)

// Pac-Man is free if he can run, ahead of the ghosts, to a junction at least
// nearestExit steps off, or for escapeSteps. Larger values make him loiter.
const (
	nearestExit = 2
	escapeSteps = 16
)

// pursuer is a ghost that could cut Pac-Man off. Times are in ticks from Pac-Man's next move.
type pursuer struct {
	cell         mazes.Cell
	distance     int // steps from Pac-Man
	wait, period int
	frightLeft   int // until its fright ends
}

// canKill reports whether the ghost can kill in a cell that many steps from it, before the tick until.
func (g *pursuer) canKill(steps, until int) bool {
	return g.frightLeft < until && g.wait+(steps-1)*g.period < until
}

// trapDanger is 0 if Pac-Man is free whatever the ghosts do. Otherwise it is 1 - n /
// (2 escapeSteps) for a longest safe run of n steps. It counters the horizon effect:
// pincers that close beyond the depth of the search.
func (h *heuristic) trapDanger(w *pacman.World) float64 {
	maze, time := w.Maze(), escapeSteps*w.PacmanPeriod()
	h.pursuers = h.pursuers[:0]
	for i := range w.Ghosts() {
		g, period := w.Ghost(i), w.GhostPeriod(i)
		reach, frightLeft := escapeSteps+time/period, 0
		if g.Scared > 0 {
			frightLeft = w.Power()
		}
		if g.Status != pacman.Roaming || frightLeft >= time {
			continue
		}
		if distance := distanceWithin(maze, g.Cell, w.Pacman(), reach); distance <= reach {
			h.pursuers = append(h.pursuers, pursuer{g.Cell, distance, int(g.Wait), period, frightLeft})
		}
	}
	if len(h.pursuers) == 0 {
		return 0
	}
	h.visit(w.Pacman())
	steps := h.longestEscape(w, w.Pacman(), 0)
	h.clearVisited()
	if steps == escapeSteps {
		return 0
	}
	return 1 - float64(steps)/float64(2*escapeSteps)
}

// longestEscape searches depth first for the longest safe run that goes on from a cell
// reached after the given steps. A run that escapes counts as escapeSteps.
func (h *heuristic) longestEscape(w *pacman.World, cell mazes.Cell, steps int) (longest int) {
	maze := w.Maze()
	atExit := steps >= nearestExit && maze.Exits(cell).Len() > 2
	if steps == escapeSteps || atExit || h.frightens[w.Level()] && w.Item(cell) == mazes.PowerPellet {
		return escapeSteps
	}
	longest = steps
	for move := range maze.Exits(cell).All() {
		if next := maze.Next(cell, move); !h.seen[next] && h.isSafe(w, next, steps+1) {
			h.visit(next)
			if longest = max(longest, h.longestEscape(w, next, steps+1)); longest == escapeSteps {
				break
			}
		}
	}
	return longest
}

// isSafe reports whether Pac-Man can reach the cell in the given steps and move on before any pursuer has him.
func (h *heuristic) isSafe(w *pacman.World, cell mazes.Cell, steps int) bool {
	until := steps * w.PacmanPeriod()
	for i := range h.pursuers {
		// The first test, a bound, spares most of the look-ups.
		if g := &h.pursuers[i]; g.canKill(g.distance-steps, until) && g.canKill(w.Maze().Distance(g.cell, cell), until) {
			return false
		}
	}
	return true
}

func (h *heuristic) visit(cell mazes.Cell) {
	h.seen[cell], h.visited = true, append(h.visited, cell)
}

func (h *heuristic) clearVisited() {
	for _, cell := range h.visited {
		h.seen[cell] = false
	}
	h.visited = h.visited[:0]
}
