package adaptive_test

import (
	"bytes"
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pacrl/pacrl/agents"
	"github.com/pacrl/pacrl/agents/agenttest"
	"github.com/pacrl/pacrl/agents/greedy"
	"github.com/pacrl/pacrl/internal/testutil/fixture"
	"github.com/pacrl/pacrl/learn"
	"github.com/pacrl/pacrl/learn/adaptive"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
	"github.com/pacrl/pacrl/pacman/rules"
)

// doomed is a maze in which the second ghost takes every life.
const doomed = "%%%%%%%%%\n%P 2 .%1%\n%%%%%%%%%"

// game returns pacBuzz on a built-in maze or a layout, after any changes.
func game(t *testing.T, maze string, changes ...func(*pacman.Rules)) *pacman.Env {
	t.Helper()
	r := rules.PacBuzz()
	r.MaxSteps = 5000
	for _, change := range changes {
		change(&r)
	}
	return fixture.Env(t, r, fixture.Maze(t, maze))
}

func noGhosts(r *pacman.Rules) { r.Ghosts.Team = nil }

func learner(t *testing.T, changes ...func(*adaptive.Options)) *adaptive.Learner {
	t.Helper()
	options := adaptive.DefaultOptions()
	for _, change := range changes {
		change(&options)
	}
	l, err := adaptive.New(options)
	require.NoError(t, err)
	return l
}

func train(t *testing.T, env *pacman.Env, l *adaptive.Learner, options learn.Options) learn.Progress {
	t.Helper()
	progress, err := learn.Train(t.Context(), env, l, options)
	require.NoError(t, err)
	return progress
}

func knowledge(t *testing.T, l *adaptive.Learner) string {
	t.Helper()
	data, err := l.MarshalKnowledge()
	require.NoError(t, err)
	return string(data)
}

func TestContract(t *testing.T) {
	assert.NoError(t, agenttest.Check(t.Context(), func() (*adaptive.Learner, error) { return learner(t), nil }))
	assert.NoError(t, agenttest.Check(t.Context(), func() (agents.Agent, error) { return learner(t).Frozen(), nil }))
}

func TestLearnsToWinOnClassic(t *testing.T) {
	curve := train(t, game(t, "classic"), learner(t), learn.Options{Episodes: 250, EvalEpisodes: 60}).Curve
	before, after := curve[0], curve[1]
	assert.Greater(t, after.WinRate, max(0.25, before.WinRate+0.15))
	assert.Greater(t, after.MeanScore, 1.5*before.MeanScore)
	assert.Equal(t, learn.Weight{Name: "ghost 4 cost", Value: 10}, before.Weights[4])
	assert.Greater(t, after.Weights[4].Value, 20.0)
}

func TestOnlyTheKillersCostRises(t *testing.T) {
	threeLives := game(t, doomed, func(r *pacman.Rules) { r.Lives = 3 })
	for name, c := range map[string]struct {
		change func(*adaptive.Options)
		want   float64
	}{
		"with each life": {func(*adaptive.Options) {}, 10 * 1.05 * 1.05 * 1.05},
		"at its rate":    {func(o *adaptive.Options) { o.CostRate = 1 }, 80},
		"to its bound":   {func(o *adaptive.Options) { o.MaxCost = 11 }, 11},
		"unless off":     {func(o *adaptive.Options) { o.LearnCosts = false }, 10},
	} {
		l := learner(t, c.change)
		train(t, threeLives, l, learn.Options{Episodes: 1})
		assert.InDeltaSlice(t, []float64{10, c.want, 10, 10}, l.Tuned().GhostCosts, 1e-9, name)
	}
}

func TestNewCostPlaysInTheNextLife(t *testing.T) {
	l := learner(t, func(o *adaptive.Options) { o.PelletValue, o.CostRate = 0, 1 })
	var firstValues []float64
	_, err := agents.Play(t.Context(), game(t, doomed, func(r *pacman.Rules) { r.Lives = 2 }), l, 1, agents.OnStep(func(step agents.Step) error {
		firstValues = append(firstValues, l.Values().Of[mazes.East])
		return l.Learn(step)
	}))
	require.NoError(t, err)
	require.Len(t, firstValues, 2, "each life lasts a step")
	assert.Negative(t, firstValues[0])
	assert.InDelta(t, 2*firstValues[0], firstValues[1], 1e-9)
}

func TestTunesBuzzWithACostForEachGhost(t *testing.T) {
	l := learner(t, func(o *adaptive.Options) { o.Options = greedy.DefaultBuzzOptions() })
	train(t, game(t, doomed), l, learn.Options{Episodes: 1})
	want := greedy.DefaultBuzzOptions()
	want.GhostCosts = []float64{300, 315}
	assert.Equal(t, want, l.Tuned())
}

func TestEvaluatingAndResumingChangeNothing(t *testing.T) {
	env := game(t, "small", func(r *pacman.Rules) { r.Lives, r.Levels = 3, 2 })
	for _, timer := range []adaptive.Timer{adaptive.Race, adaptive.Literal, adaptive.CoinFlip} {
		quick := func(o *adaptive.Options) { o.Timer, o.Races = timer, 3 }
		unbroken, evaluated := learner(t, quick), learner(t, quick)
		train(t, env, unbroken, learn.Options{Episodes: 30})
		train(t, env, evaluated, learn.Options{Episodes: 30, EvalEvery: 10, EvalEpisodes: 2})
		assert.Equal(t, knowledge(t, unbroken), knowledge(t, evaluated))

		resumed, progress := learner(t, quick), learn.Progress{}
		for episodes := 1; episodes <= 30; episodes++ {
			progress = train(t, env, resumed, learn.Options{Episodes: episodes, Resume: progress})
			var file bytes.Buffer
			require.NoError(t, learn.Save(&file, resumed, env.Model()))
			resumed = learner(t, quick)
			require.NoError(t, learn.Load(&file, resumed, env.Model()))
		}
		assert.Equal(t, knowledge(t, unbroken), knowledge(t, resumed))
	}
}

func TestBadKnowledgeIsRefusedAndChangesNothing(t *testing.T) {
	l := learner(t)
	before := knowledge(t, l)
	for data, want := range map[string]string{
		`[]`:                                   "adaptive weights",
		`{"discount": 1}`:                      "ghost_costs",
		`{"ghost_costs": [1]}`:                 "discount",
		`{"discount": 1, "ghost_costs": [-1]}`: "ghost_costs",
		`{"discount": 1, "ghost_costs": [1], "rival_wins": 2}`: "rival_wins",
	} {
		assert.ErrorContains(t, l.UnmarshalKnowledge([]byte(data), learn.Game{}, pacman.Model{}), want)
		assert.Equal(t, before, knowledge(t, l))
	}

	require.NoError(t, l.UnmarshalKnowledge([]byte(`{"discount": 2, "ghost_costs": [7]}`), learn.Game{}, pacman.Model{}))
	train(t, game(t, doomed), l, learn.Options{Episodes: 1})
	assert.InDeltaSlice(t, []float64{7, 7 * 1.05}, l.Tuned().GhostCosts, 1e-9, "a short list repeats")
}

func TestBadOptionsAreNamed(t *testing.T) {
	for want, change := range map[string]func(*adaptive.Options){
		"ghost_costs is 0": func(o *adaptive.Options) { o.GhostCosts = nil },
		"cost_rate":        func(o *adaptive.Options) { o.CostRate = math.NaN() },
		"max_cost is":      func(o *adaptive.Options) { o.MaxCost = math.Inf(1) },
		"above max_cost":   func(o *adaptive.Options) { o.MaxCost = 5 },
		"learn_discount":   func(o *adaptive.Options) { o.Discount = 0 },
		"discount_factor":  func(o *adaptive.Options) { o.DiscountFactor = 1 },
		"races":            func(o *adaptive.Options) { o.Races = 0 },
		`"literal"`:        func(o *adaptive.Options) { o.Timer = "litteral" },
	} {
		options := adaptive.DefaultOptions()
		change(&options)
		_, err := adaptive.New(options)
		assert.ErrorContains(t, err, want)
	}
}
