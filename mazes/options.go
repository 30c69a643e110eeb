package mazes

import (
	"fmt"
	"slices"
)

// ReadOptions let a maze from another project be read without editing it.
type ReadOptions struct {
	Legend Legend
	// Start, if set, is where Pac-Man starts. Any start in the text becomes floor.
	Start *Point
	// PelletsEverywhere accepts a maze with no pellet, and fills it as
	// [Maze.WithPelletsEverywhere] does. It leaves other mazes as they are.
	PelletsEverywhere bool
	// Literal never takes blanks for the gaps between cells. It is for text that
	// [Maze.String] wrote in any release, such as the maze of a recording.
	Literal bool
}

// placeStart moves Pac-Man's start to a position, or notes why it cannot be there.
func (d *drawing) placeStart(p Point) {
	d.fillShortRows()
	where := fmt.Sprintf("the start %d,%d", p.X, p.Y)
	const hint = "x and y count from 0 at the top left"
	switch {
	case !d.contains(p):
		d.note(&ParseError{Cause: fmt.Sprintf("%s is outside the %dx%d maze", where, d.width, d.height), Hint: hint})
	case d.at(p) == wall || d.at(p) == door || d.at(p).isGhost():
		d.note(d.faultAt(p, where+" is on a wall, a door or a ghost", hint))
	default:
		for i, t := range d.tiles {
			if t == pacman {
				d.tiles[i] = floor
			}
		}
		d.set(p, pacman)
	}
}

// addPellets returns the maze with the pellets that the options add, where Pac-Man can reach them.
func (d *drawing) addPellets(m *Maze) *Maze {
	if d.pelletBlanks != nil {
		g := m.grid
		g.tiles = slices.Clone(g.tiles)
		for i, t := range g.tiles {
			if t == floor && d.pelletBlanks[i] == blank && m.in(pacmanZone, m.cellAt[i]) {
				g.tiles[i] = pellet
			}
		}
		m = build(m.name, g)
	}
	if d.options.PelletsEverywhere && len(m.pellets) == 0 {
		return m.WithPelletsEverywhere()
	}
	return m
}
