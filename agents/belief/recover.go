package belief

import (
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
)

// recover refills a cloud when no prediction fits the observation. It judges
// each ghost on its own, so that a surprise from one does not cost all that is
// known of the others.
func (f *Filter) recover(c *cloud) {
	alone := make([]cloud, len(c.group))
	for column := range alone {
		alone[column] = f.recoverGhost(column)
	}
	if len(alone) == 1 {
		*c = alone[0]
		return
	}
	c.reset(c.group, false)
	for range f.options.Particles {
		for column := range alone {
			c.states = append(c.states, alone[column].states[alone[column].draw(f.random)])
		}
		c.weights = append(c.weights, 1)
	}
	c.merge(nil)
	c.normalise()
}

// recoverGhost returns the predictions for one ghost that fit. Failing those,
// it is where it is seen, or else anywhere out of sight.
func (f *Filter) recoverGhost(column int) cloud {
	ghost := f.predicted.group[column]
	c := cloud{group: []int{ghost}}
	consider := func(state pacman.GhostState, weight float64) {
		if weight *= f.likelihood(ghost, state); weight > 0 {
			c.add([]pacman.GhostState{state}, weight)
		}
	}
	for k, weight := range f.predicted.weights {
		consider(f.predicted.row(k)[column], weight)
	}
	if c.len() == 0 {
		consider(f.obs.Ghost(ghost), 1)
	}
	if c.len() == 0 {
		maze := f.obs.Maze()
		fromStart := maze.DistancesFrom(maze.GhostStarts()[ghost])
		for cell := range mazes.Cell(maze.Cells()) {
			if fromStart[cell] < mazes.Unreachable || maze.InHouse(cell) {
				consider(pacman.GhostState{Cell: cell, Heading: mazes.Stop}, 1)
			}
		}
	}
	if c.len() == 0 { // only a made-up observation leaves it nowhere to be
		c.add([]pacman.GhostState{pacman.AbsentGhost()}, 1)
	}
	c.normalise()
	return c
}
