package qlearn

import (
	"github.com/pacrl/pacrl/internal/bfs"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
)

// pelletMap knows what is left to eat, in sight or not: the maze is common
// knowledge, and nobody but Pac-Man eats.
type pelletMap struct {
	maze        *mazes.Maze
	level, step int
	items       []mazes.Item

	search bfs.Search
	// toPower remembers distances, plus 1, until a power pellet is eaten.
	toPower []int32
}

func (p *pelletMap) look(obs *pacman.Observation) {
	// With full sight it need not rely on being shown every step.
	skipped := obs.Steps() != p.step+1 && obs.Sight() == pacman.FullSight
	if p.maze != obs.Maze() || p.level != obs.Level() || skipped {
		p.restock(obs)
	}
	p.step = obs.Steps()
	p.remove(obs.Pacman())
	if events := obs.Events(); events.Died && !events.Cleared {
		p.remove(events.DeathCell)
	}
}

func (p *pelletMap) restock(obs *pacman.Observation) {
	n := obs.Maze().Cells()
	*p = pelletMap{maze: obs.Maze(), level: obs.Level(), items: make([]mazes.Item, n), search: p.search, toPower: make([]int32, n)}
	for cell := range mazes.Cell(n) {
		if obs.Sees(cell) {
			p.items[cell] = obs.Item(cell)
		} else {
			p.items[cell] = p.maze.Item(cell)
		}
	}
}

func (p *pelletMap) remove(cell mazes.Cell) {
	if p.items[cell] == mazes.PowerPellet {
		clear(p.toPower)
	}
	p.items[cell] = mazes.Empty
}

// nearest returns the maze distance to the nearest such item.
func (p *pelletMap) nearest(from mazes.Cell, item mazes.Item) int {
	_, steps := p.search.Nearest(p.maze, from, func(cell mazes.Cell) bool { return p.items[cell] == item })
	return steps
}

// nearestPower is nearest for power pellets, which are far apart and seldom eaten.
func (p *pelletMap) nearestPower(from mazes.Cell) int {
	if p.toPower[from] == 0 {
		p.toPower[from] = int32(p.nearest(from, mazes.PowerPellet)) + 1
	}
	return int(p.toPower[from]) - 1
}
