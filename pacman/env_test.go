package pacman_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pacrl/pacrl/internal/testutil/fixture"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
	"github.com/pacrl/pacrl/pacman/ghosts"
	"github.com/pacrl/pacrl/pacman/rules"
)

// Step has a fast lane that TakeTurn and the Model do not use.
func TestStepIsTheSameAsTakingTurns(t *testing.T) {
	eachRandomGame(t, 1500, func(g randomGame) {
		g.steps(func(s pacman.State, move mazes.Move, want pacman.State, wantResult pacman.Result) {
			world, reward := s.World, 0
			for {
				require.True(t, g.Model().Turn(&world) == pacman.Pacman || g.Model().Odds(&world)[move] > 0)
				g.Model().Apply(&world, move)
				result, err := g.TakeTurn(&s, move)
				require.NoError(t, err)
				if reward += result.Reward; g.Model().Turn(&s.World) == pacman.Pacman {
					result.Reward = reward
					require.Equal(t, wantResult, result)
					break
				}
				move = g.GhostMove(&s)
			}
			require.Equal(t, fingerprint(&want.World), fingerprint(&s.World))
			require.Equal(t, fingerprint(&want.World), fingerprint(&world))
		})
	})
}

func TestAdvanceWithTheEpisodesSeedIsStep(t *testing.T) {
	eachRandomGame(t, 100, func(g randomGame) {
		g.steps(func(s pacman.State, move mazes.Move, want pacman.State, _ pacman.Result) {
			g.Model().Advance(&s.World, move, s.Seed())
			require.Equal(t, fingerprint(&want.World), fingerprint(&s.World))
		})
	})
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

func TestRewardsAddUpToTheScore(t *testing.T) {
	eachRandomGame(t, 300, func(g randomGame) {
		total := 0
		g.steps(func(_ pacman.State, _ mazes.Move, s pacman.State, result pacman.Result) {
			total += result.Reward
			require.Equal(t, s.Score(), total)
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
