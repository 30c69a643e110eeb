package ghosts_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pacrl/pacrl/internal/testutil/fixture"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
)

const north, east, south, west, stop = mazes.North, mazes.East, mazes.South, mazes.West, mazes.Stop

var clockwise = [4]mazes.Move{north, east, south, west}

func at(maze *mazes.Maze, x, y int) mazes.Cell { return maze.At(mazes.Point{X: x, Y: y}) }

func newEnv(t *testing.T, r pacman.Rules, maze *mazes.Maze, team ...pacman.Behaviour) *pacman.Env {
	t.Helper()
	r.Ghosts.Team = team
	return fixture.Env(t, r, maze)
}

// oddsAtStart puts the first ghost on its start, due to move, and asks the engine for its odds.
func oddsAtStart(t *testing.T, env *pacman.Env, ghost pacman.GhostState, pacmanHeading mazes.Move) pacman.Odds {
	t.Helper()
	w := env.Model().Start()
	ghost.Cell, ghost.Wait = w.Ghost(0).Cell, -1
	require.NoError(t, w.SetGhost(0, ghost))
	require.NoError(t, w.SetPacman(w.Pacman(), pacmanHeading))
	return env.Model().Odds(&w)
}

// evenly returns equal odds for the moves with these letters.
func evenly(t *testing.T, letters string) pacman.Odds {
	t.Helper()
	var moves mazes.Moves
	for _, letter := range letters {
		move, err := mazes.ParseMove(letter)
		require.NoError(t, err)
		moves = moves.With(move)
	}
	return pacman.Evenly(moves)
}

// onward returns the moves of a ghost that turns back only in a dead end.
func onward(maze *mazes.Maze, cell mazes.Cell, heading mazes.Move) mazes.Moves {
	if ahead := maze.Exits(cell).Without(heading.Reverse()); ahead != 0 {
		return ahead
	}
	return maze.Exits(cell)
}
