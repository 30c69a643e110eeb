package batch

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
)

const (
	defaultRadius = 5
	maxRadius     = 64
)

// WindowOf returns the layout of a [Window] that reaches radius cells from Pac-Man, such as "window-3".
func WindowOf(radius int) Layout { return Layout(fmt.Sprint(Window, "-", radius)) }

// radius returns that of a window. It reports false for any other layout.
func (l Layout) radius() (int, bool) {
	if l == Window {
		return defaultRadius, true
	}
	digits, isWindow := strings.CutPrefix(string(l), string(Window)+"-")
	radius, err := strconv.Atoi(digits)
	return radius, isWindow && err == nil
}

// writeWindow crops the planes around Pac-Man. Along an axis with a tunnel the
// maze repeats, and along any other it ends in walls.
func (e *Encoder) writeWindow(dst []float32, obs *pacman.Observation, l *levelTables) {
	area, side := e.width*e.height, 2*e.radius+1
	whole, _ := e.scratch.Get().(*[]float32)
	if whole == nil {
		whole = new(make([]float32, planeCount*area))
	}
	defer e.scratch.Put(whole)
	e.writePlanes(*whole, obs, l)

	clear(dst)
	centre := l.maze.Point(obs.Pacman())
	for row := range side {
		y := wrap(centre.Y+row-e.radius, l.maze.Height(), l.background.wrapsY)
		for column := range side {
			x, to := wrap(centre.X+column-e.radius, l.maze.Width(), l.background.wrapsX), row*side+column
			if x < 0 || y < 0 {
				dst[wallPlane*side*side+to] = 1
				continue
			}
			for plane := range planeCount {
				dst[plane*side*side+to] = (*whole)[plane*area+y*e.width+x]
			}
		}
	}
}

// wrap returns a coordinate within the size, or -1 for one off the grid.
func wrap(coordinate, size int, wraps bool) int {
	switch {
	case coordinate >= 0 && coordinate < size:
		return coordinate
	case wraps:
		return (coordinate%size + size) % size
	}
	return -1
}

// tunnels reports whether a move leads round the maze's edge, across and down.
func tunnels(maze *mazes.Maze) (x, y bool) {
	for cell := range mazes.Cell(maze.Cells()) {
		at := maze.Point(cell)
		x = x || at.X == 0 && maze.Exits(cell).Has(mazes.West)
		y = y || at.Y == 0 && maze.Exits(cell).Has(mazes.North)
	}
	return x, y
}
