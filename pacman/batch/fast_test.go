package batch_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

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

func pick[T any](random *rand.Rand, choices ...T) T { return choices[random.IntN(len(choices))] }

// randomGame has short episodes, and levels that differ in size, pellets and ghosts.
func randomGame(t *testing.T, random *rand.Rand) *pacman.Env {
	t.Helper()
	r := pick(random, rules.All()...)
	r.MaxSteps, r.Pacman.Sight = 5+random.IntN(60), pick(random, pacman.FullSight, pacman.CorridorSight, pacman.Radius(random.IntN(6)))
	if len(r.Board.FruitAfter) > 0 {
		r.Board.FruitAfter = []int{2}
	}
	if random.IntN(10) == 0 {
		r.Ghosts.Team = nil
	}
	var levels []*mazes.Maze
	for range 1 + random.IntN(3) {
		switch random.IntN(8) {
		case 0, 1: // soon cleared
			levels = append(levels, fixture.Maze(t, "%%%%%%%%", "%oP.  G%", "%%%%%%%%"))
		case 2: // more pellets than a world holds inline
			wall := strings.Repeat("%", 604)
			levels = append(levels, fixture.Maze(t, wall, "%"+strings.Repeat(".", 510)+"Po"+strings.Repeat(".", 89)+"G%", wall))
		default:
			levels = append(levels, mazetest.Sized(random.Uint64(), 8+random.IntN(16), random.IntN(8)))
		}
	}
	return fixture.Env(t, r, levels...)
}

func sameBits(a, b float32) bool { return math.Float32bits(a) == math.Float32bits(b) }

func TestBatchesWriteWhatEncodeDoes(t *testing.T) {
	met := map[string]int{}
	for seed := range uint64(100) {
		random := dice.New(seed)
		env, options := randomGame(t, random), batch.DefaultOptions()
		options.Games, options.Layout = pick(random, 1, 2, 3, 3, 3, 66), pick(random, layouts...)
		options.Incremental, options.IncrementalFinals = random.IntN(3) > 0, random.IntN(2) > 0
		options.AutoReset = pick(random, batch.SameStep, batch.SameStep, batch.NextStep, batch.Never)
		t.Run(fmt.Sprint(seed), func(t *testing.T) { followBatch(t, env, options, random, met) })
	}
	for _, what := range []string{"a final observation", "a later level", "a scared ghost", "an eaten ghost", "a ghost between cells", "an absent ghost", "fruit"} {
		assert.Positive(t, met[what], "no game had %s", what)
	}
}

// followBatch plays at random, does all else that a caller may between steps, and checks every row.
func followBatch(t *testing.T, env *pacman.Env, options batch.Options, random *rand.Rand, met map[string]int) {
	b, out := newBatch(t, env, options.Games, func(o *batch.Options) { *o = options })
	want, spare := make([]float32, b.Encoder().Size()), make([]float32, len(out.Observations))
	check := func(s pacman.State, observations []float32, masks []bool, i int) {
		obs := env.Observe(s, pacman.Pacman)
		if b.Encoder().Encode(want, &obs) != nil || !slices.EqualFunc(want, row(observations, i, len(want)), sameBits) {
			require.Equal(t, want, row(observations, i, len(want)), "game %d", i)
			require.Fail(t, "a zero has the wrong sign")
		}
		require.True(t, batch.Mask(&obs) == [batch.Actions]bool(row(masks, i, batch.Actions)), "game %d", i)
		noteWhatIsMet(&s, met)
	}
	spareFinals := slices.Clone(out.FinalObservations)
	spoil(out.Observations)
	spoil(out.FinalObservations)
	before := make([]pacman.State, options.Games)
	for range 200 / min(options.Games, 10) {
		switch random.IntN(30) {
		case 0:
			out.Observations, spare = spoil(spare), out.Observations
		case 1:
			out.FinalObservations, spareFinals = spoil(spareFinals), out.FinalObservations
		case 2:
			spoil(out.Observations)
			require.NoError(t, b.Reset(nil, out))
		case 3:
			b.ResetGame(random.IntN(options.Games), random.Uint64())
		case 4, 5:
			require.NoError(t, b.Restore(0, editAtRandom(b.Snapshot(random.IntN(options.Games)), random)))
		}
		if !options.Incremental {
			spoil(out.Observations)
		}
		if !options.IncrementalFinals {
			spoil(out.FinalObservations)
		}
		moves := randomMoves(random, options.Games)
		for i := range before {
			before[i] = b.State(i)
		}
		require.NoError(t, b.Step(moves, out))
		for i, s := range before {
			check(b.State(i), out.Observations, out.Masks, i)
			if env.StepInPlace(&s, moves[i]); s.Done() && options.AutoReset == batch.SameStep {
				check(s, out.FinalObservations, out.FinalMasks, i)
				met["a final observation"]++
			}
		}
	}
}

func spoil(numbers []float32) []float32 {
	for i := range numbers {
		numbers[i] = -9
	}
	return numbers
}

// editAtRandom makes states that short random play would not. The edits that are refused change nothing.
func editAtRandom(s batch.Snapshot, random *rand.Rand) batch.Snapshot {
	_ = s.State.SetGhost(random.IntN(8), pacman.AbsentGhost())
	_ = s.State.SetItems(func(mazes.Cell) bool { return random.IntN(3) > 0 })
	return s
}

func noteWhatIsMet(s *pacman.State, met map[string]int) {
	note := func(what string, is bool) {
		if is {
			met[what]++
		}
	}
	note("a later level", s.Level() > 0)
	note("fruit", s.Fruit() > 0)
	for i := range s.Ghosts() {
		note("a scared ghost", s.Ghost(i).Scared > 0)
		note("an eaten ghost", s.Ghost(i).Status == pacman.Returning)
		note("a ghost between cells", s.Ghost(i).Between)
		note("an absent ghost", s.Ghost(i).Status == pacman.Absent)
	}
}

func TestWorkersEndByThemselves(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(4))
	b, out := newBatch(t, fixture.Env(t, rules.PacBuzz(), fixture.Maze(t, twoRooms)), 2000, nil)
	helpers := func() bool {
		stacks := make([]byte, 1<<16)
		return strings.Contains(string(stacks[:runtime.Stack(stacks, true)]), "batch.(*crew)")
	}
	moves := make([]mazes.Move, 2000)
	require.Eventually(t, func() bool { return b.Step(moves, out) == nil && helpers() }, time.Minute, time.Millisecond)
	require.Eventually(t, func() bool { return !helpers() }, time.Minute, time.Millisecond)
}
