package belief

import (
	"slices"

	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
)

const (
	// The motion model gives each way ahead a weight of 1, and these to turning back and standing still.
	reverseWeight, stopWeight = 0.15, 0.1
	// leastOdds keeps a wrong guess about an unseen pellet from ruling out the true cell.
	leastOdds = 0.01
	// negligible probabilities are dropped, so that a sharp belief is quick to update.
	negligible = 1e-7
)

// histogram is the state of a [PacmanFilter] after some step. It treats the
// pellets as independent of each other and of Pac-Man's place.
type histogram struct {
	maze                *mazes.Maze
	level, lives, steps int
	// places has the probability of each cell and last move, and cells its sum over the moves.
	places, next []pacman.Odds
	cells, items []float64
	ghosts       [mazes.MaxGhosts]lastSeen
}

type lastSeen struct {
	state pacman.GhostState
	step  int
}

// set makes the histogram a copy of another, in its own memory.
func (h *histogram) set(from *histogram) {
	h.maze, h.level, h.lives, h.steps, h.ghosts = from.maze, from.level, from.lives, from.steps, from.ghosts
	h.places, h.next = append(h.places[:0], from.places...), zeroed(h.next, len(from.places))
	h.cells, h.items = append(h.cells[:0], from.cells...), append(h.items[:0], from.items...)
}

func zeroed[T any](s []T, n int) []T {
	s = slices.Grow(s[:0], n)[:n]
	clear(s)
	return s
}

// startLevel and startLife use what everyone knows: the maze, and where all begin.
func (h *histogram) startLevel(w *pacman.World) {
	h.maze, h.level = w.Maze(), w.Level()
	h.items, h.next = zeroed(h.items, h.maze.Cells()), zeroed(h.next, h.maze.Cells())
	for cell := range h.items {
		if h.maze.Item(mazes.Cell(cell)) != mazes.Empty {
			h.items[cell] = 1
		}
	}
	h.startLife(w)
}

func (h *histogram) startLife(w *pacman.World) {
	h.lives, h.steps = w.Lives(), w.Steps()
	h.places, h.cells = zeroed(h.places, h.maze.Cells()), zeroed(h.cells, h.maze.Cells())
	h.places[h.maze.PacmanStart()][mazes.Stop], h.cells[h.maze.PacmanStart()] = 1, 1
	for i := range h.ghosts {
		h.ghosts[i] = lastSeen{w.GhostAtStart(i), h.steps}
	}
}

// update takes in what some ghosts saw after the same step.
func (h *histogram) update(views []pacman.Observation) {
	public := &views[0].World
	events := public.Events()
	switch {
	case public.Level() != h.level:
		h.startLevel(public)
	case events.Died || public.Lives() < h.lives:
		h.startLife(public)
	}
	if !events.Died && !events.Cleared { // after either, Pac-Man is back at the start
		h.predict(events.Ate)
	}
	h.steps, h.lives = public.Steps(), public.Lives()
	if h.weigh(views); !h.normalise() { // the guesses were wrong, so begin again from what is in sight
		h.spreadEvenly()
		h.weigh(views)
		h.normalise()
	}
	for cell, p := range h.cells {
		h.items[cell] = float64(h.items[cell] * max(0, 1-p)) // he eats whatever he finds
	}
	for i := range views {
		h.noteSight(&views[i])
	}
}

// predict moves Pac-Man by the motion model, and weighs each move by the odds of finding what he ate.
func (h *histogram) predict(ate mazes.Item) {
	clear(h.next)
	for from := range mazes.Cell(len(h.places)) {
		if h.cells[from] == 0 {
			continue
		}
		exits := h.maze.Exits(from)
		for heading, p := range &h.places[from] {
			if p == 0 {
				continue
			}
			back := exits & mazes.Only(mazes.Move(heading).Reverse())
			p /= float64((exits &^ back).Len()) + float64(reverseWeight*float64(back.Len())) + stopWeight
			if ate == mazes.Empty { // there is nothing to eat where he has just been
				h.next[from][mazes.Stop] += float64(p * stopWeight)
			}
			for move := range exits.All() {
				if to := h.maze.Next(from, move); !back.Has(move) {
					h.next[to][move] += float64(p * h.oddsOfFinding(ate, to))
				} else if ate == mazes.Empty {
					h.next[to][move] += float64(p * reverseWeight)
				}
			}
		}
	}
	h.places, h.next = h.next, h.places
}

func (h *histogram) oddsOfFinding(found mazes.Item, cell mazes.Cell) float64 {
	switch {
	case found == mazes.Empty:
		return max(leastOdds, 1-h.items[cell])
	case found == h.maze.Item(cell):
		return max(leastOdds, h.items[cell])
	}
	return 0
}

// weigh rules out the places that contradict a view.
func (h *histogram) weigh(views []pacman.Observation) {
	for i := range views {
		view := &views[i]
		if cell := view.Pacman(); cell != mazes.NoCell {
			clear(h.places)
			h.places[cell][view.Heading()] = 1
			return
		}
		if view.Cell() != mazes.NoCell {
			for cell := range view.Sight().Cells(h.maze, view.Cell()) {
				h.places[cell] = pacman.Odds{}
			}
		}
	}
}

func (h *histogram) spreadEvenly() {
	for cell := range h.places {
		if !h.maze.InHouse(mazes.Cell(cell)) {
			h.places[cell] = pacman.Odds{mazes.Stop: 1}
		}
	}
}

// normalise makes the probabilities sum to 1, and reports false if they are all 0.
func (h *histogram) normalise() bool {
	total := 0.0
	for cell := range h.places {
		p := &h.places[cell]
		h.cells[cell] = p[0] + p[1] + p[2] + p[3] + p[4]
		total += h.cells[cell]
	}
	for cell, sum := range h.cells {
		if sum == 0 {
			continue
		}
		if h.cells[cell] = sum / total; h.cells[cell] < negligible {
			h.cells[cell], h.places[cell] = 0, pacman.Odds{}
		}
		for move := range h.places[cell] {
			h.places[cell][move] /= total
		}
	}
	return total > 0
}

// noteSight records the pellets and ghosts that are in a view.
func (h *histogram) noteSight(view *pacman.Observation) {
	if view.Cell() == mazes.NoCell {
		return
	}
	for cell := range view.Sight().Cells(h.maze, view.Cell()) {
		if h.items[cell] = 0; view.Item(cell) != mazes.Empty {
			h.items[cell] = 1
		}
	}
	for i := range view.Ghosts() {
		if ghost := view.Ghost(i); ghost.Status != pacman.Absent {
			h.ghosts[i] = lastSeen{ghost, h.steps}
		}
	}
}
