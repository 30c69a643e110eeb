package batch_test

import (
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pacrl/pacrl/internal/dice"
	"github.com/pacrl/pacrl/internal/testutil/fixture"
	"github.com/pacrl/pacrl/internal/testutil/mazetest"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
	"github.com/pacrl/pacrl/pacman/batch"
	"github.com/pacrl/pacrl/pacman/rules"
)

func newBatch(t *testing.T, env *pacman.Env, games int, change func(*batch.Options)) (*batch.Batch, *batch.Output) {
	t.Helper()
	options := batch.DefaultOptions()
	options.Games = games
	if change != nil {
		change(&options)
	}
	b, err := batch.New(env, options)
	require.NoError(t, err)
	return b, b.NewOutput()
}

func randomMoves(random *rand.Rand, games int) []mazes.Move {
	moves := make([]mazes.Move, games)
	for i := range moves {
		moves[i] = mazes.Move(random.IntN(batch.Actions))
	}
	return moves
}

func row[T any](rows []T, i, size int) []T { return rows[i*size:][:size] }

func requireShows(t *testing.T, b *batch.Batch, obs pacman.Observation, observations []float32, masks []bool, i int) {
	t.Helper()
	require.True(t, slices.Equal(encode(t, b.Encoder(), obs), row(observations, i, b.Encoder().Size())), "game %d", i)
	require.True(t, batch.Mask(&obs) == [batch.Actions]bool(row(masks, i, batch.Actions)), "game %d", i)
}

func TestPlaysAsTheEnvironmentDoes(t *testing.T) {
	seeds := []uint64{0, 7, math.MaxUint64}
	for _, mode := range []batch.AutoReset{batch.SameStep, batch.NextStep, batch.Never} {
		endings := map[pacman.Outcome]int{}
		for k, r := range rules.All() {
			r.MaxSteps, r.Pacman.Sensor = 12, k == 2
			env := fixture.Env(t, r, fixture.Maze(t, "%%%%%%%\n%.P. G%\n%% % %%\n%%   %%\n%%%%%%%"))
			b, out := newBatch(t, env, len(seeds), func(o *batch.Options) { o.AutoReset, o.Layout, o.Incremental = mode, layouts[k/4], true })
			require.NoError(t, b.Reset(seeds, out))
			states, random := make([]pacman.State, len(seeds)), dice.New(uint64(k))
			for i, seed := range seeds {
				states[i] = env.Reset(seed)
			}
			for range 80 {
				moves := randomMoves(random, len(seeds))
				require.NoError(t, b.Step(moves, out))
				for i := range states {
					states[i] = checkStep(t, env, b, mode, out, i, states[i], moves[i])
					endings[out.Outcomes[i]]++
				}
			}
		}
		assert.Len(t, endings, 4, "%v must meet every outcome", mode)
	}
}

// checkStep follows game i by hand, and returns its next state.
func checkStep(t *testing.T, env *pacman.Env, b *batch.Batch, mode batch.AutoReset, out *batch.Output, i int, s pacman.State, move mazes.Move) pacman.State {
	t.Helper()
	nextEpisode := func() pacman.State {
		seed := new(b.State(i)).Seed()
		require.NotEqual(t, s.Seed(), seed)
		require.Less(t, seed, uint64(1<<53))
		return env.Reset(seed)
	}
	var result pacman.Result
	if s.Done() && mode == batch.NextStep {
		s = nextEpisode()
	} else {
		s, result = env.Step(s, move)
	}
	require.Equal(t,
		[]any{float64(result.Reward), result.Terminated, result.Truncated, int64(s.Score()), s.Outcome()},
		[]any{out.Rewards[i], out.Terminated[i], out.Truncated[i], out.Scores[i], out.Outcomes[i]})
	if s.Done() && mode == batch.SameStep {
		requireShows(t, b, env.Observe(s, pacman.Pacman), out.FinalObservations, out.FinalMasks, i)
		s = nextEpisode()
	}
	requireShows(t, b, env.Observe(s, pacman.Pacman), out.Observations, out.Masks, i)
	return s
}

func TestARestoredGamePlaysOnAlike(t *testing.T) {
	r := rules.Berkeley()
	r.MaxSteps = 9
	const maze = "%%%%%%%\n%.P. G%\n%% % %%\n%%   %%\n%%%%%%%"
	env := fixture.Env(t, r, fixture.Maze(t, maze))
	b, out := newBatch(t, env, 2, func(o *batch.Options) { o.Incremental = true })
	random := dice.New(1)
	for range 30 {
		for range 5 {
			require.NoError(t, b.Step(randomMoves(random, 2), out))
		}
		require.NoError(t, b.Restore(1, b.Snapshot(0)))
		require.NoError(t, b.Observe(out))
		assert.Equal(t, []float64{0, 0}, out.Rewards)
		for _, move := range randomMoves(random, 20) {
			requireShows(t, b, env.Observe(b.State(0), pacman.Pacman), out.Observations, out.Masks, 1)
			require.NoError(t, b.Step([]mazes.Move{move, move}, out))
		}
	}

	other := fixture.Env(t, r, fixture.Maze(t, "%%%%\n%P.%\n%%%%"))
	assert.ErrorContains(t, b.Restore(0, batch.Snapshot{State: other.Reset(0)}), "another game")
	assert.Error(t, b.Restore(0, batch.Snapshot{}))

	r.Ghosts.Sight = pacman.Radius(1)
	env = fixture.Env(t, r, fixture.Maze(t, maze))
	b, _ = newBatch(t, env, 1, nil)
	ghostsView := pacman.State{World: env.Observe(env.Reset(0), pacman.Ghost(0)).World}
	assert.ErrorContains(t, b.Restore(0, batch.Snapshot{State: ghostsView}), "no Pac-Man")
}

func TestEndingOnTheLastStepIsNoTimeOut(t *testing.T) {
	r := rules.Berkeley()
	r.MaxSteps = 1
	b, out := newBatch(t, fixture.Env(t, r, fixture.Maze(t, "%%%%%%\n%.P G%\n%%%%%%")), 3, nil)
	require.NoError(t, b.Step([]mazes.Move{mazes.West, mazes.East, mazes.Stop}, out))
	assert.Equal(t, []pacman.Outcome{pacman.Won, pacman.Lost, pacman.TimedOut}, out.Outcomes)
	assert.Equal(t, []bool{true, true, false}, out.Terminated)
	assert.Equal(t, []bool{false, false, true}, out.Truncated)
}

func TestWorkersChangeNothing(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(3))
	const games = 2003
	r := rules.PacBuzz()
	r.MaxSteps = 9
	env, random := fixture.Env(t, r, mazetest.Random(5)), dice.New(1)
	one, want := newBatch(t, env, games, func(o *batch.Options) { o.Workers = 1 })
	many, got := newBatch(t, env, games, func(o *batch.Options) { o.Workers, o.Incremental = 3, true })
	for range 25 {
		moves := randomMoves(random, games)
		require.NoError(t, one.Step(moves, want))
		require.NoError(t, many.Step(moves, got))
		require.True(t, slices.Equal(want.Observations, got.Observations))
	}
	assert.True(t, assert.ObjectsAreEqual(want, got))
}

func TestIncrementalChangesNothing(t *testing.T) {
	wall := strings.Repeat("%", 603)
	levels := []*mazes.Maze{fixture.Maze(t, "%%%%\n%.P%\n%%%%"), fixture.Maze(t, wall+"\n%P"+strings.Repeat(".", 600)+"%\n"+wall)}
	for _, r := range []pacman.Rules{rules.PacBuzz(), rules.Berkeley()} {
		r.MaxSteps = 20
		env, random := fixture.Env(t, r, levels...), dice.New(2)
		plain, want := newBatch(t, env, 4, nil)
		quick, got := newBatch(t, env, 4, func(o *batch.Options) { o.Incremental = true })
		spare := slices.Repeat([]float32{9}, len(got.Observations))
		for step := range 200 {
			if step%7 == 0 {
				got.Observations, spare = spare, got.Observations
			}
			if moves := randomMoves(random, 4); step%50 == 49 {
				require.NoError(t, plain.Reset(nil, want))
				require.NoError(t, quick.Reset(nil, got))
			} else {
				require.NoError(t, plain.Step(moves, want))
				require.NoError(t, quick.Step(moves, got))
			}
			require.True(t, slices.Equal(want.Observations, got.Observations), "step %d", step)
		}
	}
}

func TestAGamesSeedsFollowFromItsFirstAlone(t *testing.T) {
	env := fixture.Env(t, rules.PacBuzz(), fixture.Maze(t, twoRooms))
	seedsOfLast := func(first ...uint64) (seeds []uint64) {
		b, out := newBatch(t, env, len(first), nil)
		for range 20 {
			require.NoError(t, b.Reset(first, out))
			seeds, first = append(seeds, new(b.State(len(out.Rewards)-1)).Seed()), nil
		}
		return seeds
	}
	assert.Equal(t, seedsOfLast(0), seedsOfLast(5, 6, 0))
	assert.Len(t, slices.Compact(slices.Sorted(slices.Values(append(seedsOfLast(0), seedsOfLast(1)...)))), 40)
}

func TestShapingChangesTheRewardAlone(t *testing.T) {
	shaping := batch.Shaping{Points: 0.5, Step: -0.25, Pellet: 1e3, PowerPellet: 1e4, Ghost: 1e5, Clear: 1e6, Death: -1e7}
	for maze, want := range map[string][]float64{
		"%%%%%%%\n%PoG .%\n%%%%%%%": {-0.5 + 1e4, 99.5 + 1e5},
		"%%%%%\n%P..%\n%%%%%":       {4.5 + 1e3, 254.5 + 1e3 + 1e6},
		"%%%%%%\n%.P G%\n%%%%%%":    {-250.5 - 1e7},
	} {
		env := fixture.Env(t, rules.Berkeley(), fixture.Maze(t, maze))
		plain, plainOut := newBatch(t, env, 1, nil)
		shaped, out := newBatch(t, env, 1, func(o *batch.Options) { o.Shaping = shaping })
		for _, reward := range want {
			require.NoError(t, plain.Step([]mazes.Move{mazes.East}, plainOut))
			require.NoError(t, shaped.Step([]mazes.Move{mazes.East}, out))
			assert.Equal(t, reward-0.25, out.Rewards[0], maze)
			out.Rewards[0] = plainOut.Rewards[0]
			assert.Equal(t, plainOut, out)
		}
	}
}

func TestSteppingAllocatesNothingForEachGame(t *testing.T) {
	maze, err := mazes.Builtin("classic")
	require.NoError(t, err)
	for _, layout := range layouts {
		b, out := newBatch(t, fixture.Env(t, rules.PacBuzz(), maze), 8, func(o *batch.Options) { o.Layout = layout })
		moves := randomMoves(dice.New(1), 8)
		assert.LessOrEqual(t, testing.AllocsPerRun(50, func() { _ = b.Step(moves, out) }), 1.0, layout)
	}
}

func TestBadCallsAreErrorsAndMoveNothing(t *testing.T) {
	b, out := newBatch(t, fixture.Env(t, rules.PacBuzz(), fixture.Maze(t, twoRooms)), 2, nil)
	before, short := b.State(0), *out
	short.FinalMasks = nil
	assert.ErrorContains(t, b.Step([]mazes.Move{mazes.East}, out), "1 moves for 2 games")
	assert.ErrorContains(t, b.Step([]mazes.Move{mazes.East, 5}, out), "game 1: action 5")
	assert.ErrorContains(t, b.Step(make([]mazes.Move, 2), &short), "does not fit")
	assert.ErrorContains(t, b.Reset(nil, nil), "does not fit")
	assert.ErrorContains(t, b.Reset([]uint64{1}, out), "1 seeds for 2 games")
	assert.True(t, before == b.State(0))
}

func TestBadOptionsAreRefused(t *testing.T) {
	env := fixture.Env(t, rules.PacBuzz(), fixture.Maze(t, twoRooms))
	for want, change := range map[string]func(*batch.Options){
		"games is 0":               func(o *batch.Options) { o.Games = 0 },
		"games is 1048577":         func(o *batch.Options) { o.Games = batch.MaxGames + 1 },
		"use at most 610080 games": func(o *batch.Options) { o.Games, o.Layout = batch.MaxGames, batch.Planes },
		"workers is -1":            func(o *batch.Options) { o.Workers = -1 },
		`did you mean "same-step"`: func(o *batch.Options) { o.AutoReset = "samestep" },
		"the weight NaN":           func(o *batch.Options) { o.Shaping.Death = math.NaN() },
	} {
		options := batch.DefaultOptions()
		change(&options)
		_, err := batch.New(env, options)
		assert.ErrorContains(t, err, want)
	}
}
