package benchmarks

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pacrl/pacrl/agents/route"
	"github.com/pacrl/pacrl/internal/testutil/reference"
	"github.com/pacrl/pacrl/mazes"
)

// benchmarkRoutes solves one problem an op by each method.
func benchmarkRoutes(b *testing.B, name string, pose func(*testing.B) route.Problem, methods ...route.Method) {
	for _, method := range methods {
		b.Run(name+"/"+string(method), func(b *testing.B) {
			problem := pose(b)
			var r route.Route
			var err error
			for b.Loop() {
				r, err = method.Solve(b.Context(), problem, 0)
			}
			require.NoError(b, err)
			b.ReportMetric(float64(len(r.Moves)), "moves")
			b.ReportMetric(float64(r.LowerBound), "bound")
			b.ReportMetric(float64(r.Work), "work")
		})
	}
}

func BenchmarkRoute(b *testing.B) {
	berkeley := func(name string, pose func(*mazes.Maze) route.Problem, methods ...route.Method) {
		benchmarkRoutes(b, name, func(b *testing.B) route.Problem {
			maze, err := mazes.Load(reference.Path(b, "berkeley/layouts/"+name+".lay"))
			require.NoError(b, err)
			return pose(maze)
		}, methods...)
	}
	textbook := []route.Method{route.BFS, route.AStar, route.Deepening, route.SAT, route.GraphPlan, route.IP}
	berkeley("mediumMaze", route.Path, textbook...)
	berkeley("tinySearch", route.Pellets, append(textbook, route.BranchAndBound, route.Corridors)...)
	berkeley("mediumSearch", route.Pellets, route.Auto)
	berkeley("bigSearch", route.Pellets, route.Auto)

	benchmarkRoutes(b, "classic", func(b *testing.B) route.Problem { return route.Pellets(classic(b)) }, route.Auto, route.Nearest)
	for _, side := range []int{31, 41} {
		benchmarkRoutes(b, fmt.Sprint("generated", side), func(b *testing.B) route.Problem {
			options := mazes.DefaultGenerateOptions()
			options.Width, options.Height, options.Seed = side, side, 7
			maze, err := mazes.Generate(options)
			require.NoError(b, err)
			return route.Pellets(maze)
		}, route.Auto)
	}
}
