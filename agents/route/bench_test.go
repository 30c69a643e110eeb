package route_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pacrl/pacrl/agents/route"
	"github.com/pacrl/pacrl/mazes"
)

func benchmarkMethods(b *testing.B, name string, pose func(*testing.B) route.Problem, methods ...route.Method) {
	for _, method := range methods {
		b.Run(name+"/"+string(method), func(b *testing.B) {
			p := pose(b)
			var r route.Route
			var err error
			for b.Loop() {
				r, err = method.Solve(b.Context(), p, 0)
			}
			require.NoError(b, err)
			b.ReportMetric(float64(len(r.Moves)), "moves")
			b.ReportMetric(float64(r.LowerBound), "bound")
			b.ReportMetric(float64(r.Work), "work")
		})
	}
}

func BenchmarkPath(b *testing.B) {
	for _, name := range []string{"mediumMaze", "bigMaze", "openMaze"} {
		benchmarkMethods(b, name, func(b *testing.B) route.Problem { return route.Path(layout(b, name)) }, textbookMethods...)
	}
}

func BenchmarkFewPellets(b *testing.B) {
	for _, name := range []string{"tinySearch", "trickySearch"} {
		pose := func(b *testing.B) route.Problem { return route.Pellets(layout(b, name)) }
		benchmarkMethods(b, name, pose, append(textbookMethods, route.BranchAndBound, route.Corridors, route.Nearest)...)
	}
}

func BenchmarkManyPellets(b *testing.B) {
	methods := []route.Method{route.Auto, route.BranchAndBound, route.Nearest}
	for _, name := range []string{"openSearch", "mediumSearch", "bigSearch"} {
		benchmarkMethods(b, name, func(b *testing.B) route.Problem { return route.Pellets(layout(b, name)) }, methods...)
	}
	benchmarkMethods(b, "classic", func(b *testing.B) route.Problem { return route.Pellets(builtin(b, "classic")) }, methods...)
	for _, side := range []int{31, 41, 61} {
		benchmarkMethods(b, fmt.Sprint("generated", side), func(b *testing.B) route.Problem {
			options := mazes.DefaultGenerateOptions()
			options.Width, options.Height, options.Seed = side, side, 7
			m, err := mazes.Generate(options)
			require.NoError(b, err)
			return route.Pellets(m)
		}, route.Auto, route.Nearest)
	}
}
