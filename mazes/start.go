package mazes

import (
	"fmt"
	"slices"
)

// WithStart returns the maze in which Pac-Man and the ordinary pellet in a cell
// have changed places, so that as many points are to be had. Cells keep their numbers.
func (m *Maze) WithStart(c Cell) (*Maze, error) {
	if c == m.pacman {
		return m, nil
	}
	if c < 0 || int(c) >= m.Cells() || m.Item(c) != Pellet {
		return nil, fmt.Errorf("cell %d of maze %q has no pellet for Pac-Man to change places with", c, m.name)
	}
	g := m.grid
	g.tiles = slices.Clone(g.tiles)
	g.set(m.Point(m.pacman), pellet)
	g.set(m.Point(c), pacman)
	moved := build(m.name, g)
	moved.distances = m.distances // the walls and the house are the same
	return moved, nil
}
