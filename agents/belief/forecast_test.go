package belief_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pacrl/pacrl/agents/belief"
	"github.com/pacrl/pacrl/internal/dice"
	"github.com/pacrl/pacrl/internal/testutil/fixture"
	"github.com/pacrl/pacrl/internal/testutil/mazetest"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
	"github.com/pacrl/pacrl/pacman/rules"
)

// pushAll pushes the moves that were played next, and returns how many were taken.
func pushAll(forecast *belief.Forecast, snapshots []snapshot) (path []mazes.Move) {
	for _, next := range snapshots {
		if !forecast.Push(next.move) {
			break
		}
		path = append(path, next.move)
	}
	return path
}

func TestRiskMatchesSimulation(t *testing.T) {
	const horizon, trials = 5, 1000
	var forecast belief.Forecast
	var safe, uncertain int
	for seed := range uint64(15) {
		r := rules.All()[seed%5]
		r.Lives, r.Levels = 5, 2
		env := newEnv(t, r, pacman.Radius(1), mazetest.Sized(seed, 10, 3))
		filter, snapshots, random := newFilter(t, env, belief.DefaultFilterOptions()), cautiousWalk(env, seed, 30), dice.New(seed)
		for step, now := range snapshots {
			require.NoError(t, filter.Update(&now.obs))
			if step%3 > 0 {
				continue
			}
			require.NoError(t, forecast.Reset(filter, horizon))
			path, deaths := pushAll(&forecast, snapshots[step+1:]), 0.0
			for range trials {
				var w pacman.World
				filter.Sample(&w, random)
				for _, move := range path {
					if env.Model().Advance(&w, move, random.Uint64()); w.Events().Died {
						deaths++
						break
					}
				}
			}
			require.InDelta(t, deaths/trials, forecast.Risk(), 0.06, "seed %d, step %d", seed, step)
			if forecast.Safe() {
				require.Zero(t, deaths)
				safe++
			} else if forecast.Risk() < 0.9 {
				uncertain++
			}
		}
	}
	assert.Greater(t, min(safe, uncertain), 10)
}

func TestLeavingOutFarGhostsChangesNoRisk(t *testing.T) {
	var near, far belief.Forecast
	for seed := range uint64(25) {
		r := rules.All()[seed%5]
		r.Lives, r.Levels = 9, 3
		env := newEnv(t, r, pacman.CorridorSight, mazetest.Sized(seed, 6, 1), fixture.Maze(t, "small"))
		filter, snapshots := newFilter(t, env, belief.DefaultFilterOptions()), cautiousWalk(env, seed, 80)
		for step, now := range snapshots {
			require.NoError(t, filter.Update(&now.obs))
			require.NoError(t, near.Reset(filter, 3))
			require.NoError(t, far.Reset(filter, 40))
			path := pushAll(&near, snapshots[step+1:])
			pushAll(&far, snapshots[step+1:][:len(path)])
			require.InDelta(t, far.Risk(), near.Risk(), 1e-12, "seed %d, step %d", seed, step)
			require.Equal(t, far.Safe(), near.Safe())
		}
	}
}

func TestAnInexactBeliefProvesNothing(t *testing.T) {
	env := newEnv(t, rules.PacBuzz(), pacman.CorridorSight, fixture.Maze(t, "classic"))
	filter := newFilter(t, env, particles(10))
	for _, now := range cautiousWalk(env, 0, 2) {
		require.NoError(t, filter.Update(&now.obs))
	}
	var forecast belief.Forecast
	require.NoError(t, forecast.Reset(filter, 1))
	require.True(t, forecast.Push(mazes.Stop))
	assert.False(t, forecast.Push(mazes.Stop))
	assert.Zero(t, forecast.Risk())
	assert.False(t, forecast.Safe())
}
