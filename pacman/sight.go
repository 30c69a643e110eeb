package pacman

import (
	"fmt"
	"iter"
	"strconv"
	"strings"

	"github.com/pacrl/pacrl/mazes"
)

// Sight is how much of the board an actor sees. Everyone knows the walls.
type Sight int32

// The sights, besides those of [Radius].
const (
	// FullSight shows everything.
	FullSight Sight = iota
	// CorridorSight shows the four straight lines up to the first wall.
	CorridorSight

	radiusZero
	maxRadius = 2 * mazes.MaxSide
)

// Radius returns the sight that shows every cell within that Manhattan
// distance, through walls.
func Radius(cells int) Sight {
	if cells < 0 {
		return -1
	}
	return radiusZero + Sight(min(cells, maxRadius))
}

// ParseSight reads "full", "corridor", or a radius as "3" or "radius 3".
func ParseSight(text string) (Sight, error) {
	switch word := strings.ToLower(strings.TrimSpace(text)); word {
	case "full":
		return FullSight, nil
	case "corridor":
		return CorridorSight, nil
	default:
		cells, err := strconv.Atoi(strings.TrimLeft(strings.TrimPrefix(word, "radius"), " :="))
		if err != nil || cells < 0 {
			return 0, fmt.Errorf("%q is not a sight: use full, corridor or a radius such as 5", text)
		}
		return Radius(cells), nil
	}
}

// Radius returns the sight's radius, if it is that kind of sight.
func (s Sight) Radius() (cells int, ok bool) {
	if s < radiusZero {
		return 0, false
	}
	return int(s - radiusZero), true
}

// String returns "full", "corridor" or, for example, "radius 3".
func (s Sight) String() string {
	switch s {
	case FullSight:
		return "full"
	case CorridorSight:
		return "corridor"
	default:
		return "radius " + strconv.Itoa(int(s-radiusZero))
	}
}

// MarshalText writes the sight as [Sight.String] does.
func (s Sight) MarshalText() ([]byte, error) { return []byte(s.String()), s.check() }

// UnmarshalText reads the sight as [ParseSight] does.
func (s *Sight) UnmarshalText(text []byte) (err error) {
	*s, err = ParseSight(string(text))
	return err
}

// UnmarshalJSON reads a string, or a radius as a bare number.
func (s *Sight) UnmarshalJSON(text []byte) error {
	return s.UnmarshalText([]byte(strings.Trim(string(text), `"`)))
}

func (s Sight) check() error {
	if s < FullSight {
		return fmt.Errorf("a sight's radius must be from 0 to %d", maxRadius)
	}
	return nil
}

// Sees reports whether an actor in one cell sees another cell.
func (s Sight) Sees(maze *mazes.Maze, from, to mazes.Cell) bool {
	switch s {
	case FullSight:
		return true
	case CorridorSight:
		return maze.InLine(from, to)
	default:
		return maze.Manhattan(from, to) <= int(s-radiusZero)
	}
}

// Cells yields each cell that is seen from a cell, once.
func (s Sight) Cells(maze *mazes.Maze, from mazes.Cell) iter.Seq[mazes.Cell] {
	return func(yield func(mazes.Cell) bool) {
		switch s {
		case FullSight:
			cellsWithin(maze, from, maxRadius, yield)
		case CorridorSight:
			_ = yield(from) && cellsInLine(maze, from, mazes.North, yield) && cellsInLine(maze, from, mazes.East, yield)
		default:
			cellsWithin(maze, from, int(s-radiusZero), yield)
		}
	}
}

// cellsInLine looks along a direction and its reverse, and reports whether to go on.
func cellsInLine(maze *mazes.Maze, from mazes.Cell, direction mazes.Move, yield func(mazes.Cell) bool) bool {
	for _, move := range [...]mazes.Move{direction, direction.Reverse()} {
		for cell := maze.Neighbour(from, move); cell != mazes.NoCell; cell = maze.Neighbour(cell, move) {
			if cell == from {
				return true // a tunnel has closed the line into a ring
			}
			if !yield(cell) {
				return false
			}
		}
	}
	return true
}

func cellsWithin(maze *mazes.Maze, from mazes.Cell, radius int, yield func(mazes.Cell) bool) {
	centre := maze.Point(from)
	for y := max(centre.Y-radius, 0); y <= min(centre.Y+radius, maze.Height()-1); y++ {
		reach := radius - max(y-centre.Y, centre.Y-y)
		for x := max(centre.X-reach, 0); x <= min(centre.X+reach, maze.Width()-1); x++ {
			if cell := maze.At(mazes.Point{X: x, Y: y}); cell != mazes.NoCell && !yield(cell) {
				return
			}
		}
	}
}
