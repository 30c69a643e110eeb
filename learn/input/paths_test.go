package input

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pacrl/pacrl/internal/dice"
	"github.com/pacrl/pacrl/internal/testutil/mazetest"
	"github.com/pacrl/pacrl/mazes"
)

func TestAStepAlongACorridorGivesTheDistancesOfASearch(t *testing.T) {
	var walker paths
	for seed := range uint64(150) {
		maze, random := mazetest.Random(seed), dice.New(seed)
		for cell, step := maze.PacmanStart(), 0; step < 100; step++ {
			var fresh paths
			fresh.measure(maze, cell)
			walker.measure(maze, cell)
			for move := range maze.Exits(cell).With(mazes.Stop).All() {
				require.Equal(t, fresh.through[move], walker.through[move], "seed %d, cell %d, %v", seed, cell, move)
			}
			if next := maze.Next(cell, mazes.Move(random.IntN(4))); next != mazes.NoCell {
				cell = next
			}
		}
	}
}
