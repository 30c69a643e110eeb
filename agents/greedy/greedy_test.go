package greedy_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pacrl/pacrl/agents"
	"github.com/pacrl/pacrl/agents/agenttest"
	"github.com/pacrl/pacrl/agents/greedy"
	"github.com/pacrl/pacrl/internal/check"
	"github.com/pacrl/pacrl/internal/testutil/fixture"
	"github.com/pacrl/pacrl/internal/testutil/mazetest"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
	"github.com/pacrl/pacrl/pacman/rules"
)

func TestContract(t *testing.T) {
	var awkward []*pacman.Env
	for seed := range uint64(40) {
		r := rules.All()[seed%5]
		r.MaxSteps, r.Lives = 60, 3
		r.Pacman.Sight = []pacman.Sight{pacman.CorridorSight, pacman.FullSight, pacman.Radius(1)}[seed%3]
		env, err := pacman.New(r, mazetest.Random(seed), mazetest.Random(seed+100))
		require.NoError(t, err)
		awkward = append(awkward, env)
	}
	for name, options := range map[string]greedy.Options{
		"greedy": greedy.DefaultOptions(),
		"bfs":    with(func(o *greedy.Options) { o.Fallback = greedy.BreadthFirst }),
		"wall":   with(func(o *greedy.Options) { o.Fallback = greedy.WallWalk }),
		"buzz":   greedy.DefaultBuzzOptions(),
	} {
		newAgent := func() (*greedy.Agent, error) { return greedy.New(options) }
		assert.NoError(t, agenttest.Check(t.Context(), newAgent), name)
		assert.NoError(t, agenttest.Check(t.Context(), newAgent, awkward...), name)
	}
}

func TestClearsClassicAloneButIsMostlyCaughtByGhosts(t *testing.T) {
	assert.Equal(t, 500, outcomes(t, classic(t, ghostless()), greedy.DefaultOptions(), 500)[pacman.Won])
	assert.Greater(t, outcomes(t, classic(t, rules.PacBuzz()), greedy.DefaultOptions(), 100)[pacman.Lost], 90)
}

func TestPelletsAreDiscountedByDistance(t *testing.T) {
	const layout = `
%%%%%%%%%%%
%.P    ...%
%%%%%%%%%%%`
	s := newScene(t, ghostless(), greedy.DefaultOptions(), layout)
	assert.Equal(t, mazes.West, s.act())
	assert.InDelta(t, 30.0/2, s.value(mazes.West), 1e-9)
	assert.InDelta(t, 30.0/6+30.0/7+30.0/8, s.value(mazes.East), 1e-9)

	require.NoError(t, s.agent.SetWeights(0.01, []float64{10}))
	assert.Equal(t, mazes.East, s.act(), "with little discount, three far pellets beat a near one")
}

func TestFlight(t *testing.T) {
	for name, c := range map[string]struct {
		layout string
		want   mazes.Move
	}{
		"straight away, whatever lies sideways": {`
%%%%%%%
%%%.%%%
%  P.G%
%%%%%%%`, mazes.West},
		"else sideways": {`
%%%%%%%
% %%%%%
%P...G%
%%%%%%%`, mazes.North},
		"towards it as a last resort": {`
%%%%%%%
%P...G%
%%%%%%%`, mazes.East},
		"from the first ghost, even into a second": {`
%%%%%%%%
%%.%%%%%
%GP   G%
%%%%%%%%`, mazes.West},
	} {
		assert.Equal(t, c.want, newScene(t, rules.PacBuzz(), greedy.DefaultOptions(), c.layout).act(), name)
	}
}

func TestScaredGhostsAreNeitherFledNorHunted(t *testing.T) {
	s := newScene(t, paced(4), greedy.DefaultOptions(), `
%%%%%%%%%%%%
%Po.     .G%
%%%%%%%%%%%%`)
	s.force("E")
	assert.Equal(t, mazes.East, s.act())
	assert.InDelta(t, 30.0/2+30.0/8, s.value(mazes.East), 1e-9)
}

func TestFallbacks(t *testing.T) {
	const layout = `
%%%%%%%%%
%P      %
%%% %%% %
%%% .%% %
%%%%%%% %
%%%%%%%%%`
	for fallback, want := range map[greedy.Fallback]string{
		greedy.RandomWalk:   "EEEEEESSSNNNWWWWWW", // past the side turning, and back only from the dead end
		greedy.BreadthFirst: "EESSE",
		greedy.WallWalk:     "EESSE",
	} {
		s := newScene(t, ghostless(), with(func(o *greedy.Options) { o.Fallback = fallback }), layout)
		assert.Equal(t, want, s.play(18), fallback)
	}

	s := newScene(t, ghostless(), with(func(o *greedy.Options) { o.Fallback = greedy.WallWalk }), `
%%%%%%%
%%%%.%%
%%%  %%
%P  %%%
%% %%%%
%%%%%%%`)
	assert.Equal(t, "ESNENEN", s.play(18), "the right hand leads into the dead end first")
}

func TestBadOptionsAreNamed(t *testing.T) {
	for want, change := range map[string]func(*greedy.Options){
		"pellet_value":            func(o *greedy.Options) { o.PelletValue = math.NaN() },
		"discount":                func(o *greedy.Options) { o.Discount = -1 },
		"ghost_costs is 0":        func(o *greedy.Options) { o.GhostCosts = nil },
		"ghost_costs is 17":       func(o *greedy.Options) { o.GhostCosts = make([]float64, 17) },
		"an entry of ghost_costs": func(o *greedy.Options) { o.GhostCosts = []float64{1, math.Inf(1)} },
		"ghost_memory":            func(o *greedy.Options) { o.GhostMemory = 0 },
		"trail_length":            func(o *greedy.Options) { o.TrailLength = 10_001 },
		"trail_cost":              func(o *greedy.Options) { o.TrailCost = -1 },
		"prey_value":              func(o *greedy.Options) { o.PreyValue = 1e300 },
		`"random"`:                func(o *greedy.Options) { o.Fallback = "randon" },
	} {
		_, err := greedy.New(with(change))
		assert.ErrorContains(t, err, want)
	}

	agent, err := greedy.New(greedy.DefaultOptions())
	require.NoError(t, err)
	assert.ErrorContains(t, agent.SetWeights(math.NaN(), []float64{1}), "discount")
	asGhost := agents.NewEpisode(classic(t, rules.PacBuzz()), pacman.Ghost(0), 1)
	assert.ErrorContains(t, agent.Start(t.Context(), asGhost), "only Pac-Man")
}

func TestActBeforeStartIsRefused(t *testing.T) {
	env := fixture.Env(t, rules.Berkeley(), fixture.Maze(t, "tiny"))
	agent, err := greedy.New(greedy.DefaultOptions())
	require.NoError(t, err)
	_, err = agent.Act(t.Context(), env.Observe(env.Reset(0), pacman.Pacman))
	assert.ErrorIs(t, err, check.ErrNotStarted)
}
