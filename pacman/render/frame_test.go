package render_test

import (
	"image"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pacrl/pacrl/internal/testutil/fixture"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
	"github.com/pacrl/pacrl/pacman/render"
	"github.com/pacrl/pacrl/pacman/rules"
)

// ring hides its ghost from Pac-Man's corridors.
const ring = "%%%%%%%\n%Po...%\n%.%%%.%\n%....G%\n%%%%%%%\n"

func newEnv(t *testing.T, r pacman.Rules, nameOrText string) *pacman.Env {
	t.Helper()
	return fixture.Env(t, r, fixture.Maze(t, nameOrText))
}

func cellAt(s *pacman.State, x, y int) mazes.Cell { return s.Maze().At(mazes.Point{X: x, Y: y}) }

func TestTheMostDangerousGhostOfACellShows(t *testing.T) {
	env := newEnv(t, rules.Arcade(), "arcade")
	s := env.Reset(0)
	require.NoError(t, s.SetPacman(cellAt(&s, 1, 2), mazes.South))
	s, _ = env.Step(s, mazes.South) // only during a fright can a ghost be scared
	cell := cellAt(&s, 4, 1)
	for i, step := range []struct {
		ghost pacman.GhostState
		want  string
	}{
		{pacman.GhostState{Cell: cell, Status: pacman.Returning}, `"`},
		{pacman.GhostState{Cell: cell, Scared: uint16(s.Power())}, "g"},
		{pacman.GhostState{Cell: cell}, "G"},
		{pacman.GhostState{Cell: cell, Scared: uint16(s.Power())}, "G"},
	} {
		require.NoError(t, s.SetGhost(i, step.ghost))
		assert.Equal(t, step.want+"\n", render.Board(&s.World).Around(cell, 1, 1).String())
	}
}

func TestDoorsFruitAndDeathHaveSymbols(t *testing.T) {
	r := rules.Arcade()
	r.Board.FruitAfter = []int{1}
	env := newEnv(t, r, "arcade")
	s := env.Reset(0)
	assert.Contains(t, render.Board(&s.World).String(), "%--%")
	assert.NotContains(t, render.Board(&s.World).String(), "F")
	for range 3 {
		s, _ = env.Step(s, mazes.East)
	}
	assert.Contains(t, render.Board(&s.World).String(), "F")

	env = newEnv(t, rules.Berkeley(), "%%%%%\n%PG.%\n%%%%%\n")
	s, _ = env.Step(env.Reset(0), mazes.East)
	assert.Equal(t, "%%%%%\n% X.%\n%%%%%\n", render.Board(&s.World).String())
}

func TestAGhostsViewHidesPacman(t *testing.T) {
	env := newEnv(t, rules.PacBuzz(), ring)
	obs := env.Observe(env.Reset(0), pacman.Ghost(0))
	view := render.View(&obs)
	assert.Equal(t, "%%%%%%%\n%????.%\n%?%%%.%\n%....G%\n%%%%%%%\n", view.String())
	assert.Equal(t, image.Rect(0, 0, 3, 2), view.Around(obs.Pacman(), 3, 2).Window)
	assert.Zero(t, count(paint(t, view), yellow))
}

func TestAroundKeepsTheCellInAWindowInsideTheMaze(t *testing.T) {
	s := newEnv(t, rules.PacBuzz(), "classic").Reset(0)
	board := render.Board(&s.World)
	for cell := range mazes.Cell(s.Maze().Cells()) {
		window, at := board.Around(cell, 9, 4).Window, s.Maze().Point(cell)
		require.Equal(t, image.Pt(9, 4), window.Size())
		require.True(t, window.In(board.Window) && image.Pt(at.X, at.Y).In(window), "%v around %v", window, at)
	}
	assert.Equal(t, image.Rect(5, 4, 8, 7), board.Around(cellAt(&s, 6, 5), 3, 3).Window)
	assert.Equal(t, board.Window, board.Around(s.Pacman(), 100, 100).Window)
	assert.Empty(t, board.Around(s.Pacman(), -1, -1).String())
}
