package walk

import (
	"cmp"
	"slices"

	"github.com/pacrl/pacrl/mazes"
)

// MultiSourceBFS returns each cell's distance from the nearest source, or
// mazes.Unreachable, and which source that is.
func MultiSourceBFS(m *mazes.Maze, sources ...mazes.Cell) (distance, source []int32) {
	distance = slices.Repeat([]int32{mazes.Unreachable}, m.Cells())
	source = make([]int32, m.Cells())
	for i, c := range sources {
		distance[c], source[c] = 0, int32(i)
	}
	queue := append(make([]mazes.Cell, 0, m.Cells()), sources...)
	for head := 0; head < len(queue); head++ {
		c := queue[head]
		for move := range m.Exits(c).All() {
			if next := m.Next(c, move); distance[next] == mazes.Unreachable {
				distance[next], source[next] = distance[c]+1, source[c]
				queue = append(queue, next)
			}
		}
	}
	return distance, source
}

// Stops returns the start followed by the targets.
func (t Task) Stops() []mazes.Cell { return append([]mazes.Cell{t.Start}, t.Targets...) }

// Distances returns the walking distance between each two of [Task.Stops].
func (t Task) Distances() [][]int {
	stops := t.Stops()
	table := make([][]int, len(stops))
	for i, from := range stops {
		distance, _ := MultiSourceBFS(t.Maze, from)
		table[i] = make([]int, len(stops))
		for j, to := range stops {
			table[i][j] = int(distance[to])
		}
	}
	return table
}

// FitsDistances returns an error if the task has over maxTargets targets, or
// if [Task.Distances] would take more than a second or two.
func (t Task) FitsDistances(maxTargets int) error {
	return Limit(len(t.Targets), min(maxTargets, 100_000_000/t.Maze.Cells()), "targets")
}

// SpanningBound returns the weight of the minimum spanning tree of the start
// and all the targets. A walk through them is a spanning tree, so none is shorter.
//
// The tree needs no table of distances: it only ever links stops whose
// Voronoi regions touch (Mehlhorn, 1988). Kruskal's algorithm picks among those links.
func (t Task) SpanningBound() int {
	type link struct{ a, b, length int32 }
	m, stops := t.Maze, t.Stops()
	distance, region := MultiSourceBFS(m, stops...)
	var links []link
	for c := range mazes.Cell(m.Cells()) {
		if distance[c] == mazes.Unreachable {
			continue
		}
		for move := range m.Exits(c).All() {
			if next := m.Next(c, move); region[c] < region[next] {
				links = append(links, link{region[c], region[next], distance[c] + 1 + distance[next]})
			}
		}
	}
	slices.SortFunc(links, func(x, y link) int { return cmp.Compare(x.length, y.length) })

	parent := make([]int32, len(stops))
	for i := range parent {
		parent[i] = int32(i)
	}
	root := func(i int32) int32 {
		for ; parent[i] != i; i = parent[i] {
			parent[i] = parent[parent[i]]
		}
		return i
	}
	weight := 0
	for _, l := range links {
		if a, b := root(l.a), root(l.b); a != b {
			parent[a] = b
			weight += int(l.length)
		}
	}
	return weight
}
