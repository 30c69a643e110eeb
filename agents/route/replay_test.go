package route_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pacrl/pacrl/agents/route"
	"github.com/pacrl/pacrl/internal/testutil/fixture"
	"github.com/pacrl/pacrl/internal/testutil/mazetest"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
	"github.com/pacrl/pacrl/pacman/rules"
)

func newGame(t testing.TB, r pacman.Rules, m *mazes.Maze, team ...pacman.Behaviour) *pacman.Env {
	t.Helper()
	r.Ghosts.Team = team
	return fixture.Env(t, r, m)
}

// replay plays a route in the engine. No move may come after the end or cost a life.
func replay(t testing.TB, env *pacman.Env, seed uint64, r route.Route) *pacman.State {
	t.Helper()
	s := env.Reset(seed)
	for _, move := range r.Moves {
		require.False(t, s.Done(), "%s: %s", r.Method, r.Letters())
		require.False(t, env.StepInPlace(&s, move).Died, "%s: %s", r.Method, r.Letters())
	}
	return &s
}

// requireWins checks that each method proves a length, and that its route wins
// UC Berkeley's game without ghosts. It returns the last score.
func requireWins(t *testing.T, p route.Problem, length int, methods ...route.Method) (score int) {
	t.Helper()
	env := newGame(t, rules.Berkeley(), p.Maze)
	for _, method := range methods {
		r, err := method.Solve(t.Context(), p, 0)
		require.NoError(t, err, "%s on %s", method, p.Maze.Name())
		require.True(t, r.Optimal, "%s on %s", method, p.Maze.Name())
		require.Len(t, r.Moves, length, "%s on %s", method, p.Maze.Name())
		end := replay(t, env, 0, r)
		require.Equal(t, pacman.Won, end.Outcome(), "%s on %s", method, p.Maze.Name())
		score = end.Score()
	}
	return score
}

var textbookMethods = []route.Method{route.BFS, route.AStar, route.Deepening, route.SAT, route.GraphPlan, route.IP}

func TestRoutesClearRandomMazesInTheEngine(t *testing.T) {
	small := 0
	for seed := range uint64(100) {
		p := route.Pellets(mazetest.Sized(seed, 10, 0).WithoutDoors())
		if len(p.Targets) == 0 {
			continue
		}
		r, err := route.Corridors.Solve(t.Context(), p, 0)
		require.NoError(t, err)
		requireWins(t, p, len(r.Moves), route.Auto)
		if len(p.Targets) <= 10 {
			small++
			requireWins(t, p, len(r.Moves), append(textbookMethods, route.BranchAndBound)...)
		}
	}
	assert.Greater(t, small, 20)
}

func TestShortestClearOfClassic(t *testing.T) {
	requireWins(t, route.Pellets(fixture.Maze(t, "classic")), 287, route.Auto)
	withPower := newGame(t, rules.PacBuzz(), fixture.Maze(t, "classic"))
	assert.Equal(t, 291, play(t, withPower, route.DefaultOptions()).Steps())
}

// The mazes are classic with all but a random few of its pellets removed.
func TestScatteredPellets(t *testing.T) {
	for _, pellets := range []int{4, 8, 12, 20, 30, 40, 80} {
		m, err := mazes.Load(fmt.Sprintf("testdata/classic%d.lay", pellets))
		require.NoError(t, err)
		p := route.Pellets(m.WithoutDoors())
		require.Len(t, p.Targets, pellets)
		want, err := route.Corridors.Solve(t.Context(), p, 0)
		require.NoError(t, err)
		requireWins(t, p, len(want.Moves), route.Auto)
		if pellets <= 40 {
			requireWins(t, p, len(want.Moves), route.AStar, route.BranchAndBound)
		}
	}
}

func TestBerkeleyPaths(t *testing.T) {
	for name, want := range map[string]struct{ length, bfs, astar int }{
		"testMaze": {7, 7, 7}, "tinyMaze": {8, 15, 14}, "mediumMaze": {68, 269, 221},
		"bigMaze": {210, 620, 549}, "openMaze": {54, 682, 535},
	} {
		p := route.Path(fixture.Layout(t, name))
		requireWins(t, p, want.length, textbookMethods...)
		for method, nodes := range map[route.Method]int{route.BFS: want.bfs, route.AStar: want.astar} {
			r, err := method.Solve(t.Context(), p, 0)
			require.NoError(t, err)
			assert.Equal(t, nodes, r.Work, "%s on %s", method, name)
		}
	}
}

func TestBerkeleyCorners(t *testing.T) {
	for name, want := range map[string]struct{ length, bfs int }{
		"tinyCorners": {28, 252}, "mediumCorners": {106, 1966}, "bigCorners": {162, 7949},
	} {
		// These layouts have a pellet in each corner, so the route wins.
		p, err := route.Corners(fixture.Layout(t, name))
		require.NoError(t, err)
		requireWins(t, p, want.length, route.Auto, route.BFS, route.AStar)
		r, err := route.BFS.Solve(t.Context(), p, 0)
		require.NoError(t, err)
		assert.Equal(t, want.bfs, r.Work, name)
	}
}

func TestBerkeleyPellets(t *testing.T) {
	for name, want := range map[string]struct{ length, score int }{
		"testSearch": {7, 513}, "tinySearch": {27, 573}, "trickySearch": {60, 570}, "smallSearch": {34, 636},
		"tinySafeSearch": {18, 592}, "mediumSafeSearch": {75, 795}, "bigSafeSearch": {106, 1204},
		"openSearch": {89, 1301}, "mediumSearch": {152, 1428}, "bigSearch": {276, 2434},
		"smallClassic": {60, 990}, "mediumClassic": {113, 1357},
	} {
		p := route.Pellets(fixture.Layout(t, name))
		assert.Equal(t, want.score, requireWins(t, p, want.length, route.Auto), name)
		if len(p.Targets) <= 17 {
			requireWins(t, p, want.length, append(textbookMethods, route.BranchAndBound)...)
		}
	}
}
