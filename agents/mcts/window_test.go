package mcts

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pacrl/pacrl/agents"
	"github.com/pacrl/pacrl/internal/testutil/fixture"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
	"github.com/pacrl/pacrl/pacman/rules"
)

func largeMaze(t *testing.T) *mazes.Maze {
	t.Helper()
	options := mazes.DefaultGenerateOptions()
	options.Width, options.Height, options.Tunnels = 101, 101, 2
	maze, err := mazes.Generate(options)
	require.NoError(t, err)
	require.Nil(t, maze.DistanceRows())
	return maze
}

func TestAWindowHasTheDistancesNearPacman(t *testing.T) {
	w := fixture.Env(t, rules.Berkeley(), largeMaze(t)).Model().Start()
	maze := w.Maze()
	v := newWindow(maze)
	for _, centre := range []mazes.Cell{maze.PacmanStart(), 0, maze.Pellets()[3000]} {
		require.NoError(t, w.SetPacman(centre, mazes.Stop))
		v.follow(&w)
		require.Len(t, v.cells, 1+windowCells)
		for _, from := range v.cells[1:40] {
			for to, want := range maze.DistancesFrom(from) {
				if got := int32(v.from(from).to(mazes.Cell(to))); got < min(want, far) || got != want && want <= nearRange {
					t.Fatalf("from %d to %d: got %d, want %d", from, to, got, want)
				}
			}
		}
	}
}

func TestPelletsBeyondTheWindowAreFound(t *testing.T) {
	const side = 80
	empty := strings.Repeat(" ", side-1)
	text := "%." + empty + "%\n" + strings.Repeat("% "+empty+"%\n", side/2) + "%" + empty + "P%\n" +
		strings.Repeat("% "+empty+"%\n", side/2) + "%o" + empty + "%\n"
	wall := strings.Repeat("%", side+2)
	maze, err := mazes.Parse(wall + "\n" + text + wall)
	require.NoError(t, err)
	r := rules.PacBot()
	options := DefaultOptions()
	options.Simulations = 5
	agent, err := New(options)
	require.NoError(t, err)
	r.MaxSteps = 6 * side
	end, err := agents.Play(t.Context(), fixture.Env(t, r, maze), agent, 0)
	require.NoError(t, err)
	assert.Equal(t, pacman.Won, end.Outcome())
}

func TestALargeMazeIsPlayedWellAndTheSameTwice(t *testing.T) {
	r := rules.PacBuzz()
	r.MaxSteps = 150
	env := fixture.Env(t, r, largeMaze(t))
	options := DefaultPOMCPOptions()
	options.Simulations = 20
	agent, err := NewPOMCP(options)
	require.NoError(t, err)
	first, err := agents.Play(t.Context(), env, agent, 0)
	require.NoError(t, err)
	again, err := agents.Play(t.Context(), env, agent, 0)
	require.NoError(t, err)
	assert.Greater(t, first.Score(), 8*r.MaxSteps, "he eats on most moves")
	assert.Equal(t, first.AppendKey(nil), again.AppendKey(nil))
}
