package pacman_test

import (
	"fmt"
	"math/bits"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pacrl/pacrl/internal/testutil/fixture"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
	"github.com/pacrl/pacrl/pacman/ghosts"
	"github.com/pacrl/pacrl/pacman/rules"
)

func TestAdvanceDrawsFromTheCallersSeed(t *testing.T) {
	differed := 0
	eachRandomGame(t, 100, func(g randomGame) {
		g.steps(func(s pacman.State, move mazes.Move, stepped pacman.State, _ pacman.Result) {
			// The same board in another episode, played a turn at a time.
			want := g.Reset(g.random.Uint64())
			want.World = s.World
			g.Model().Advance(&s.World, move, want.Seed())
			for first := true; first || g.Model().Turn(&want.World) != pacman.Pacman; first, move = false, g.GhostMove(&want) {
				_, err := g.TakeTurn(&want, move)
				require.NoError(t, err)
			}
			require.Equal(t, fingerprint(&want.World), fingerprint(&s.World))
			if fingerprint(&stepped.World) != fingerprint(&s.World) {
				differed++
			}
		})
	})
	assert.Greater(t, differed, 100, "the seed hardly matters")
}

func TestSteppingACopyLeavesTheOriginalAlone(t *testing.T) {
	eachRandomGame(t, 200, func(g randomGame) {
		start := g.Reset(g.seed)
		first := fingerprint(&start.World)
		g.steps(func(_ pacman.State, _ mazes.Move, s pacman.State, _ pacman.Result) {
			want, twin := fingerprint(&s.World), s
			g.Observe(s, pacman.Pacman)
			g.Observe(s, pacman.Ghost(0))
			for range 3 {
				g.StepInPlace(&twin, mazes.Move(g.random.IntN(4)))
			}
			require.Equal(t, want, fingerprint(&s.World))
		})
		again := g.Reset(g.seed)
		require.Equal(t, first, fingerprint(&again.World), "something carried into the next episode")
	})
}

func TestARewardIsWhatTheRulesGiveForTheEvents(t *testing.T) {
	eachRandomGame(t, 300, func(g randomGame) {
		r, chain := g.Model().Rules(), 0
		g.steps(func(before pacman.State, _ mazes.Move, after pacman.State, result pacman.Result) {
			want := r.Scores.Step
			switch result.Ate {
			case mazes.Pellet:
				want += r.Scores.Pellet
			case mazes.PowerPellet:
				want, chain = want+r.Scores.PowerPellet, 0
			}
			for range bits.OnesCount16(result.GhostsEaten) {
				if values := r.Scores.Ghosts; len(values) > 0 {
					want, chain = want+values[min(chain, len(values)-1)], chain+1
				}
			}
			if result.AteFruit {
				want += r.Pace(before.Level()).Fruit
			}
			if result.Cleared {
				want += r.Scores.Clear
			}
			possible := []int{want}
			if result.Died { // the events do not say how many ghosts touched Pac-Man
				possible = nil
				for killers := range before.Ghosts() {
					possible = append(possible, want+(killers+1)*r.Scores.Death)
				}
			}
			require.Contains(t, possible, result.Reward)
			require.Equal(t, before.Score()+result.Reward, after.Score())
		})
	})
}

func TestSteppingAFinishedGameChangesNothing(t *testing.T) {
	outcomes := map[pacman.Outcome]bool{}
	eachRandomGame(t, 200, func(g randomGame) {
		g.steps(func(_ pacman.State, move mazes.Move, s pacman.State, last pacman.Result) {
			require.Equal(t, s.Done(), last.Terminated != last.Truncated)
			if !s.Done() {
				return
			}
			outcomes[s.Outcome()] = true
			want := pacman.Result{Terminated: last.Terminated, Truncated: last.Truncated}
			after, result := g.Step(s, move)
			require.Equal(t, want, result)
			result, err := g.TakeTurn(&after, move)
			require.NoError(t, err)
			require.Equal(t, want, result)
			require.Equal(t, fingerprint(&s.World), fingerprint(&after.World))
		})
	})
	assert.Len(t, outcomes, 3)
}

func TestTheLastAllowedStep(t *testing.T) {
	for name, c := range map[string]struct {
		row, moves string
		lives      int
		want       pacman.Outcome
	}{
		"a win is an ending":          {"P .%G", "EE", 1, pacman.Won},
		"a death is an ending":        {".P G", ".E", 1, pacman.Lost},
		"one life of several is not":  {".P G", ".E", 2, pacman.TimedOut},
		"anything else is a time-out": {"P .%G", "E.", 1, pacman.TimedOut},
	} {
		r := plainRules(pusher(mazes.West))
		r.MaxSteps, r.Lives = 2, c.lives
		env := fixture.Env(t, r, corridor(t, c.row))
		s := env.Reset(0)
		result := play(t, env, &s, c.moves)
		assert.Equal(t, c.want, s.Outcome(), name)
		assert.Equal(t, c.want == pacman.TimedOut, result.Truncated, name)
		assert.Equal(t, c.want != pacman.TimedOut, result.Terminated, name)
	}
}

func TestABlockedMove(t *testing.T) {
	for keepsGoing, want := range map[bool]int{false: 2, true: 4} {
		r := plainRules()
		r.Pacman.KeepsGoing = keepsGoing
		env := fixture.Env(t, r, corridor(t, "P    ."))
		s := env.Reset(0)
		play(t, env, &s, "EN")
		env.StepInPlace(&s, mazes.Move(200))
		assert.Equal(t, want, column(&s.World, s.Pacman()))
		assert.Equal(t, mazes.East, s.Heading())
	}
}

func TestAnIllegalGhostMoveIsRefused(t *testing.T) {
	env := fixture.Env(t, plainRules(ghosts.Random()), corridor(t, ".P  G"))
	s := env.Reset(0)
	_, err := env.TakeTurn(&s, mazes.Stop)
	require.NoError(t, err)
	before := fingerprint(&s.World)
	_, err = env.TakeTurn(&s, mazes.North)
	assert.EqualError(t, err, `ghost 1 at [5, 1] cannot move N: its legal moves are "W"`)
	assert.Equal(t, before, fingerprint(&s.World))
}

func TestRulesAreCopiedInAndOut(t *testing.T) {
	r := rules.Berkeley()
	env := fixture.Env(t, r, corridor(t, ".PoG"))
	r.Scores.Ghosts[0] = 1
	env.Model().Rules().Scores.Ghosts[0] = 2
	s := env.Reset(0)
	assert.Equal(t, 199, play(t, env, &s, "E").Reward)
}

func TestPlayDoesNotAllocate(t *testing.T) {
	for _, r := range rules.All() {
		env := fixture.Env(t, r, fixture.Maze(t, "classic"))
		s, key := env.Reset(0), make([]byte, 0, 200)
		allocations := testing.AllocsPerRun(1, func() {
			for step := range 3000 {
				if s, _ = env.Step(s, mazes.Move(step*step/7%4)); s.Done() {
					s = env.Reset(uint64(step))
				}
				obs := env.Observe(s, pacman.Pacman)
				key = obs.AppendKey(key[:0])
			}
		})
		assert.Zero(t, allocations, r.Name)
	}
}

// BenchmarkNew builds a game for each episode, as training on many mazes does.
func BenchmarkNew(b *testing.B) {
	for _, size := range [][2]int{{15, 11}, {21, 15}, {28, 31}} {
		options := mazes.DefaultGenerateOptions()
		options.Width, options.Height, options.Style = size[0], size[1], mazes.Varied
		maze, err := mazes.Generate(options)
		require.NoError(b, err)
		b.Run(fmt.Sprintf("%dx%d/maze", size[0], size[1]), func(b *testing.B) {
			for ; b.Loop(); options.Seed++ {
				_, err = mazes.Generate(options)
			}
		})
		b.Run(fmt.Sprintf("%dx%d/env", size[0], size[1]), func(b *testing.B) {
			for b.Loop() {
				_, err = pacman.New(rules.PacBuzz(), maze)
			}
		})
		require.NoError(b, err)
	}
}
