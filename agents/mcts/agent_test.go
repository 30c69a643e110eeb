package mcts_test

import (
	"context"
	"math"
	"math/bits"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pacrl/pacrl/agents"
	"github.com/pacrl/pacrl/agents/agenttest"
	"github.com/pacrl/pacrl/agents/belief"
	"github.com/pacrl/pacrl/agents/mcts"
	"github.com/pacrl/pacrl/internal/check"
	"github.com/pacrl/pacrl/internal/dice"
	"github.com/pacrl/pacrl/internal/testutil/fixture"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
	"github.com/pacrl/pacrl/pacman/rules"
)

type searcher interface {
	agents.Agent
	agents.Valuer
}

func withBudget(simulations int) mcts.Options {
	options := mcts.DefaultOptions()
	options.Simulations = simulations
	return options
}

func newMCTS(t *testing.T, options mcts.Options) *mcts.Agent {
	t.Helper()
	agent, err := mcts.New(options)
	require.NoError(t, err)
	return agent
}

func newPOMCP(t *testing.T, simulations int) *mcts.POMCP {
	t.Helper()
	options := mcts.DefaultPOMCPOptions()
	options.Simulations = simulations
	agent, err := mcts.NewPOMCP(options)
	require.NoError(t, err)
	return agent
}

// firstValues returns the values of the first search in a game.
func firstValues(t *testing.T, agent searcher, env *pacman.Env) agents.Values {
	t.Helper()
	require.NoError(t, agent.Start(t.Context(), agents.Episode{Model: env.Model()}))
	move, err := agent.Act(t.Context(), env.Observe(env.Reset(0), pacman.Pacman))
	require.NoError(t, err)
	require.True(t, agent.Values().Best().Has(move))
	return agent.Values()
}

// play returns the end of a game and the number of ghosts eaten in it.
func play(t *testing.T, agent agents.Agent, r pacman.Rules, maze *mazes.Maze, seed uint64) (end pacman.State, eaten int) {
	t.Helper()
	r.MaxSteps = 3000
	end, err := agents.Play(t.Context(), fixture.Env(t, r, maze), agent, seed, agents.OnStep(func(step agents.Step) error {
		eaten += bits.OnesCount16(step.GhostsEaten)
		return nil
	}))
	require.NoError(t, err)
	return end, eaten
}

func TestAgentsKeepTheContract(t *testing.T) {
	for _, backup := range []mcts.Backup{mcts.Best, mcts.Mean} {
		options := mcts.DefaultPOMCPOptions()
		options.Simulations, options.Backup = 12, backup
		if backup == mcts.Mean {
			options.Reuse, options.Speeds, options.Beam = true, mcts.Always, mcts.Always
		}
		assert.NoError(t, agenttest.Check(t.Context(), func() (*mcts.Agent, error) { return mcts.New(options.Options) }))
		assert.NoError(t, agenttest.Check(t.Context(), func() (*mcts.POMCP, error) { return mcts.NewPOMCP(options) }))
	}
}

func TestOptionsAtTheirLimitsPlay(t *testing.T) {
	least := mcts.Options{Simulations: 1, Horizon: 1, Backup: mcts.Best, Patience: 1}
	most := mcts.Options{
		Simulations: 2, Horizon: 200, Exploration: 1e6, Backup: mcts.Mean, Discount: 1,
		DeathCost: 1e6, HuntValue: 1e6, Thrift: 1, Patience: 1e6,
	}
	leastWithAll := least
	leastWithAll.Reuse, leastWithAll.Speeds, leastWithAll.Beam = true, mcts.Always, mcts.Always
	for _, options := range []mcts.Options{least, most, leastWithAll} {
		assert.NoError(t, agenttest.Check(t.Context(), func() (*mcts.Agent, error) { return mcts.New(options) }))
	}
}

func TestValuesWorkedByHand(t *testing.T) {
	r := rules.Berkeley()
	r.Ghosts.Team = nil
	options := withBudget(50)
	options.Discount = 0.5
	values := firstValues(t, newMCTS(t, options), fixture.Env(t, r, fixture.Maze(t, "%%%%%", "%P..%", "%%%%%")))
	const east = 1 + 0.5*(1+10) // a pellet, then the last one and the board
	assert.InDelta(t, east, values.Of[mazes.East], 1e-9)
	assert.InDelta(t, 0.5*east-1, values.Of[mazes.Stop], 1e-9)
}

func TestAValueConvergesOnTheGhostsOdds(t *testing.T) {
	// If Pac-Man goes east, one of the ghost's three moves kills him.
	env := fixture.Env(t, rules.Berkeley(), fixture.Maze(t,
		"%%%%%%",
		"%%% %%",
		"%P.G.%",
		"%%%%%%"))
	options := withBudget(20_000)
	options.Horizon, options.Exploration, options.Discount = 1, 1e6, 0
	values := firstValues(t, newMCTS(t, options), env)
	assert.InDelta(t, -options.DeathCost/3, values.Of[mazes.East], 12)
}

// A search that could reach the game's seed would simulate the very moves that the
// ghosts go on to make. One simulation must foretell a death no better than chance.
func TestASimulationDoesNotForeseeTheGhostsMoves(t *testing.T) {
	// If Pac-Man goes east, one of the ghost's three moves kills him.
	env := fixture.Env(t, rules.Berkeley(), fixture.Maze(t,
		"%%%%%%",
		"%%% %%",
		"%P.G.%",
		"%%%%%%"))
	options := mcts.DefaultPOMCPOptions()
	options.Simulations, options.Horizon = 1, 1
	pomcp, err := mcts.NewPOMCP(options)
	require.NoError(t, err)
	for _, agent := range []searcher{newMCTS(t, options.Options), pomcp} {
		const games = 600
		var foretold, happened, both float64
		for seed := range uint64(games) {
			require.NoError(t, agent.Start(t.Context(), agents.NewEpisode(env, pacman.Pacman, seed)))
			_, err := agent.Act(t.Context(), env.Observe(env.Reset(seed), pacman.Pacman))
			require.NoError(t, err)
			_, result := env.Step(env.Reset(seed), mazes.East)
			simulated := agent.Values().Of[mazes.East] < -options.DeathCost/2
			if simulated {
				foretold++
			}
			if result.Died {
				happened++
			}
			if simulated && result.Died {
				both++
			}
		}
		assert.InDelta(t, 1.0/3, foretold/games, 0.07)
		assert.InDelta(t, 1.0/3, happened/games, 0.07)
		assert.InDelta(t, 1.0/9, both/games, 0.05, "they are independent")
	}
}

// The wrapper shows its planner several full worlds at each step.
func TestPOMCPOnABeliefIsMCTSOnABelief(t *testing.T) {
	options := mcts.DefaultPOMCPOptions().Options
	options.Simulations = 10
	r := rules.Berkeley()
	r.Pacman.Sight, r.MaxSteps = pacman.Radius(1), 20
	env := fixture.Env(t, r, fixture.Maze(t, "small"))
	values := func(planner agents.Agent) (values []agents.Values) {
		agent, err := belief.New(planner, belief.DefaultOptions())
		require.NoError(t, err)
		_, err = agents.Play(t.Context(), env, agent, 1, agents.OnStep(func(agents.Step) error {
			values = append(values, agent.Values())
			return nil
		}))
		require.NoError(t, err)
		return values
	}
	assert.Equal(t, values(newMCTS(t, options)), values(newPOMCP(t, 10)))
}

func TestPOMCPWithFullSightIsMCTS(t *testing.T) {
	options := mcts.DefaultPOMCPOptions().Options
	options.Simulations = 30
	want, _ := play(t, newMCTS(t, options), rules.Berkeley(), fixture.Maze(t, "small"), 1)
	got, _ := play(t, newPOMCP(t, 30), rules.Berkeley(), fixture.Maze(t, "small"), 1)
	assert.Equal(t, []int{want.Score(), want.Steps()}, []int{got.Score(), got.Steps()})
}

func TestPOMCPFearsAGhostRoundTheCorner(t *testing.T) {
	maze := fixture.Maze(t,
		"%%%%%%%%%",
		"%.    P.%",
		"%%%%%%%G%",
		"%%%%%%%%%")
	env, agent := fixture.Env(t, rules.PacBuzz(), maze), newPOMCP(t, 100)
	obs := env.Observe(env.Reset(0), pacman.Pacman)
	require.Equal(t, pacman.Absent, obs.Ghost(0).Status)
	values := firstValues(t, agent, env)
	assert.InDelta(t, -mcts.DefaultOptions().DeathCost, values.Of[mazes.East], 1e-9)
	assert.False(t, values.Best().Has(mazes.East))
	assert.InDelta(t, 1, agent.Belief(0)[maze.GhostStarts()[0]], 0)
}

func TestThriftSavesPowerPelletsForAHunt(t *testing.T) {
	eatenWith := func(thrift float64) (total int) {
		options := withBudget(60)
		options.Thrift = thrift
		for seed := range uint64(2) {
			end, eaten := play(t, newMCTS(t, options), rules.PacBot(), fixture.Maze(t, "classic"), seed)
			assert.Equal(t, pacman.Won, end.Outcome())
			total += eaten
		}
		return total
	}
	assert.Greater(t, eatenWith(mcts.DefaultOptions().Thrift), eatenWith(0))
}

func TestEveryBoardWithoutGhostsIsCleared(t *testing.T) {
	r := rules.PacBot()
	r.Ghosts.Team = nil
	for seed := range uint64(6) {
		options := mazes.DefaultGenerateOptions()
		options.Seed, options.Tunnels = seed, int(seed%2)
		maze, err := mazes.Generate(options)
		require.NoError(t, err)
		end, _ := play(t, newMCTS(t, withBudget(30)), r, maze, seed)
		assert.Equal(t, pacman.Won, end.Outcome())
		assert.Less(t, end.Steps(), 2*maze.Cells())
	}
}

func TestPatienceRunsOutWhenTheGhostsNeverCome(t *testing.T) {
	options := withBudget(30)
	options.Patience = 50
	end, _ := play(t, newMCTS(t, options), rules.Berkeley(), fixture.Maze(t,
		"%%%%%%%%%%",
		"%o P .%G %",
		"%%%%%%%%%%"), 0)
	assert.Equal(t, pacman.Won, end.Outcome())
	assert.Greater(t, end.Steps(), 20, "he waits for a hunt")
	assert.Less(t, end.Steps(), 3*options.Patience)
}

func TestMediumClassic(t *testing.T) {
	maze, total := fixture.Layout(t, "mediumClassic"), 0
	for seed := range uint64(3) {
		end, _ := play(t, newMCTS(t, withBudget(200)), rules.Berkeley(), maze, seed)
		total += end.Score()
	}
	assert.Greater(t, total/3, 1900)
}

// TestPinnedValues holds on every processor. It must be updated when the search changes.
func TestPinnedValues(t *testing.T) {
	r := rules.PacBuzz()
	r.MaxSteps = 100
	agent, hash := newPOMCP(t, 50), uint64(0)
	_, err := agents.Play(t.Context(), fixture.Env(t, r, fixture.Maze(t, "medium")), agent, 1, agents.OnStep(func(agents.Step) error {
		for _, value := range agent.Values().Of {
			hash = dice.Stream(hash).At(math.Float64bits(value))
		}
		return nil
	}))
	require.NoError(t, err)
	assert.Equal(t, uint64(0x3476a906fa447005), hash)
}

func TestMisuseIsAnError(t *testing.T) {
	env := fixture.Env(t, rules.Berkeley(), fixture.Maze(t, "small"))
	obs := env.Observe(env.Reset(0), pacman.Pacman)
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()

	for _, agent := range []agents.Agent{newMCTS(t, withBudget(10)), newPOMCP(t, 10)} {
		_, err := agent.Act(t.Context(), obs)
		assert.ErrorIs(t, err, check.ErrNotStarted)
		assert.ErrorContains(t, agent.Start(t.Context(), agents.NewEpisode(env, pacman.Ghost(0), 0)), "only Pac-Man")

		require.NoError(t, agent.Start(t.Context(), agents.Episode{Model: env.Model()}))
		_, err = agent.Act(t.Context(), env.Observe(env.Reset(0), pacman.Ghost(0)))
		assert.ErrorContains(t, err, "Pac-Man's observation")
		_, err = agent.Act(cancelled, obs)
		assert.ErrorIs(t, err, context.Canceled)
	}

	blind := fixture.Env(t, rules.PacBuzz(), fixture.Maze(t, "small"))
	assert.ErrorContains(t, newMCTS(t, withBudget(10)).Start(t.Context(), agents.Episode{Model: blind.Model()}), "needs full sight")
}

func TestBadOptionsAreNamed(t *testing.T) {
	for name, spoil := range map[string]func(*mcts.POMCPOptions){
		"simulations": func(o *mcts.POMCPOptions) { o.Simulations = 0 },
		"horizon":     func(o *mcts.POMCPOptions) { o.Horizon = 1 << 30 },
		"exploration": func(o *mcts.POMCPOptions) { o.Exploration = math.NaN() },
		"backup":      func(o *mcts.POMCPOptions) { o.Backup = "max" },
		"discount":    func(o *mcts.POMCPOptions) { o.Discount = 1.5 },
		"death_cost":  func(o *mcts.POMCPOptions) { o.DeathCost = math.Inf(1) },
		"hunt_value":  func(o *mcts.POMCPOptions) { o.HuntValue = -1 },
		"thrift":      func(o *mcts.POMCPOptions) { o.Thrift = 2 },
		"patience":    func(o *mcts.POMCPOptions) { o.Patience = 0 },
		"speeds":      func(o *mcts.POMCPOptions) { o.Speeds = "yes" },
		"beam":        func(o *mcts.POMCPOptions) { o.Beam = "on" },
		"particles":   func(o *mcts.POMCPOptions) { o.Filter.Particles = 0 },
	} {
		options := mcts.DefaultPOMCPOptions()
		spoil(&options)
		_, err := mcts.NewPOMCP(options)
		assert.ErrorContains(t, err, name)
	}
	_, err := mcts.New(mcts.Options{})
	assert.Error(t, err)
}
