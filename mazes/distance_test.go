package mazes_test

import (
	"math/rand/v2"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gonum.org/v1/gonum/graph/path"
	"gonum.org/v1/gonum/graph/simple"

	"github.com/pacrl/pacrl/internal/testutil/mazetest"
	"github.com/pacrl/pacrl/mazes"
)

func walkingGraph(m *mazes.Maze) *simple.DirectedGraph {
	graph := simple.NewDirectedGraph()
	for c := range m.Cells() {
		graph.AddNode(simple.Node(c))
	}
	for c := range mazes.Cell(m.Cells()) {
		for move := range m.Exits(c).All() {
			graph.SetEdge(simple.Edge{F: simple.Node(c), T: simple.Node(m.Next(c, move))})
		}
	}
	return graph
}

func TestDistancesAgreeWithDijkstra(t *testing.T) {
	for seed := range uint64(60) {
		m := mazetest.Random(seed)
		paths := path.DijkstraAllPaths(walkingGraph(m))
		for a := range mazes.Cell(m.Cells()) {
			var from, to, oneByOne []int32
			for b := range mazes.Cell(m.Cells()) {
				from = append(from, int32(min(paths.Weight(int64(a), int64(b)), mazes.Unreachable)))
				to = append(to, int32(min(paths.Weight(int64(b), int64(a)), mazes.Unreachable)))
				oneByOne = append(oneByOne, int32(m.Distance(a, b)))
			}
			require.Equal(t, from, m.DistancesFrom(a), "seed %d", seed)
			require.Equal(t, to, m.DistancesTo(a), "seed %d", seed)
			require.Equal(t, from, oneByOne, "seed %d", seed)
		}
	}
}

// The larger maze has no table, and the calls start more searches than it keeps.
func TestDistanceFromManyGoroutines(t *testing.T) {
	for _, m := range []*mazes.Maze{load(t, "arcade"), generate(t, 200, 200)} {
		var group sync.WaitGroup
		for worker := range uint64(3) {
			group.Go(func() {
				random := rand.New(rand.NewPCG(worker, 0))
				anywhere := func() mazes.Cell { return mazes.Cell(random.IntN(m.Cells())) }
				for range 15 {
					c := anywhere()
					from, to := m.DistancesFrom(c), m.DistancesTo(c)
					others := []mazes.Cell{anywhere(), m.Home(), anywhere(), c, anywhere()}
					for _, other := range others {
						assert.EqualValues(t, from[other], m.Distance(c, other))
					}
					for _, other := range others {
						assert.EqualValues(t, to[other], m.Distance(other, c))
					}
					for range 5 {
						near := anywhere()
						assert.Equal(t, 1, m.Distance(near, m.Next(near, m.Exits(near).First())))
					}
				}
			})
		}
		group.Wait()
	}
}

func TestWarmDistanceDoesNotAllocate(t *testing.T) {
	for _, m := range []*mazes.Maze{load(t, "classic"), generate(t, 200, 200)} {
		c := mazes.Cell(0)
		ask := func() {
			c = (c + 1) % mazes.Cell(m.Cells()-1)
			m.Distance(c+1, c)
		}
		for range 1000 {
			ask()
		}
		assert.Zero(t, testing.AllocsPerRun(500, ask))
	}
}

func BenchmarkDistance(b *testing.B) {
	for _, m := range []*mazes.Maze{load(b, "classic"), generate(b, 600, 500)} {
		b.Run(m.Name(), func(b *testing.B) {
			pellets := m.Pellets()
			for _, c := range pellets {
				m.Distance(m.PacmanStart(), c)
			}
			for i := 0; b.Loop(); i++ {
				m.Distance(m.PacmanStart(), pellets[i%len(pellets)])
			}
		})
	}
}
