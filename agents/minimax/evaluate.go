package minimax

import (
	"github.com/pacrl/pacrl/internal/bfs"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
)

// The heuristic's weights, in pellets.
const (
	lifeWorth   = 500
	trapPenalty = 40
)

const (
	// The nearest pellet at distance d is worth halfValueDistance / (halfValueDistance + d).
	halfValueDistance = 8
	// Up to fewItems, looking up each distance is faster than a search for the nearest.
	fewItems = 40
)

// NewHeuristic returns the default evaluation: the score, plus terms for lives,
// for progress, for the way to the next pellet, for scared ghosts within reach
// and for being hemmed in. It takes worlds in which Pac-Man is in sight, and
// is not safe for concurrent use.
//
// The term for a pellet or a scared ghost grows with every step towards it, yet
// stays below what eating it brings. So waiting never looks as good as going
// on, and Pac-Man does not oscillate.
func NewHeuristic(model pacman.Model) func(*pacman.World) float64 {
	rules := model.Rules()
	h := &heuristic{
		pellet:    float64(max(rules.Scores.Pellet, -rules.Scores.Pellet, 1)),
		refund:    max(-rules.Scores.Pellet, 0),
		step:      rules.Scores.Step,
		eatsPower: rules.Board.PowerPelletsCount,
		frightens: make([]bool, model.Levels()),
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
		h.frightens[level] = rules.Pace(level).Fright > 0
	}
	h.seen = make([]bool, cells)
	return h.evaluate
}

type heuristic struct {
	pellet, ghost float64 // in points
	step          int     // what the rules pay for a step
	refund        int     // what they charge for a pellet, if they do
	eatsPower     bool
	frightens     []bool // by level: whether a power pellet scares the ghosts
	eaten         []int  // items up to the end of each level

	// Memory for the searches.
	search   bfs.Search
	seen     []bool
	visited  []mazes.Cell
	pursuers []pursuer
}

func (h *heuristic) evaluate(w *pacman.World) float64 {
	left := w.PelletsLeft()
	if h.eatsPower {
		left += w.PowerPelletsLeft()
	}
	// Progress counts on top of the score, in case the rules pay nothing for it.
	eaten := h.eaten[w.Level()] - left
	pellets := float64(lifeWorth*w.Lives() + eaten)
	// Leave out the rules' charge for each step, which would make a doomed Pac-Man hurry to his death.
	points := float64(w.Score() + h.refund*eaten - h.step*w.Steps())
	// This stays below one pellet, and makes Pac-Man win soon and die late.
	timeCost := float64(w.Steps()) / float64(w.Steps()+1024)
	switch w.Outcome() {
	case pacman.Won:
		pellets += 1 - timeCost
	case pacman.Lost:
		pellets += timeCost
	default:
		pellets += halfValueDistance/float64(halfValueDistance+h.stepsToFood(w)) - timeCost - float64(trapPenalty*h.trapDanger(w))
		points += h.prey(w)
	}
	return points + float64(h.pellet*pellets)
}

func (h *heuristic) stepsToFood(w *pacman.World) (steps int) {
	if w.PelletsLeft()+w.PowerPelletsLeft() <= fewItems {
		steps = mazes.Unreachable
		for cell, item := range w.Items() {
			if h.isFood(item) {
				steps = min(steps, w.Maze().Distance(w.Pacman(), cell))
			}
		}
		return steps
	}
	_, steps = h.search.Nearest(w.Maze(), w.Pacman(), func(cell mazes.Cell) bool { return h.isFood(w.Item(cell)) })
	return steps
}

func (h *heuristic) isFood(item mazes.Item) bool {
	return item == mazes.Pellet || item == mazes.PowerPellet && h.eatsPower
}

// prey credits each scared ghost with part of its worth: more the nearer it is,
// and nothing if the fright will end before Pac-Man can get there.
func (h *heuristic) prey(w *pacman.World) (points float64) {
	const share = 0.75
	for i := range w.Ghosts() {
		if g := w.Ghost(i); g.Scared > 0 {
			time := w.PowerSteps()
			if distance := distanceWithin(w.Maze(), w.Pacman(), g.Cell, time); distance < time {
				points += float64(share*h.ghost) * float64(time-distance) / float64(time)
			}
		}
	}
	return points
}
