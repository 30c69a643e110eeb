package mazes_test

import (
	"math"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pacrl/pacrl/mazes"
)

func TestDistanceRowsMatchASearch(t *testing.T) {
	maze, err := mazes.Builtin("classic") // its house has no way in
	require.NoError(t, err)
	rows := maze.DistanceRows()
	require.Len(t, rows, maze.Cells())
	for from, row := range rows {
		for to, want := range maze.DistancesFrom(mazes.Cell(from)) {
			if got := row.To(mazes.Cell(to)); int32(got) != min(want, math.MaxUint16) {
				t.Fatalf("from %d to %d: got %d, want %d", from, to, got, want)
			}
		}
	}

	row := strings.Repeat(".", 65) + "\n"
	large, err := mazes.Parse("P" + row[1:] + strings.Repeat(row, 64))
	require.NoError(t, err)
	assert.Nil(t, large.DistanceRows())
}
