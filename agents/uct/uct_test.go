package uct_test

import (
	"context"
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pacrl/pacrl/agents"
	"github.com/pacrl/pacrl/agents/agenttest"
	"github.com/pacrl/pacrl/agents/uct"
	"github.com/pacrl/pacrl/internal/check"
	"github.com/pacrl/pacrl/internal/dice"
	"github.com/pacrl/pacrl/internal/testutil/fixture"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
	"github.com/pacrl/pacrl/pacman/rules"
	"github.com/pacrl/pacrl/pomdp"
)

type valuer interface {
	agents.Agent
	agents.Valuer
}

// both returns uct and po-uct, with changes to their default options.
func both(t *testing.T, change func(*uct.Options)) map[string]valuer {
	options := uct.DefaultPOOptions()
	change(&options.Options)
	plain, err := uct.New(options.Options)
	require.NoError(t, err)
	po, err := uct.NewPO(options)
	require.NoError(t, err)
	return map[string]valuer{"uct": plain, "po-uct": po}
}

func parse(t *testing.T, r pacman.Rules, text string) *pacman.Env {
	maze, err := mazes.Parse(text)
	require.NoError(t, err)
	return fixture.Env(t, r, maze)
}

func firstMove(t *testing.T, env *pacman.Env, agent agents.Agent) mazes.Move {
	require.NoError(t, agent.Start(t.Context(), agents.NewEpisode(env, pacman.Pacman, 1)))
	move, err := agent.Act(t.Context(), env.Observe(env.Reset(1), pacman.Pacman))
	require.NoError(t, err)
	return move
}

func TestTheyKeepTheContract(t *testing.T) {
	for _, name := range []string{"uct", "po-uct"} {
		for simulations, rollout := range map[int]pomdp.Rollout{1: pomdp.Legal, 20: pomdp.Preferred} {
			assert.NoError(t, agenttest.Check(t.Context(), func() (valuer, error) {
				return both(t, func(o *uct.Options) { o.Simulations, o.Rollout = simulations, rollout })[name], nil
			}), name)
		}
	}
}

func TestValuesApproachTheOptimum(t *testing.T) {
	r := rules.Berkeley()
	r.Ghosts.Team = nil
	env := parse(t, r, "%%%%%%%\n%.P  .%\n%%%%%%%\n")
	// West first takes 5 steps, and east first 7.
	for name, agent := range both(t, func(o *uct.Options) { o.Simulations, o.Horizon, o.Discount, o.Exploration = 20_000, 6, 1, 500 }) {
		assert.Equal(t, mazes.West, firstMove(t, env, agent), name)
		assert.InDelta(t, 500+20-5, agent.Values().Of[mazes.West], 10, name)
	}
}

func TestDeathCostIsAddedToTheRules(t *testing.T) {
	env := parse(t, rules.Berkeley(), "%%%%%%\n%. PG%\n%%%%%%\n")
	for name, agent := range both(t, func(o *uct.Options) { o.DeathCost = 1000 }) {
		assert.Equal(t, mazes.West, firstMove(t, env, agent), name)
		assert.Equal(t, -1.0-500-1000, agent.Values().Of[mazes.East], name)
	}
}

func TestTheGenericPlannerPlaysAGame(t *testing.T) {
	r := rules.PacBuzz()
	r.Ghosts.Team, r.MaxSteps = nil, 30
	game := &uct.Game{Model: fixture.Env(t, r, fixture.Maze(t, "small")).Model()}
	options := pomdp.DefaultOptions()
	options.Simulations, options.Horizon = 50, 10
	planner, err := pomdp.NewPOMCP(game, options)
	require.NoError(t, err)
	episode, err := pomdp.Play(t.Context(), game, planner, 1, 30)
	require.NoError(t, err)
	assert.Greater(t, episode.Last.Score(), 100)
	assert.Equal(t, float64(episode.Last.Score()), episode.Return(1))
}

func TestAnObservationShowsOnlyGhostsInSight(t *testing.T) {
	observations := func(sight pacman.Sight) int {
		r := rules.Berkeley()
		r.Pacman.Sight = sight
		game := &uct.Game{Model: parse(t, r, "%%%%%%%\n%P.   %\n%%%%% %\n%  G  %\n%%%%%%%\n").Model()}
		seen, random := map[uint64]bool{}, dice.New(1)
		for range 50 {
			w := game.Start(random)
			observation, _, _ := game.Step(&w, int(mazes.Stop), random)
			seen[observation] = true
		}
		return len(seen)
	}
	assert.Equal(t, 2, observations(pacman.FullSight))
	assert.Equal(t, 1, observations(pacman.CorridorSight))
}

// TestPinnedValues holds on every processor.
func TestPinnedValues(t *testing.T) {
	want := map[string]uint64{"uct": 0xc6fe8fc958b161a1, "po-uct": 0xc9114309150d122c}
	for name, agent := range both(t, func(o *uct.Options) { o.Simulations = 50 }) {
		r, hash := rules.PacBuzz(), uint64(0)
		if r.MaxSteps = 60; name == "uct" {
			r.Pacman.Sight = pacman.FullSight
		}
		_, err := agents.Play(t.Context(), fixture.Env(t, r, fixture.Maze(t, "medium")), agent, 1, agents.OnStep(func(agents.Step) error {
			for _, value := range agent.Values().Of {
				hash = dice.Stream(hash).At(math.Float64bits(value))
			}
			return nil
		}))
		require.NoError(t, err)
		assert.Equal(t, want[name], hash, name)
	}
}

func TestMisuseIsAnError(t *testing.T) {
	env := fixture.Env(t, rules.Berkeley(), fixture.Maze(t, "small"))
	obs := env.Observe(env.Reset(0), pacman.Pacman)
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	for name, agent := range both(t, func(*uct.Options) {}) {
		_, err := agent.Act(t.Context(), obs)
		assert.ErrorIs(t, err, check.ErrNotStarted, name)
		assert.ErrorContains(t, agent.Start(t.Context(), agents.NewEpisode(env, pacman.Ghost(0), 0)), "only Pac-Man", name)
		firstMove(t, env, agent)
		_, err = agent.Act(cancelled, obs)
		assert.ErrorIs(t, err, context.Canceled, name)
		_, err = agent.Act(t.Context(), env.Observe(env.Reset(0), pacman.Ghost(0)))
		assert.ErrorContains(t, err, "Pac-Man's observation", name)
	}

	options := uct.DefaultPOOptions()
	options.DeathCost = -1
	_, err := uct.New(options.Options)
	assert.ErrorContains(t, err, "death_cost is -1")
	options.DeathCost, options.Filter.Particles = 0, 0
	_, err = uct.NewPO(options)
	assert.ErrorContains(t, err, "filter: particles is 0")
}
