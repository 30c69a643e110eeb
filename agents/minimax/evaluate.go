package minimax

import (
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
)

// Evaluation says what a world is worth to Pac-Man. It is asked about finished
// games too, and must neither change nor keep the world.
type Evaluation func(w *pacman.World) float64

// Score values a world at its score.
func Score(w *pacman.World) float64 { return float64(w.Score()) }

// The heuristic's weights, in pellets.
const (
	lifeWorth   = 500
	trapPenalty = 100
	// roomWanted is how many cells he must reach before the ghosts to count as free.
	roomWanted = 12
	// halfWay is the distance at which the next pellet has half its pull.
	halfWay = 8
)

// NewHeuristic returns the default evaluation: the score, plus terms for lives,
// for progress, for the way to the next pellet, for scared ghosts within reach
// and for being hemmed in. It is not safe for concurrent use.
//
// The pull of a pellet or a scared ghost grows with every step towards it, yet
// stays below what eating it brings. So waiting never looks as good as going
// on, and Pac-Man does not dither.
func NewHeuristic(model pacman.Model) Evaluation {
	rules := model.Rules()
	h := &heuristic{
		pellet:    float64(max(rules.Scores.Pellet, -rules.Scores.Pellet, 1)),
		eatsPower: rules.Board.PowerPelletsCount,
		eaten:     make([]int, model.Levels()),
	}
	if len(rules.Scores.Ghosts) > 0 {
		h.ghost = float64(max(rules.Scores.Ghosts[0], 0))
	}
	items, cells := 0, 0
	for level := range h.eaten {
		maze := model.Maze(level)
		items += len(maze.Pellets()) + len(maze.PowerPellets())
		h.eaten[level], cells = items, max(cells, maze.Cells())
	}
	h.seen = make([]bool, cells)
	return h.evaluate
}

type heuristic struct {
	pellet, ghost float64 // in points
	eatsPower     bool
	eaten         []int // items up to the end of each level

	seen  []bool
	queue []stop
}

// stop is a cell that a breadth-first search has reached.
type stop struct {
	cell  mazes.Cell
	steps int
}

func (h *heuristic) evaluate(w *pacman.World) float64 {
	left := w.PelletsLeft()
	if h.eatsPower {
		left += w.PowerPelletsLeft()
	}
	// Progress counts on top of the score, in case the rules pay nothing for it.
	pellets := float64(lifeWorth*w.Lives() + h.eaten[w.Level()] - left)
	points := float64(w.Score())
	switch hurry := float64(float64(w.Steps()) / 1024); w.Outcome() {
	case pacman.Won:
		pellets += 1 - hurry
	case pacman.Lost:
		pellets += hurry
	default:
		pellets += halfWay/float64(halfWay+h.stepsToFood(w)) - hurry - h.trap(w)
		points += h.prey(w)
	}
	return points + float64(h.pellet*pellets)
}

func (h *heuristic) stepsToFood(w *pacman.World) (steps int) {
	h.spread(w, func(at stop) verdict {
		steps = at.steps
		if item := w.Item(at.cell); item == mazes.Pellet || item == mazes.PowerPellet && h.eatsPower {
			return finish
		}
		return enter
	})
	return steps
}

// prey credits each scared ghost with part of its worth: more the nearer it is,
// and nothing if the fright will end before he can get there.
func (h *heuristic) prey(w *pacman.World) (points float64) {
	const share = 0.75
	for i := range w.Ghosts() {
		if g := w.Ghost(i); g.Scared > 0 {
			time, distance := w.PowerSteps(), w.Maze().Distance(w.Pacman(), g.Cell)
			if distance < time {
				points += float64(share*h.ghost) * float64(time-distance) / float64(time)
			}
		}
	}
	return points
}

// trap returns a penalty, in pellets, that grows as the ghosts leave him less room.
func (h *heuristic) trap(w *pacman.World) float64 {
	type hunter struct {
		cell         mazes.Cell
		wait, period int
	}
	var buffer [mazes.MaxGhosts]hunter
	hunters, maze, period := buffer[:0], w.Maze(), w.PacmanPeriod()
	for i := range w.Ghosts() {
		if g := w.Ghost(i); g.Dangerous() && g.Status == pacman.Roaming && maze.Distance(g.Cell, w.Pacman()) <= roomWanted {
			hunters = append(hunters, hunter{g.Cell, int(g.Wait), w.GhostPeriod(i)})
		}
	}
	if len(hunters) < 2 {
		return 0 // one ghost can only corner him in a dead end, and the search sees that
	}
	room := 0
	h.spread(w, func(at stop) verdict {
		for _, g := range hunters {
			if arrival := g.wait + (maze.Distance(g.cell, at.cell)-1)*g.period; arrival < at.steps*period {
				return avoid
			}
		}
		if room++; room == roomWanted {
			return finish
		}
		return enter
	})
	return float64(trapPenalty*(roomWanted-room)) / roomWanted
}

// verdict says what a breadth-first search should do at a cell.
type verdict uint8

const (
	enter verdict = iota
	avoid
	finish
)

// spread visits cells in the order of their distance from Pac-Man.
func (h *heuristic) spread(w *pacman.World, visit func(stop) verdict) {
	maze := w.Maze()
	h.queue = append(h.queue[:0], stop{cell: w.Pacman()})
	h.seen[w.Pacman()] = true
	for i, v := 0, enter; i < len(h.queue) && v != finish; i++ {
		at := h.queue[i]
		if v = visit(at); v != enter {
			continue
		}
		for move := range mazes.Stop {
			if next := maze.Next(at.cell, move); next != mazes.NoCell && !h.seen[next] {
				h.seen[next] = true
				h.queue = append(h.queue, stop{next, at.steps + 1})
			}
		}
	}
	for _, at := range h.queue {
		h.seen[at.cell] = false
	}
}
