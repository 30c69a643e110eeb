package belief_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"maps"
	"math"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pacrl/pacrl/agents"
	"github.com/pacrl/pacrl/agents/belief"
	"github.com/pacrl/pacrl/internal/dice"
	"github.com/pacrl/pacrl/internal/testutil/fixture"
	"github.com/pacrl/pacrl/internal/testutil/mazetest"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
	"github.com/pacrl/pacrl/pacman/ghosts"
	"github.com/pacrl/pacrl/pacman/rules"
)

// requireSound checks that the belief allows the truth, and that a drawn world looks like it.
func requireSound(t *testing.T, env *pacman.Env, filter *belief.Filter, state *pacman.State) {
	t.Helper()
	for ghost := range state.Ghosts() {
		cells, sum := filter.Belief(ghost), 0.0
		for _, p := range cells {
			sum += p
		}
		found := !filter.Exact(ghost)
		for g := range filter.States(ghost) {
			found = found || g == state.Ghost(ghost)
		}
		if !found || cells[state.Ghost(ghost).Cell] <= 0 || math.Abs(sum-1) > 1e-9 {
			t.Fatalf("step %d: the belief sums to %v, or misses ghost %d: %+v", state.Steps(), sum, ghost, state.Ghost(ghost))
		}
	}
	var drawn pacman.World
	filter.Sample(&drawn, dice.New(0))
	model := env.Model()
	got, want := model.Observe(&drawn, pacman.Pacman), model.Observe(&state.World, pacman.Pacman)
	require.Equal(t, want.AppendKey(nil), got.AppendKey(nil), "step %d", state.Steps())
	require.True(t, maps.Equal(maps.Collect(drawn.Items()), maps.Collect(state.Items())), "step %d", state.Steps())
}

func TestTheTruthIsNeverRuledOut(t *testing.T) {
	cramped := belief.DefaultFilterOptions()
	cramped.MaxStates, cramped.Particles = 3, 10
	sights := []pacman.Sight{pacman.CorridorSight, pacman.Radius(0), pacman.Radius(3), pacman.FullSight}
	var deaths, clears, meals int
	for seed := range uint64(60) {
		r := rules.All()[seed%5]
		r.Lives, r.Levels, r.Pacman.Sensor = 5, 3, seed%3 == 0
		env := newEnv(t, r, sights[seed%4], mazetest.Sized(seed, 9, int(seed%7)), mazetest.Random(seed))
		snapshots := cautiousWalk(env, seed, 60)
		for _, options := range []belief.FilterOptions{belief.DefaultFilterOptions(), particles(5), cramped} {
			filter := newFilter(t, env, options)
			for _, now := range snapshots {
				require.NoError(t, filter.Update(&now.obs))
				requireSound(t, env, filter, &now.state)
				if events := now.obs.Events(); events.Died {
					deaths++
				} else if events.Cleared {
					clears++
				} else if events.GhostsEaten != 0 {
					meals++
				}
			}
		}
	}
	assert.Positive(t, min(deaths, clears, meals), "the games must cover every kind of event")
}

func TestBuiltInGamesStayExact(t *testing.T) {
	for _, r := range rules.All() {
		env := newEnv(t, r, pacman.CorridorSight, fixture.Maze(t, "classic"))
		filter := newFilter(t, env, belief.DefaultFilterOptions())
		for _, now := range cautiousWalk(env, 1, 150) {
			require.NoError(t, filter.Update(&now.obs))
			requireSound(t, env, filter, &now.state)
			require.True(t, filter.Exact(0) && filter.Exact(1) && filter.Exact(2) && filter.Exact(3), r.Name)
		}
	}
}

func TestDrivenGhostsForceRecoveryUnlessDoubted(t *testing.T) {
	r := rules.PacBuzz()
	r.Lives, r.MaxSteps = 20, 80
	env := newEnv(t, r, pacman.CorridorSight, fixture.Maze(t, loops))
	surprises := func(options belief.FilterOptions) (count int) {
		filter := newFilter(t, env, options)
		_, err := agents.Play(t.Context(), env, new(agents.Random), 1, agents.DriveGhost(0, new(agents.Random)),
			agents.OnState(func(s pacman.State) error {
				obs := env.Observe(s, pacman.Pacman)
				require.NoError(t, filter.Update(&obs))
				if options.Doubt > 0 && !s.Over() {
					requireSound(t, env, filter, &s)
				}
				if seen := obs.Ghost(0); seen.Status != pacman.Absent {
					assert.InDelta(t, 1, filter.Belief(0)[seen.Cell], 1e-12)
				}
				if !filter.Exact(0) {
					count++
				}
				return nil
			}))
		require.NoError(t, err)
		return count
	}
	trusting, doubting, sampling := belief.DefaultFilterOptions(), belief.DefaultFilterOptions(), particles(50)
	doubting.Doubt, sampling.Doubt = 0.1, 0.1
	assert.Positive(t, surprises(trusting))
	assert.Zero(t, surprises(doubting))
	assert.Positive(t, surprises(sampling))
}

func TestVeryFastGhostsAreSampled(t *testing.T) {
	r := rules.Berkeley()
	r.Ghosts.Team, r.Paces[0].Pacman, r.Paces[0].Ghosts = []pacman.Behaviour{ghosts.Free()}, 40, []int{1}
	env := newEnv(t, r, pacman.CorridorSight, fixture.Maze(t, "classic"))
	options := belief.DefaultFilterOptions()
	options.MaxStates = 50
	filter := newFilter(t, env, options)
	for _, now := range cautiousWalk(env, 1, 4) {
		require.NoError(t, filter.Update(&now.obs))
		requireSound(t, env, filter, &now.state)
	}
	assert.False(t, filter.Exact(0))
}

func TestSkippedAndRepeatedObservations(t *testing.T) {
	env := newEnv(t, rules.PacBuzz(), pacman.CorridorSight, fixture.Maze(t, "classic"))
	snapshots, filter := cautiousWalk(env, 2, 30), newFilter(t, env, belief.DefaultFilterOptions())
	for _, now := range snapshots[:20] {
		require.NoError(t, filter.Update(&now.obs))
		require.NoError(t, filter.Update(&now.obs))
	}
	assert.True(t, filter.Exact(0))

	late := snapshots[29]
	require.NoError(t, filter.Update(&late.obs))
	assert.False(t, filter.Exact(0))
	for ghost := range 4 {
		assert.Positive(t, filter.Belief(ghost)[late.state.Ghost(ghost).Cell])
	}
	assert.Nil(t, filter.Belief(4))
	assert.Nil(t, filter.Belief(-1))
}

func TestSamplesFollowTheBeliefWithoutAllocating(t *testing.T) {
	env := newEnv(t, rules.Berkeley(), pacman.CorridorSight, fixture.Maze(t, "classic"))
	filter := newFilter(t, env, belief.DefaultFilterOptions())
	for _, now := range cautiousWalk(env, 3, 15) {
		require.NoError(t, filter.Update(&now.obs))
	}
	const draws = 200_000
	var w pacman.World
	random, want := dice.New(1), filter.Belief(0)
	got := make([]float64, len(want))
	for range draws {
		filter.Sample(&w, random)
		got[w.Ghost(0).Cell] += 1.0 / draws
	}
	assert.Less(t, distance(want, got), 0.01)
	assert.Less(t, want[w.Ghost(0).Cell], 0.5, "the test needs a belief that is spread out")
	assert.Zero(t, testing.AllocsPerRun(100, func() { filter.Sample(&w, random) }))
}

func TestHiddenDifferencesDoNotReachTheBelief(t *testing.T) {
	env := newEnv(t, rules.Berkeley(), pacman.CorridorSight, fixture.Maze(t, "classic"))
	var states [2]pacman.State
	var drawn [2]pacman.World
	for seed := range states {
		filter, state := newFilter(t, env, particles(100)), env.Reset(uint64(seed))
		for range 10 {
			obs := env.Observe(state, pacman.Pacman)
			require.NoError(t, filter.Update(&obs))
			state, _ = env.Step(state, mazes.Stop)
		}
		states[seed] = state
		filter.Sample(&drawn[seed], dice.New(0))
	}
	require.False(t, states[0].World == states[1].World)
	assert.True(t, drawn[0] == drawn[1])
}

func TestThePackageCannotNameTheRealState(t *testing.T) {
	paths, err := filepath.Glob("*.go")
	require.NoError(t, err)
	require.Contains(t, paths, "filter.go")
	for _, path := range paths {
		if strings.HasSuffix(path, "_test.go") {
			continue
		}
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, 0)
		require.NoError(t, err)
		for _, imported := range file.Imports {
			assert.NotContains(t, []string{`"unsafe"`, `"reflect"`}, imported.Path.Value, path)
		}
		for node := range ast.Preorder(file) {
			if selector, ok := node.(*ast.SelectorExpr); ok {
				assert.NotContains(t, []string{"State", "Env", "OnState"}, selector.Sel.Name, path)
			}
		}
	}
}

func TestMisuseIsRefused(t *testing.T) {
	for name, spoil := range map[string]func(*belief.Options){
		"worlds":     func(o *belief.Options) { o.Worlds = 0 },
		"method":     func(o *belief.Options) { o.Filter.Method = "kalman" },
		"particles":  func(o *belief.Options) { o.Filter.Particles = 1 << 30 },
		"max_states": func(o *belief.Options) { o.Filter.MaxStates = -1 },
		"doubt":      func(o *belief.Options) { o.Filter.Doubt = math.NaN() },
	} {
		options := belief.DefaultOptions()
		spoil(&options)
		_, err := belief.New(new(agents.Random), options)
		assert.ErrorContains(t, err, name)
	}
	_, err := belief.New(nil, belief.DefaultOptions())
	assert.ErrorContains(t, err, "planner")

	env := newEnv(t, rules.PacBuzz(), pacman.CorridorSight, fixture.Maze(t, loops))
	filter, err := belief.NewFilter(belief.DefaultFilterOptions())
	require.NoError(t, err)
	obs := env.Observe(env.Reset(0), pacman.Pacman)
	assert.ErrorContains(t, filter.Update(&obs), "Start")
	assert.Error(t, filter.Start(agents.NewEpisode(env, pacman.Ghost(0), 0)))

	var forecast belief.Forecast
	assert.ErrorContains(t, forecast.Reset(filter, 5), "observation")
	filter = newFilter(t, env, belief.DefaultFilterOptions())
	require.NoError(t, filter.Update(&obs))
	assert.ErrorContains(t, forecast.Reset(filter, math.MaxInt), "horizon")

	other := newEnv(t, rules.PacBuzz(), pacman.CorridorSight, fixture.Maze(t, "classic"))
	obs = other.Observe(other.Reset(0), pacman.Pacman)
	assert.ErrorContains(t, filter.Update(&obs), "not from the game")
}

func TestUnderFullSightTheBeliefIsTheLatestWorldShown(t *testing.T) {
	env := newEnv(t, rules.Berkeley(), pacman.FullSight, fixture.Maze(t, "%%%%%%%%%%%\n%P....G...%\n%%%%%%%%%%%"))
	filter, err := belief.NewFilter(belief.DefaultFilterOptions())
	require.NoError(t, err)
	require.NoError(t, filter.Start(agents.NewEpisode(env, pacman.Pacman, 0)))
	for _, reply := range []mazes.Move{mazes.East, mazes.West} {
		w := env.Model().Start()
		env.Model().Apply(&w, mazes.Stop)
		env.Model().Apply(&w, reply)
		require.NoError(t, filter.Update(new(env.Model().Observe(&w, pacman.Pacman))))
		assert.Equal(t, 1.0, filter.Belief(0)[w.Ghost(0).Cell], reply)
	}
}
