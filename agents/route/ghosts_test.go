package route_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pacrl/pacrl/agents/route"
	"github.com/pacrl/pacrl/internal/testutil/fixture"
	"github.com/pacrl/pacrl/internal/testutil/mazetest"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
	"github.com/pacrl/pacrl/pacman/ghosts"
	"github.com/pacrl/pacrl/pacman/rules"
)

func withGhosts(env *pacman.Env, pose func(*mazes.Maze) route.Problem) route.Problem {
	model := env.Model()
	return pose(model.Maze(0)).Avoiding(model, model.Start())
}

// fewestSafeSteps searches the engine's own states for the first that is done,
// and returns 0 if there is none within the limit.
func fewestSafeSteps(env *pacman.Env, limit int, done func(pacman.Events) bool) int {
	layer, seen := []pacman.State{env.Reset(0)}, map[string]bool{}
	for steps := 1; steps <= limit; steps++ {
		var next []pacman.State
		for _, s := range layer {
			for move := range env.Model().Legal(&s.World).All() {
				after, result := env.Step(s, move)
				if !result.Died && done(result.Events) {
					return steps
				}
				if key := string(after.AppendKey(nil)); !result.Died && !seen[key] {
					seen[key], next = true, append(next, after)
				}
			}
		}
		layer = next
	}
	return 0
}

func TestSATAroundGhostsMatchesASearchOfTheEngine(t *testing.T) {
	detours, hopeless := 0, 0
	for seed := range uint64(300) {
		m, sets := mazetest.Sized(seed, 7, 1+int(seed%2)), rules.All()
		if len(m.Pellets()) > 6 || len(m.PowerPellets()) > 0 {
			continue // scared ghosts move at random
		}
		r := sets[seed%uint64(len(sets))]
		r.Board.PelletsEverywhere = false
		env := newGame(t, r, m, ghosts.Blinky(), ghosts.Pinky())
		p, done := withGhosts(env, route.Pellets), func(e pacman.Events) bool { return e.Cleared }
		if seed%3 == 0 {
			p, done = withGhosts(env, route.Path), func(e pacman.Events) bool { return e.Ate == mazes.Pellet }
		}
		want := fewestSafeSteps(env, 40, done)
		if want == 0 {
			_, err := route.SAT.Solve(t.Context(), p, 6)
			require.Error(t, err, "seed %d", seed)
			hopeless++
			continue
		}
		got, err := route.SAT.Solve(t.Context(), p, 0)
		require.NoError(t, err, "seed %d", seed)
		require.True(t, got.Optimal, "seed %d", seed)
		require.Len(t, got.Moves, want, "seed %d", seed)
		require.True(t, done(replay(t, env, seed, got).Events()), "seed %d", seed)

		free, err := route.BFS.Solve(t.Context(), route.Problem{Maze: p.Maze, Start: p.Start, Targets: p.Targets, Any: p.Any}, 0)
		require.NoError(t, err)
		if len(free.Moves) < want {
			detours++
		}
	}
	assert.Greater(t, detours, 5)
	assert.Greater(t, hopeless, 5)
}

func TestARouteIsSafeWhateverARandomGhostDoes(t *testing.T) {
	m := fixture.Maze(t,
		"%%%%%%%%%%%%%%%",
		"%.    P  . G  %",
		"%%%%%%%%%%%%%%%")
	env := newGame(t, rules.Berkeley(), m, ghosts.Random())
	r, err := route.Auto.Solve(t.Context(), withGhosts(env, route.Path), 0)
	require.NoError(t, err)
	assert.Equal(t, "WWWWW", r.Letters(), "the nearer pellet is safe only if the ghost goes east")
}

func TestAGhostInTheWayMeansNoRoute(t *testing.T) {
	env := newGame(t, rules.Berkeley(), fixture.Maze(t, "%%%%%%%%", "%P   G.%", "%%%%%%%%"), ghosts.Blinky())
	_, err := route.SAT.Solve(t.Context(), withGhosts(env, route.Pellets), 0)
	assert.ErrorIs(t, err, route.ErrNoRoute)
}

func TestAvoidingIsChecked(t *testing.T) {
	tiny, classic := newGame(t, rules.Berkeley(), fixture.Maze(t, "tiny"), ghosts.Blinky()), newGame(t, rules.PacBuzz(), fixture.Maze(t, "classic"), ghosts.Blinky())
	_, err := route.BFS.Solve(t.Context(), withGhosts(tiny, route.Pellets), 0)
	assert.ErrorContains(t, err, "use sat")

	path := route.Path(classic.Model().Maze(0))
	for want, p := range map[string]route.Problem{
		"ignore the ghosts and use corridors": withGhosts(classic, route.Pellets),
		"needs a game's model":                path.Avoiding(pacman.Model{}, pacman.World{}),
		"build it on World.Maze":              path.Avoiding(tiny.Model(), tiny.Model().Start()),
		"out of sight":                        path.Avoiding(classic.Model(), classic.Observe(classic.Reset(0), pacman.Pacman).World),
	} {
		_, err := route.Auto.Solve(t.Context(), p, 0)
		assert.ErrorContains(t, err, want)
	}
}
