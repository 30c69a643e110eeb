package mazes_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pacrl/pacrl/mazes"
)

func xy(x, y int) mazes.Point { return mazes.Point{X: x, Y: y} }

func lines(rows ...string) string { return strings.Join(rows, "\n") + "\n" }

func parse(tb testing.TB, rows ...string) *mazes.Maze {
	tb.Helper()
	m, err := mazes.Parse(lines(rows...))
	require.NoError(tb, err)
	return m
}

func load(tb testing.TB, nameOrPath string) *mazes.Maze {
	tb.Helper()
	m, err := mazes.Load(nameOrPath)
	require.NoError(tb, err)
	return m
}

func generate(tb testing.TB, width, height int) *mazes.Maze {
	tb.Helper()
	o := mazes.DefaultGenerateOptions()
	o.Width, o.Height, o.Tunnels = width, height, 1
	m, err := mazes.Generate(o)
	require.NoError(tb, err)
	return m
}

func points(m *mazes.Maze, cells ...mazes.Cell) (list []mazes.Point) {
	for _, c := range cells {
		list = append(list, m.Point(c))
	}
	return list
}

func where(m *mazes.Maze, holds func(mazes.Cell) bool) (list []mazes.Point) {
	for c := range mazes.Cell(m.Cells()) {
		if holds(c) {
			list = append(list, m.Point(c))
		}
	}
	return list
}

// requireRoundTrip checks that a maze's text gives it back, every table included.
func requireRoundTrip(tb testing.TB, m *mazes.Maze) {
	tb.Helper()
	back, err := mazes.Parse(m.String())
	require.NoError(tb, err, "\n%v", m)
	require.Equal(tb, m, back.WithName(m.Name()))
}
