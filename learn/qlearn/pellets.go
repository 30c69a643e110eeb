package qlearn

import (
	"github.com/pacrl/pacrl/internal/bfs"
	"github.com/pacrl/pacrl/internal/pellets"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
)

// pelletMap finds the nearest of the pellets that are left, in sight or not.
type pelletMap struct {
	pellets.Memory
	maze   *mazes.Maze
	search bfs.Search
	// toPower caches, by cell, 1 + the distance to the nearest of the powerLeft power pellets.
	toPower   []int32
	powerLeft int
}

func (p *pelletMap) look(obs *pacman.Observation) {
	if rebuilt := p.Observe(obs); rebuilt || p.powerLeft != obs.PowerPelletsLeft() {
		p.maze, p.powerLeft = obs.Maze(), obs.PowerPelletsLeft()
		p.toPower = append(p.toPower[:0], make([]int32, p.maze.Cells())...)
	}
}

// nearest returns the maze distance to the nearest such item.
func (p *pelletMap) nearest(from mazes.Cell, item mazes.Item) int {
	_, steps := p.search.Nearest(p.maze, from, func(cell mazes.Cell) bool { return p.Item(cell) == item })
	return steps
}

// nearestPower is nearest for power pellets. They are far apart and seldom eaten, so it caches.
func (p *pelletMap) nearestPower(from mazes.Cell) int {
	if p.toPower[from] == 0 {
		p.toPower[from] = int32(p.nearest(from, mazes.PowerPellet)) + 1
	}
	return int(p.toPower[from]) - 1
}
