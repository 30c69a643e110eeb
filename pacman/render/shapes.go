package render

import (
	"math"

	"github.com/pacrl/pacrl/internal/palette"
	"github.com/pacrl/pacrl/mazes"
)

// A shape gives the colour at a point, measured in cells from the middle of its
// own cell. Shapes are comparable, so that each is rasterised once.
type shape interface {
	at(x, y float64) palette.Colour
}

const (
	// Walls stand back from their cells' edges, so actors can be wider than a cell.
	wallInset   = 0.27
	wallLine    = 0.16
	actorRadius = 0.68
)

// nothing is the colour of a point outside a shape.
const nothing palette.Colour = 1 << 24

// where returns the colour if the point is inside, and else nothing.
func where(inside bool, c palette.Colour) palette.Colour {
	if inside {
		return c
	}
	return nothing
}

// wall is a wall's cell, which its eight neighbours shape.
type wall struct {
	joins [3][3]bool
	dim   bool
}

func wallAt(maze *mazes.Maze, at mazes.Point, dim bool) wall {
	w := wall{dim: dim}
	for i := range 9 {
		w.joins[i/3][i%3] = isWall(maze, at, i%3-1, i/3-1)
	}
	return w
}

func isWall(maze *mazes.Maze, from mazes.Point, dx, dy int) bool {
	at := mazes.Point{X: from.X + dx, Y: from.Y + dy}
	return at.X >= 0 && at.X < maze.Width() && at.Y >= 0 && at.Y < maze.Height() && maze.At(at) == mazes.NoCell
}

func (w wall) at(x, y float64) palette.Colour {
	depth := w.depth(x, y)
	switch {
	case depth < 0 || max(math.Abs(x), math.Abs(y)) > 0.5:
		return nothing
	case depth > wallLine:
		return palette.WallFill
	case w.dim:
		return palette.WallDim
	}
	return palette.Wall
}

// depth is the signed distance from a point to the wall's outline, positive inside.
func (w wall) depth(x, y float64) float64 {
	depth := 1.0
	for _, corner := range [4][2]int{{-1, -1}, {1, -1}, {-1, 1}, {1, 1}} {
		dx, dy := corner[0], corner[1]
		beside, above := w.joins[1][1+dx], w.joins[1+dy][1]
		// The distances to the two edges of the cell that meet in this corner.
		u, v := 0.5-x*float64(dx), 0.5-y*float64(dy)
		switch {
		case !beside && !above:
			radius := 0.5 - wallInset
			if w.joins[1][1-dx] && w.joins[1-dy][1] {
				radius = 0.6 // the wall goes on both ways, which leaves room for a wider bend
			}
			depth = min(depth, radius-math.Hypot(max(wallInset+radius-u, 0), max(wallInset+radius-v, 0)))
		case !beside:
			depth = min(depth, u-wallInset)
		case !above:
			depth = min(depth, v-wallInset)
		case !w.joins[1+dy][1+dx]:
			depth = min(depth, math.Hypot(u, v)-wallInset)
		}
	}
	return depth
}

type door struct{ upright bool }

func (d door) at(x, y float64) palette.Colour {
	if d.upright {
		x, y = y, x
	}
	return where(math.Abs(x) < 0.5+wallInset && math.Abs(y) < 0.1, palette.Door)
}

type pellet struct{ power bool }

func (p pellet) at(x, y float64) palette.Colour {
	distance := math.Hypot(x, y)
	return where(distance < 0.14 || p.power && distance < 0.4, palette.Pellet)
}

type cherries struct{}

func (cherries) at(x, y float64) palette.Colour {
	if math.Hypot(x+0.27, y-0.2) < 0.28 || math.Hypot(x-0.27, y-0.32) < 0.28 {
		return palette.Fruit
	}
	stalk := math.Abs(x-0.3) < 0.06 || math.Abs(x+0.75*y+0.12) < 0.08
	return where(stalk && y > -0.55 && y < 0.1, palette.Stalk)
}

// pacmanShape is Pac-Man.
type pacmanShape struct {
	heading mazes.Move
	wide    bool
}

func (c pacmanShape) at(x, y float64) palette.Colour {
	ahead := c.heading.Offset()
	if c.heading == mazes.Stop {
		ahead = mazes.East.Offset()
	}
	along := x*float64(ahead.X) + y*float64(ahead.Y)
	across := math.Abs(x*float64(ahead.Y) + y*float64(ahead.X))
	gape := 0.3
	if c.wide {
		gape = 0.75
	}
	return where(math.Hypot(x, y) < actorRadius && across > gape*(along+0.15), palette.Pacman)
}

// deathShape is a dead Pac-Man: eight rays, with his killer showing between them.
type deathShape struct{}

func (deathShape) at(x, y float64) palette.Colour {
	x, y = math.Abs(x), math.Abs(y)
	onRay := min(x, y, math.Abs(x-y)/math.Sqrt2) < 0.09
	distance := math.Hypot(x, y)
	return where(onRay && distance > 0.6 && distance < 1, palette.Pacman)
}

type ghost struct {
	colour           palette.Colour
	heading          mazes.Move
	scared, eyesOnly bool
}

func (g ghost) at(x, y float64) palette.Colour {
	const r = actorRadius
	hem := r - 0.22*math.Abs(math.Remainder(x/r*1.5, 1))*2 // three points between four notches
	inBody := math.Hypot(x, min(y, 0)) < r && y < hem
	if g.scared && !g.eyesOnly {
		mouth := math.Abs(x) < 0.44 && math.Abs(y-0.14-0.25*math.Abs(math.Remainder(x*3.4, 1))) < 0.055
		if mouth || math.Hypot(math.Abs(x)-0.22, y+0.18) < 0.12 {
			return palette.Pellet
		}
		return where(inBody, palette.Scared)
	}
	gaze := g.heading.Offset()
	for _, side := range [2]float64{-1, 1} {
		u, v := x-0.27*side-0.07*float64(gaze.X), y+0.14-0.07*float64(gaze.Y)
		if math.Hypot(u-0.09*float64(gaze.X), v-0.12*float64(gaze.Y)) < 0.115 {
			return palette.Scared
		}
		if math.Hypot(u/0.2, v/0.25) < 1 {
			return palette.White
		}
	}
	return where(inBody && !g.eyesOnly, g.colour)
}
