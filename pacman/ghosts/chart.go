package ghosts

import (
	"slices"

	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
)

// landmarks is how many cells the chart measures every distance from.
const landmarks = 4

// chart is what the searches in one maze share. It never changes, and its size
// is linear in the maze's.
type chart struct {
	maze  *mazes.Maze
	ties  [4]mazes.Move
	spots []spot
	// goals are the cells that Pac-Man can reach.
	goals      []mazes.Cell
	hasTunnels bool
}

// spot is one cell of a chart.
type spot struct {
	next [4]mazes.Cell
	// onward has the moves that may follow, by the heading on arrival.
	onward [4]mazes.Moves
	x, y   int16
	// toLandmark ignores that doors open one way, so it holds in both directions.
	toLandmark [landmarks]int32
}

func newChart(setting pacman.Setting) *chart {
	maze := setting.Maze
	c := &chart{maze: maze, ties: setting.Ties, spots: make([]spot, maze.Cells())}
	for cell := range mazes.Cell(maze.Cells()) {
		s, at, exits := &c.spots[cell], maze.Point(cell), maze.Exits(cell)
		s.x, s.y = int16(at.X), int16(at.Y)
		for move := range exits.All() {
			s.next[move] = maze.Next(cell, move)
			c.hasTunnels = c.hasTunnels || maze.Manhattan(cell, s.next[move]) > 1
		}
		for heading := range mazes.Directions.All() {
			if s.onward[heading] = exits.Without(heading.Reverse()); s.onward[heading] == 0 {
				s.onward[heading] = exits
			}
		}
	}
	fromStart := maze.DistancesFrom(maze.PacmanStart())
	for cell, steps := range fromStart {
		if steps != mazes.Unreachable {
			c.goals = append(c.goals, mazes.Cell(cell))
		}
	}
	c.placeLandmarks(fromStart)
	return c
}

// placeLandmarks puts each landmark as far as can be from the start and from the earlier ones.
func (c *chart) placeLandmarks(remoteness []int32) {
	open := c.maze.WithoutDoors()
	for i := range landmarks {
		landmark := slices.MaxFunc(c.goals, func(a, b mazes.Cell) int { return int(remoteness[a] - remoteness[b]) })
		for cell, steps := range open.DistancesFrom(landmark) {
			c.spots[cell].toLandmark[i] = steps
			remoteness[cell] = min(remoteness[cell], steps)
		}
	}
}

// fewestSteps is a lower bound on the steps to another spot, by the triangle inequality.
func (s *spot) fewestSteps(to *spot) int64 {
	var steps int32
	for i := range landmarks {
		difference := s.toLandmark[i] - to.toLandmark[i]
		steps = max(steps, difference, -difference)
	}
	return int64(steps)
}

func (s *spot) squaredDistance(to *spot) int64 {
	dx, dy := int64(s.x-to.x), int64(s.y-to.y)
	return dx*dx + dy*dy
}
