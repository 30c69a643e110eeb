package pomdp_test

import (
	"context"
	"maps"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pacrl/pacrl/internal/check"
	"github.com/pacrl/pacrl/pomdp"
)

func newPlanner[S any](t *testing.T, sim pomdp.Simulator[S], change func(*pomdp.Options)) *pomdp.POMCP[S] {
	options := pomdp.DefaultOptions()
	change(&options)
	planner, err := pomdp.NewPOMCP(sim, options)
	require.NoError(t, err)
	return planner
}

// tigerValues is dynamic programming on the belief, which is how many roars the
// left door is ahead. It returns each action's exact value with this many steps to go.
func tigerValues(ahead, steps int) [3]float64 {
	odds := math.Pow(0.85/0.15, float64(ahead))
	onLeft := odds / (1 + odds)
	q := [3]float64{left: 10 - 110*onLeft, right: 10 - 110*(1-onLeft), listen: -1}
	if steps > 1 {
		hearLeft, l, r := 0.85*onLeft+0.15*(1-onLeft), tigerValues(ahead+1, steps-1), tigerValues(ahead-1, steps-1)
		q[listen] += 0.75 * (hearLeft*max(l[0], l[1], l[2]) + (1-hearLeft)*max(r[0], r[1], r[2]))
	}
	return q
}

func TestItPlaysTheTigersOptimalPolicy(t *testing.T) {
	planner := newPlanner(t, tiger{}, func(o *pomdp.Options) { o.Simulations, o.Discount = 10_000, 0.75 })
	roars, opened := rand.New(rand.NewPCG(1, 2)), 0
	for seed := range uint64(20) {
		planner.Start(seed)
		for ahead := 0; ; {
			action, err := planner.Act(t.Context())
			require.NoError(t, err)
			q := tigerValues(ahead, 12)
			require.Equal(t, max(q[0], q[1], q[2]), q[action], "seed %d, %d roars ahead", seed, ahead)
			if action != listen {
				assert.InDelta(t, q[action], maps.Collect(planner.Values())[action], 2)
				opened |= 1 << action
				break
			}
			roar := roars.IntN(2)
			planner.Observe(listen, uint64(roar), -1)
			ahead += 1 - 2*roar
		}
	}
	assert.Equal(t, 1<<left|1<<right, opened)
}

// counter observes its state, which counts the steps. An action's reward is its number.
type counter struct{}

func (counter) Actions() int         { return 4 }
func (counter) Start(*rand.Rand) int { return 0 }
func (counter) Step(s *int, action int, _ *rand.Rand) (uint64, float64, bool) {
	*s++
	return uint64(*s), float64(action), false
}

// knowing adds every optional interface.
type knowing struct{ counter }

func (knowing) Legal(*int) []int     { return []int{0, 1, 2} }
func (knowing) Preferred(*int) []int { return []int{1} }
func (knowing) NewParticle(s *int, _ int, observation uint64, _ *rand.Rand) bool {
	*s = int(observation)
	return true
}

func search(t *testing.T, planner *pomdp.POMCP[int]) map[int]float64 {
	planner.Start(1)
	_, err := planner.Act(t.Context())
	require.NoError(t, err)
	return maps.Collect(planner.Values())
}

func TestRolloutsAreDiscountedAndFollowTheKnowledge(t *testing.T) {
	planner := newPlanner(t, knowing{}, func(o *pomdp.Options) {
		o.Simulations, o.Horizon, o.Discount, o.Rollout = 3, 3, 0.5, pomdp.Preferred
	})
	assert.Equal(t, map[int]float64{0: 0.75, 1: 1.75, 2: 2.75}, search(t, planner))
}

func TestPreferredActionsStartWithThePrior(t *testing.T) {
	planner := newPlanner(t, knowing{}, func(o *pomdp.Options) {
		o.Simulations, o.Horizon, o.PriorVisits, o.PriorValue = 3, 1, 9, 1001
	})
	assert.Equal(t, map[int]float64{0: 0, 1: (9*1001 + 1) / 10, 2: 2}, search(t, planner))
}

func TestOnlyNewParticlesExplainASurprise(t *testing.T) {
	surprise := func(sim pomdp.Simulator[int]) error {
		planner := newPlanner(t, sim, func(o *pomdp.Options) { o.Simulations = 16 })
		search(t, planner)
		planner.Observe(0, 77, 0)
		planner.Observe(0, 78, 0)
		_, err := planner.Act(t.Context())
		return err
	}
	assert.ErrorIs(t, surprise(counter{}), pomdp.ErrNoParticles)
	assert.NoError(t, surprise(knowing{}))
}

func TestPlayCutsOffAndDiscounts(t *testing.T) {
	planner := newPlanner(t, counter{}, func(o *pomdp.Options) { o.Simulations, o.Horizon = 4, 1 })
	episode, err := pomdp.Play(t.Context(), counter{}, planner, 1, 3)
	require.NoError(t, err)
	assert.Equal(t, pomdp.Episode[int]{Rewards: []float64{3, 3, 3}, Last: 3}, episode)
	assert.Equal(t, 3+1.5+0.75, episode.Return(0.5))
}

func TestMisuseIsAnError(t *testing.T) {
	for want, change := range map[string]func(*pomdp.Options){
		"simulations is 0":   func(o *pomdp.Options) { o.Simulations = 0 },
		"horizon is 0":       func(o *pomdp.Options) { o.Horizon = 0 },
		"exploration is NaN": func(o *pomdp.Options) { o.Exploration = math.NaN() },
		"discount is 2":      func(o *pomdp.Options) { o.Discount = 2 },
		`"preferred"`:        func(o *pomdp.Options) { o.Rollout = "preferrd" },
		"prior_visits is -1": func(o *pomdp.Options) { o.PriorVisits = -1 },
	} {
		options := pomdp.DefaultOptions()
		change(&options)
		_, err := pomdp.NewPOMCP(tiger{}, options)
		assert.ErrorContains(t, err, want)
	}
	_, err := pomdp.NewPOMCP[int](nil, pomdp.DefaultOptions())
	assert.ErrorContains(t, err, "nil")

	planner := newPlanner(t, counter{}, func(o *pomdp.Options) { o.Horizon = 1 })
	planner.Observe(0, 0, 0)
	_, err = planner.Act(t.Context())
	assert.ErrorIs(t, err, check.ErrNotStarted)
	_, err = pomdp.Play(t.Context(), tiger{}, planner, 1, 0)
	assert.ErrorContains(t, err, "step 1: the action is 3, but must be from 0 to 2")
	_, err = pomdp.Play(t.Context(), tiger{}, nil, 1, 0)
	assert.ErrorIs(t, err, check.ErrNilAgent)
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	_, err = pomdp.Play(cancelled, counter{}, planner, 1, 0)
	assert.ErrorIs(t, err, context.Canceled)
}
