package variation_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pacrl/pacrl/internal/testutil/fixture"
	"github.com/pacrl/pacrl/internal/testutil/mazetest"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
	"github.com/pacrl/pacrl/pacman/rules"
	"github.com/pacrl/pacrl/pacman/variation"
)

func TestMovesStickAsOftenAsAskedButNeverTheFirst(t *testing.T) {
	env := fixture.Env(t, rules.Berkeley(), fixture.Maze(t, "%%%%%\n%P .%\n%%%%%"))
	stuck := 0
	for seed := range uint64(100) {
		s := env.Reset(seed)
		require.Equal(t, mazes.East, variation.Stick(0.99, &s, mazes.East, mazes.West))
		for range 100 {
			if env.StepInPlace(&s, mazes.Stop); variation.Stick(0.25, &s, mazes.East, mazes.West) == mazes.West {
				stuck++
			}
		}
	}
	assert.InDelta(t, 2500, stuck, 150)
}

func TestRandomStartsAreSafeAndKeepThePellets(t *testing.T) {
	moved := 0
	for seed := range uint64(150) {
		r := rules.All()[seed%uint64(len(rules.All()))]
		base, err := pacman.New(r, mazetest.Random(seed))
		if err != nil {
			continue
		}
		games, err := variation.New(base, variation.Options{RandomStart: true})
		require.NoError(t, err)
		model, usual := games.Env(seed).Model(), base.Model().Maze(0)
		maze := model.Maze(0)
		require.Equal(t, base.Model().Levels(), model.Levels())
		require.Equal(t, variation.Walls(usual), variation.Walls(maze))
		require.Len(t, maze.Pellets(), len(usual.Pellets()))
		parsed, err := mazes.ReadOptions{Literal: true}.Parse(maze.String())
		require.NoError(t, err)
		for cell := range mazes.Cell(maze.Cells()) {
			require.Equal(t, parsed.Distance(cell, parsed.PacmanStart()), maze.Distance(cell, maze.PacmanStart()))
		}
		if maze.PacmanStart() != usual.PacmanStart() {
			moved++
			for _, ghost := range maze.GhostStarts() {
				require.GreaterOrEqual(t, maze.Distance(ghost, maze.PacmanStart()), 5)
			}
		}
	}
	assert.Greater(t, moved, 20)
}

func TestEpisodesDrawEveryMazeOfASet(t *testing.T) {
	split, err := variation.Counts{Train: 8, Validate: 1, Test: 1}.Generate(variation.DefaultGenerateOptions())
	require.NoError(t, err)
	set := split[variation.Train]
	games, err := variation.New(fixture.Env(t, rules.Berkeley(), set.Maze(0)), variation.Options{Mazes: set})
	require.NoError(t, err)
	drawn := map[string]int{}
	for seed := range uint64(800) {
		drawn[variation.Walls(games.Env(seed).Model().Maze(0))]++
	}
	for i := range set.Len() {
		assert.InDelta(t, 100, drawn[set.Walls(i)], 40)
	}
}
