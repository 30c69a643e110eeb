package search

import (
	"math/bits"
	"slices"

	"github.com/pacrl/pacrl/agents/route/internal/walk"
	"github.com/pacrl/pacrl/mazes"
)

// A heuristic is admissible: it never overestimates the moves from a state to a goal.
type heuristic func(state) int32

func newHeuristic(t walk.Task) heuristic {
	if t.Single() {
		return relaxedDistance(t)
	}
	return spanningTreeHeuristic(t)
}

// relaxedDistance is the distance to the nearest target if walls could be walked
// through. That is the Manhattan distance, unless a tunnel makes it shorter.
func relaxedDistance(t walk.Task) heuristic {
	m := t.Maze
	width, height := m.Width(), m.Height()
	distance := slices.Repeat([]int32{mazes.Unreachable}, width*height)
	var queue []mazes.Point
	reach := func(p mazes.Point, d int32) {
		if p.X >= 0 && p.X < width && p.Y >= 0 && p.Y < height && d < distance[p.Y*width+p.X] {
			distance[p.Y*width+p.X] = d
			queue = append(queue, p)
		}
	}
	for _, c := range t.Targets {
		reach(m.Point(c), 0)
	}
	for head := 0; head < len(queue); head++ {
		p := queue[head]
		c, d := m.At(p), distance[p.Y*width+p.X]+1
		for move := range mazes.Directions.All() {
			reach(mazes.Point{X: p.X + move.Offset().X, Y: p.Y + move.Offset().Y}, d)
			if c != mazes.NoCell && m.Exits(c).Has(move) {
				reach(m.Point(m.Next(c, move)), d)
			}
		}
	}
	return func(s state) int32 {
		p := m.Point(s.cell)
		return distance[p.Y*width+p.X]
	}
}

// spanningTreeHeuristic is the walking distance to the nearest target left plus the
// weight of the minimum spanning tree of all those left.
func spanningTreeHeuristic(t walk.Task) heuristic {
	distance := make([][]int32, len(t.Targets))
	for i, c := range t.Targets {
		distance[i], _ = walk.MultiSourceBFS(t.Maze, c)
	}
	trees := map[uint64]int32{}
	return func(s state) int32 {
		if s.isGoal() {
			return 0
		}
		tree, known := trees[s.left]
		if !known {
			tree = spanningTree(t.Targets, distance, s.left)
			trees[s.left] = tree
		}
		nearest := int32(mazes.Unreachable)
		for rest := s.left; rest != 0; rest &= rest - 1 {
			nearest = min(nearest, distance[bits.TrailingZeros64(rest)][s.cell])
		}
		return nearest + tree
	}
}

// spanningTree is Prim's algorithm over the targets in a set.
func spanningTree(targets []mazes.Cell, distance [][]int32, set uint64) (weight int32) {
	var toTree [maxTargets]int32
	for i := range targets {
		toTree[i] = mazes.Unreachable
	}
	newest := bits.TrailingZeros64(set)
	for set &= set - 1; set != 0; set &^= 1 << newest {
		nearest := bits.TrailingZeros64(set)
		for rest := set; rest != 0; rest &= rest - 1 {
			i := bits.TrailingZeros64(rest)
			toTree[i] = min(toTree[i], distance[newest][targets[i]])
			if toTree[i] < toTree[nearest] {
				nearest = i
			}
		}
		weight += toTree[nearest]
		newest = nearest
	}
	return weight
}
