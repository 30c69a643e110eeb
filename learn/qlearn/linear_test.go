package qlearn_test

import (
	"math"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pacrl/pacrl/agents"
	"github.com/pacrl/pacrl/learn"
	"github.com/pacrl/pacrl/learn/qlearn"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
	"github.com/pacrl/pacrl/pacman/rules"
)

// constant is one feature that is the same for every move. It notes the steps that it is shown.
type constant struct {
	value float64
	shown []int
}

func (c *constant) Look(obs *pacman.Observation)      { c.shown = append(c.shown, obs.Steps()) }
func (c *constant) Extract(_ mazes.Move, f []float64) { f[0] = c.value }

// learner returns one whose weight becomes its target at once, if the feature is 1.
func (c *constant) learner() *qlearn.Linear {
	set := qlearn.FeatureSet{Name: "constant", Features: []string{"one"}, New: func(pacman.Model) qlearn.Extractor { return c }}
	return must(qlearn.NewLinear(qlearn.LinearOptions{Custom: &set, Alpha: qlearn.Constant(1), Gamma: 0.5, DeathCost: 3}))
}

func TestLinearTargets(t *testing.T) {
	short, twoLives := rules.Berkeley(), rules.Berkeley()
	short.MaxSteps, twoLives.Lives = 2, 2
	for _, c := range []struct {
		name  string
		rules pacman.Rules
		row   string
		moves string
		want  float64
	}{
		{"a time-out bootstraps", short, "%P... %", "EE", 9 + 0.5*9},
		{"a win on the last allowed step does not", short, "%P..  %", "EE", 509},
		{"nor does the last death", rules.Berkeley(), "%.P. G%", "EE", -501},
		{"losing one of several lives does", twoLives, "%.P. G%", "EE", -501 + 0.5*9},
		{"a free death costs death_cost pellets", rules.PacBuzz(), "%.P. G%", "EE", -3 * 10},
		{"a move into a wall counts as Stop", rules.Berkeley(), "%P... %", "EN", -1 + 0.5*9},
	} {
		learner := (&constant{value: 1}).learner()
		teach(t, newEnv(t, c.rules, "%%%%%%%", c.row, "%%%%%%%"), learner, c.moves)
		assert.Equal(t, []learn.Weight{{Name: "one", Value: c.want}}, learner.Weights(), c.name)
	}
}

func TestAnExtractorSeesEachObservationOnceAndInOrder(t *testing.T) {
	game := rules.Berkeley()
	game.MaxSteps = 3
	env, extractor := newEnv(t, game, "classic"), &constant{value: 1}
	learner := extractor.learner()
	train(t, env, learner, 2)
	assert.Equal(t, []int{0, 1, 2, 3, 0, 1, 2, 3}, extractor.shown)
}

func TestDivergingWeightsStopTraining(t *testing.T) {
	options := qlearn.DefaultLinearOptions()
	options.Alpha = qlearn.Constant(900)
	env := newEnv(t, rules.Berkeley(), "small")
	for message, learner := range map[string]*qlearn.Linear{
		"lower alpha (900)":    must(qlearn.NewLinear(options)),
		`that of "one" is NaN`: (&constant{value: math.NaN()}).learner(),
	} {
		_, err := learn.Train(t.Context(), env, learner, learn.Options{Episodes: 100})
		require.ErrorIs(t, err, qlearn.ErrDiverged)
		assert.ErrorContains(t, err, message)
		assert.ErrorIs(t, learn.Save(new(strings.Builder), learner, env.Model()), qlearn.ErrDiverged)
	}
}

func TestWeightsServeInAnotherGameButNotForOtherFeatures(t *testing.T) {
	home, away := newEnv(t, rules.Berkeley(), "small"), newEnv(t, rules.PacBot(), "medium")
	trained := newLinear("rich")
	train(t, home, trained, 100)
	file := saved(t, trained, home)

	loaded := newLinear("rich")
	require.NoError(t, learn.Load(strings.NewReader(file), loaded, away.Model()))
	end := must(agents.Play(t.Context(), away, loaded.Frozen(), 0))
	assert.Equal(t, pacman.Won, end.Outcome())

	err := learn.Load(strings.NewReader(file), newLinear("berkeley"), home.Model())
	assert.ErrorContains(t, err, "for the \"rich\" features, not the \"berkeley\" ones: set `features: rich`")
	err = learn.Load(strings.NewReader(strings.Replace(file, "trapped", "cornered", 1)), loaded, home.Model())
	assert.ErrorContains(t, err, `"cornered"], but the "rich" features are`)
	assert.Equal(t, trained.Weights(), loaded.Weights(), "a refusal changes nothing")
}

func TestLinearOptionsAreChecked(t *testing.T) {
	twice := qlearn.Rich()
	twice.Features[1] = "bias"
	for message, spoil := range map[string]func(*qlearn.LinearOptions){
		`features: unknown feature set "berkely": did you mean "berkeley"?`: func(o *qlearn.LinearOptions) { o.Features = "berkely" },
		"alpha is +Inf":                           func(o *qlearn.LinearOptions) { o.Alpha = qlearn.Constant(math.Inf(1)) },
		"death_cost is -1":                        func(o *qlearn.LinearOptions) { o.DeathCost = -1 },
		"a custom feature set needs":              func(o *qlearn.LinearOptions) { o.Custom = &qlearn.FeatureSet{Name: "mine"} },
		`the feature set "rich" has two features`: func(o *qlearn.LinearOptions) { o.Custom = &twice },
	} {
		options := qlearn.DefaultLinearOptions()
		spoil(&options)
		_, err := qlearn.NewLinear(options)
		assert.ErrorContains(t, err, message)
	}
}

func TestAFeatureTableKeepsTheLatestTwoObservations(t *testing.T) {
	env, extractor := newEnv(t, rules.Berkeley(), "classic"), &constant{value: 2}
	set := qlearn.FeatureSet{Features: []string{"two"}, New: func(pacman.Model) qlearn.Extractor { return extractor }}
	table := qlearn.NewFeatureTable(set, env.Model())
	for _, step := range steps(env, "EE") {
		for _, obs := range []*pacman.Observation{step.Before, step.After, step.Before, step.After} {
			assert.Equal(t, 6.0, table.Q(obs, []float64{3}).Of[mazes.Stop])
		}
	}
	assert.Equal(t, []int{0, 1, 2}, extractor.shown)
}
