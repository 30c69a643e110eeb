package bfs_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pacrl/pacrl/internal/bfs"
	"github.com/pacrl/pacrl/internal/testutil/fixture"
	"github.com/pacrl/pacrl/internal/testutil/mazetest"
	"github.com/pacrl/pacrl/mazes"
)

func TestOneSearchFindsTheDistancesOfMazeAfterMaze(t *testing.T) {
	var s bfs.Search
	for seed := range uint64(100) {
		maze := mazetest.Random(seed)
		from := maze.PacmanStart()
		s.Start(maze, from)
		for at, ok := s.Next(); ok; at, ok = s.Next() {
			require.Equal(t, maze.Distance(from, at.Cell), at.Steps, "seed %d", seed)
			require.Equal(t, max(at.Steps-1, 0), maze.Distance(maze.Next(from, at.First), at.Cell), "seed %d", seed)
			s.Spread(at, mazes.Directions)
		}
		for to := range mazes.Cell(maze.Cells()) {
			cell, steps := s.Nearest(maze, from, func(cell mazes.Cell) bool { return cell == to })
			require.Equal(t, maze.Distance(from, to), steps, "seed %d", seed)
			require.Equal(t, steps != mazes.Unreachable, cell == to, "seed %d", seed)
			require.LessOrEqual(t, bfs.FewestSteps(maze, from, to), steps, "seed %d", seed)
		}
	}
}

func TestSpreadKeepsToTheGivenMoves(t *testing.T) {
	maze := fixture.Maze(t, "%%%%%%%", "%..P..%", "%%%%%%%")
	var s bfs.Search
	var reached []mazes.Cell
	s.Start(maze, 1, 3)
	for at, ok := s.Next(); ok; at, ok = s.Next() {
		reached = append(reached, at.Cell)
		s.Spread(at, mazes.Only(mazes.East))
	}
	assert.Equal(t, []mazes.Cell{1, 3, 2, 4}, reached)
}
