package belief

import (
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
)

// recover reinitialises a group when no prediction fits the observation (particle
// deprivation). It rebuilds each ghost's marginal and samples from their product,
// so that a surprise from one ghost does not lose what is known of the others.
func (f *Filter) recover(h *hypotheses) {
	alone := make([]hypotheses, len(h.ghosts))
	for column := range alone {
		alone[column] = f.recoverGhost(column)
	}
	if len(alone) == 1 {
		*h = alone[0]
		return
	}
	h.reset(h.ghosts, false)
	for range f.options.Particles {
		for column := range alone {
			h.states = append(h.states, alone[column].states[alone[column].draw(f.random)])
		}
		h.weights = append(h.weights, 1)
	}
	h.merge(nil)
	h.normalise()
}

// recoverGhost returns the predictions for one ghost that fit. Failing those,
// it is where it is seen, or else anywhere out of sight.
func (f *Filter) recoverGhost(column int) hypotheses {
	ghost := f.predicted.ghosts[column]
	h := hypotheses{ghosts: []int{ghost}}
	consider := func(state pacman.GhostState, weight float64) {
		if weight *= f.likelihood(ghost, state); weight > 0 {
			h.add([]pacman.GhostState{state}, weight)
		}
	}
	for k, weight := range f.predicted.weights {
		consider(f.predicted.row(k)[column], weight)
	}
	if h.len() == 0 {
		consider(f.obs.Ghost(ghost), 1)
	}
	if h.len() == 0 {
		maze := f.obs.Maze()
		fromStart := maze.DistancesFrom(maze.GhostStarts()[ghost])
		for cell := range mazes.Cell(maze.Cells()) {
			if fromStart[cell] < mazes.Unreachable || maze.InHouse(cell) {
				consider(pacman.GhostState{Cell: cell, Heading: mazes.Stop}, 1)
			}
		}
	}
	if h.len() == 0 { // only a made-up observation leaves it nowhere to be
		h.add([]pacman.GhostState{pacman.AbsentGhost()}, 1)
	}
	h.normalise()
	return h
}
