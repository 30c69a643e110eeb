package pacman_test

import (
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pacrl/pacrl/internal/testutil/fixture"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
	"github.com/pacrl/pacrl/pacman/rules"
)

func TestALoadedStatePlaysOnIdentically(t *testing.T) {
	eachRandomGame(t, 150, func(g randomGame) {
		g.steps(func(s pacman.State, move mazes.Move, want pacman.State, wantResult pacman.Result) {
			if g.random.IntN(4) > 0 {
				return
			}
			loaded, err := g.Load([]byte(save(t, g.Env, s)))
			require.NoError(t, err)
			require.Equal(t, wantResult, g.StepInPlace(&loaded, move))
			require.Equal(t, fingerprint(&want.World), fingerprint(&loaded.World))
		})
	})
}

const savedMoves = "WWWWWWWWNNNWWWWWSSSEESSS"

// The file was written by another process, and must open in every later version.
func TestAStoredStateOfFormat1PlaysOn(t *testing.T) {
	env := fixture.Env(t, rules.Arcade(), fixture.Maze(t, "arcade"))
	want := env.Reset(7)
	play(t, env, &want, savedMoves)
	data, err := os.ReadFile("testdata/state-format1.json")
	require.NoError(t, err)
	s, err := env.Load(data)
	require.NoError(t, err)
	require.Positive(t, s.Power())
	for step := 0; !want.Done(); step++ {
		move := mazes.Move(step / 5 % 4)
		require.Equal(t, env.StepInPlace(&want, move), env.StepInPlace(&s, move))
	}
	assert.Equal(t, fingerprint(&want.World), fingerprint(&s.World))
}

func TestLoadRefuses(t *testing.T) {
	env := fixture.Env(t, rules.Berkeley(), corridor(t, ".P G"))
	good := save(t, env, env.Reset(0))
	for _, c := range []struct{ old, new, want string }{
		{`"format":1`, `"format":2`, "it has format 2"},
		{`"berkeley"`, `"pacbot"`, `it is for rules "pacbot"`},
		{`.P G`, `.PG `, "another maze"},
		{`"pacman":1`, `"pacman":99`, "cell 99"},
		{`"cell":3`, `"cell":-5`, "ghost 1: cell -5"},
		{`"lives":1`, `"lives":0`, "lives is 0"},
		{`"chain":0`, `"chain":9`, "the ghost chain is 9"},
		{`"running"`, `"over"`, `"over" is not an outcome`},
		{`{`, `[`, "invalid character"},
	} {
		require.Contains(t, good, c.old)
		_, err := env.Load([]byte(strings.Replace(good, c.old, c.new, 1)))
		assert.ErrorContains(t, err, c.want)
	}
}

func FuzzLoad(f *testing.F) {
	env := fixture.Env(f, rules.Arcade(), fixture.Maze(f, "small"))
	f.Add(save(f, env, env.Reset(0)))
	f.Fuzz(func(t *testing.T, data string) {
		s, err := env.Load([]byte(data))
		for step := 0; err == nil && step < 100; step++ {
			env.StepInPlace(&s, mazes.Move(step/3%4))
			checkObservation(t, env, s, pacman.Pacman)
		}
	})
}

func TestAStateLoadedPastTheStepLimitTimesOut(t *testing.T) {
	r, maze := plainRules(), corridor(t, ".P")
	env := fixture.Env(t, r, maze)
	s := env.Reset(0)
	play(t, env, &s, "...")
	r.MaxSteps = 2
	short := fixture.Env(t, r, maze)
	s, err := short.Load([]byte(save(t, env, s)))
	require.NoError(t, err)
	assert.True(t, play(t, short, &s, ".").Truncated)
}
