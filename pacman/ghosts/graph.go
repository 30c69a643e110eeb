package ghosts

import (
	"slices"

	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
)

// landmarks is how many cells the graph measures every distance from.
const landmarks = 4

// graph is a maze prepared for A* with the ALT heuristic (A*, landmarks and the
// triangle inequality). It never changes, and its size is linear in the maze's.
type graph struct {
	maze     *mazes.Maze
	ties     [4]mazes.Move
	vertices []vertex
	// goals are the cells that Pac-Man can reach.
	goals      []mazes.Cell
	hasTunnels bool
}

// vertex is one cell of a graph.
type vertex struct {
	next [4]mazes.Cell
	// onward has the moves that may follow, by the heading on arrival.
	onward [4]mazes.Moves
	x, y   int16
	// toLandmark ignores that doors open one way, so it holds in both directions.
	toLandmark [landmarks]int32
}

func newGraph(setting pacman.Setting) *graph {
	maze := setting.Maze
	g := &graph{maze: maze, ties: setting.Ties, vertices: make([]vertex, maze.Cells())}
	for cell := range mazes.Cell(maze.Cells()) {
		v, at, exits := &g.vertices[cell], maze.Point(cell), maze.Exits(cell)
		v.x, v.y = int16(at.X), int16(at.Y)
		for move := range exits.All() {
			v.next[move] = maze.Next(cell, move)
			g.hasTunnels = g.hasTunnels || maze.Manhattan(cell, v.next[move]) > 1
		}
		for heading := range mazes.Directions.All() {
			if v.onward[heading] = exits.Without(heading.Reverse()); v.onward[heading] == 0 {
				v.onward[heading] = exits
			}
		}
	}
	fromStart := maze.DistancesFrom(maze.PacmanStart())
	for cell, steps := range fromStart {
		if steps != mazes.Unreachable {
			g.goals = append(g.goals, mazes.Cell(cell))
		}
	}
	g.placeLandmarks(fromStart)
	return g
}

// placeLandmarks is farthest-point selection: each landmark is as far as can be
// from the start and from the earlier ones.
func (g *graph) placeLandmarks(nearest []int32) {
	open := g.maze.WithoutDoors()
	for i := range landmarks {
		landmark := slices.MaxFunc(g.goals, func(a, b mazes.Cell) int { return int(nearest[a] - nearest[b]) })
		for cell, steps := range open.DistancesFrom(landmark) {
			g.vertices[cell].toLandmark[i] = steps
			nearest[cell] = min(nearest[cell], steps)
		}
	}
}

// landmarkBound is a lower bound on the steps to another vertex. By the triangle
// inequality, d(v, to) >= |d(L, v) - d(L, to)| for each landmark L.
func (v *vertex) landmarkBound(to *vertex) int64 {
	var steps int32
	for i := range landmarks {
		difference := v.toLandmark[i] - to.toLandmark[i]
		steps = max(steps, difference, -difference)
	}
	return int64(steps)
}

func (v *vertex) squaredDistance(to *vertex) int64 {
	dx, dy := int64(v.x-to.x), int64(v.y-to.y)
	return dx*dx + dy*dy
}
