package adaptive_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pacrl/pacrl/agents"
	"github.com/pacrl/pacrl/learn"
	"github.com/pacrl/pacrl/learn/adaptive"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
)

// gaveUp stands for a game that runs out of steps.
const gaveUp = 100

// discountsAfter shows the learner one game for each number of steps that
// Pac-Man waits before he clears the board, and returns the discount after each.
func discountsAfter(t *testing.T, l *adaptive.Learner, waits ...int) (discounts []float64) {
	t.Helper()
	env := game(t, "%%%%\n%P.%\n%%%%", func(r *pacman.Rules) { r.MaxSteps = gaveUp })
	for _, wait := range waits {
		require.NoError(t, l.Start(t.Context(), agents.NewEpisode(env, pacman.Pacman, 1)))
		for state := env.Reset(1); !state.Done(); wait-- {
			step, before := agents.Step{Move: mazes.Stop}, env.Observe(state, pacman.Pacman)
			if wait == 0 {
				step.Move = mazes.East
			}
			state, step.Result = env.Step(state, step.Move)
			after := env.Observe(state, pacman.Pacman)
			step.Before, step.After = &before, &after
			require.NoError(t, l.Learn(step))
		}
		discounts = append(discounts, l.Tuned().Discount)
	}
	return discounts
}

func timed(timer adaptive.Timer, discount float64, races int) func(*adaptive.Options) {
	return func(o *adaptive.Options) {
		o.Timer, o.Discount, o.DiscountFactor, o.Races = timer, discount, 2, races
	}
}

func TestLiteralTimerTurnsBackAfterASlowerClear(t *testing.T) {
	l := learner(t, timed(adaptive.Literal, 1, 1))
	assert.Equal(t, []float64{2, 4, 2, 2, 4}, discountsAfter(t, l, 5, 3, 9, gaveUp, 8))
}

func TestRace(t *testing.T) {
	for name, c := range map[string]struct {
		start float64
		races int
		waits []int
		want  float64
	}{
		"a faster candidate takes over":         {1, 1, []int{5, 3}, 2},
		"and the search goes on the same way":   {1, 1, []int{5, 3, 5, 3}, 4},
		"after a slower one it goes the other":  {1, 1, []int{3, 5, 5, 3}, 0.5},
		"a tie keeps the discount":              {1, 1, []int{3, 3}, 1},
		"any clear beats none":                  {1, 1, []int{gaveUp, 50}, 2},
		"a race with no clear is not counted":   {1, 1, []int{gaveUp, gaveUp, 5, 3}, 2},
		"most wins count, not the mean":         {1, 3, []int{5, 4, 5, 90, 5, 4}, 2},
		"nothing changes until all have run":    {1, 3, []int{5, 4, 5, 4}, 1},
		"the discount stops at its bound":       {80, 1, []int{5, 3}, 100},
		"and from there the candidate is lower": {80, 1, []int{5, 3, 5, 3}, 50},
	} {
		discounts := discountsAfter(t, learner(t, timed(adaptive.Race, c.start, c.races)), c.waits...)
		assert.Equal(t, c.want, discounts[len(discounts)-1], name)
	}
}

func TestTimerCanBeSwitchedOff(t *testing.T) {
	l := learner(t, timed(adaptive.Race, 1, 1), func(o *adaptive.Options) { o.LearnDiscount = false })
	assert.Equal(t, []float64{1, 1}, discountsAfter(t, l, 5, 3))
}

func TestEachLevelIsTimedOnItsOwn(t *testing.T) {
	env := game(t, "%%%%%%\n%P...%\n%%%%%%", func(r *pacman.Rules) { r.Levels = 3 })
	l := learner(t, timed(adaptive.Literal, 1, 1))
	train(t, env, l, learn.Options{Episodes: 2})
	assert.Equal(t, 64.0, l.Tuned().Discount, "six clears, none slower than the last of its level")

	l = learner(t)
	train(t, env, l, learn.Options{Episodes: 2})
	assert.Contains(t, knowledge(t, l), `"races":3`)
}

func TestRaceSpeedsUpClearsAndBeatsACoin(t *testing.T) {
	env := game(t, "classic", noGhosts)
	meanSteps := func(timer adaptive.Timer, episodes int) (mean float64) {
		const runs, games = 5, 4
		for run := range uint64(runs) {
			l := learner(t, func(o *adaptive.Options) { o.Timer, o.Discount, o.Races = timer, 0.01, 5 })
			train(t, env, l, learn.Options{Episodes: episodes, Seed: run})
			for seed := range uint64(games) {
				end, err := agents.Play(t.Context(), env, l.Frozen(), run*games+seed)
				require.NoError(t, err)
				mean += float64(end.Steps()) / runs / games
			}
		}
		return mean
	}
	raced := meanSteps(adaptive.Race, 40)
	assert.Less(t, raced, 0.85*meanSteps(adaptive.Race, 0))
	assert.Less(t, raced, 0.85*meanSteps(adaptive.CoinFlip, 40))
}
