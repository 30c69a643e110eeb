package experiments

import (
	"fmt"
	"math"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pacrl/pacrl/learn"
	"github.com/pacrl/pacrl/learn/qlearn"
)

func TestALoadedAgentHasTheOptionsThatItWasTrainedWith(t *testing.T) {
	l := newLab(t)
	const game = "{rules: berkeley, mazes: [small], runs: 1, episodes: 5, agents: [{agent: adaptive, %s}]}"
	const load = "load: first/trained/adaptive_small_0.json"
	l.run(fmt.Sprintf(game, "params: {hunt_ghosts: true, avoid_deaths: true, avoid_trail: true}, train: {episodes: 5, eval_episodes: 0}"), "first")
	l.run(fmt.Sprintf(game, load), "loaded")
	assert.Equal(t, l.read("first/episodes.csv"), l.read("loaded/episodes.csv"))
	assert.NotContains(t, l.noted(), "params")

	l.run(fmt.Sprintf(game, load+", params: {hunt_ghosts: false}"), "changed")
	assert.Regexp(t, "avoid_trail: true.*hunt_ghosts: false", l.read("changed/config.yaml"))
	assert.NotEqual(t, l.read("first/episodes.csv"), l.read("changed/episodes.csv"))
	_, err := l.open("changed").Verify(t.Context(), l.options())
	assert.NoError(t, err)
}

func TestAFileOfFormat1LoadsWithTheConfigsOptionsAndANote(t *testing.T) {
	l := newLab(t)
	l.copyReleased("format1-more/six")
	l.run("{mazes: [tiny], runs: 1, episodes: 1, agents: [{agent: linear-q, params: {features: berkeley}, load: out/trained/linear-q_tiny_0.json}]}", "loaded")
	assert.Contains(t, l.noted(), "linear-q: out/trained/linear-q_tiny_0.json does not hold the options")
}

func TestAnOptionThatCannotBeCarriedOverIsNamed(t *testing.T) {
	l := newLab(t)
	require.NoError(t, l.catalogue.Add(withAddedOption("mine", qlearn.DefaultLinearOptions, qlearn.NewLinear)))
	l.run("{mazes: [tiny], runs: 1, agents: [{agent: mine, params: {gamma: 0.25}, train: {episodes: 1}}]}", "first")
	l.run("{mazes: [tiny], runs: 1, agents: [{agent: linear-q, load: first/trained/mine_tiny_0.json}]}", "second")
	assert.Contains(t, l.read("second/config.yaml"), "gamma: 0.25")
	assert.Contains(t, l.noted(), `the option "added", which is not carried over`)
}

func TestTrainingInTwoHalvesGivesTheFileAndCurveOfOneGo(t *testing.T) {
	for _, test := range []struct{ agent, params, train string }{
		{"qlearning", "{epsilon: 1}", ""},
		{"sarsa", "{epsilon: {from: 1, to: 0, episodes: 150}}", ", eval_every: 30"},
		{"linear-q", "{}", ", eval_every: 50, mazes: [tiny, {generate: {width: 7, height: 7, ghosts: 1}, count: 2}]"},
		{"adaptive", "{races: 3}", ", eval_every: 0"},
	} {
		l := newLab(t)
		run := func(out, more string, episodes int) {
			l.run(fmt.Sprintf("{rules: berkeley, mazes: [tiny], runs: 1, max_steps: 30, agents: [{agent: %s, %s, train: {episodes: %d, eval_episodes: 2%s}}]}",
				test.agent, more, episodes, test.train), out)
		}
		run("whole", "params: "+test.params, 200)
		run("first", "params: "+test.params, 100)
		run("second", "load: first/trained/"+test.agent+"_tiny_0.json", 100)
		assert.Equal(t, l.results("whole"), l.results("second"), test.agent)
	}
}

func TestACurveFromAnotherGameIsNotCarriedOver(t *testing.T) {
	l := newLab(t)
	const config = "{mazes: [%s], runs: 1, episodes: 1, max_steps: 30, agents: [{agent: linear-q, %s train: {episodes: 4, eval_every: 2, eval_episodes: 1}}]}"
	l.run(fmt.Sprintf(config, "tiny", ""), "first")
	l.run(fmt.Sprintf(config, "small", "load: first/trained/linear-q_tiny_0.json,"), "second")
	assert.Equal(t, []string{"4", "6", "8"}, l.column("second/curves.csv", "linear-q", "trained_episodes"))
}

func TestTrainedOnNamesTheTrainingMazes(t *testing.T) {
	l := newLab(t)
	l.run(`
mazes: [small]
runs: 1
episodes: 1
max_steps: 20
agents:
  - {agent: linear-q, name: one, train: {episodes: 2, eval_episodes: 0, mazes: [tiny, tiny]}}
  - {agent: linear-q, name: two, train: {episodes: 2, eval_episodes: 0, mazes: [tiny, drools]}}
  - {agent: sarsa, train: {episodes: 2, eval_episodes: 0, mazes: [small, small]}}`, "out")
	one, two := l.trained("out/trained/one_small_0.json").TrainedOn, l.trained("out/trained/two_small_0.json").TrainedOn
	assert.Equal(t, []string{"tiny"}, one.Mazes)
	assert.Equal(t, []string{"tiny", "drools"}, two.Mazes)
	assert.NotEqual(t, one.Layout, two.Layout)
	game, err := l.open("out").Game("sarsa", "", 0, 0)
	require.NoError(t, err)
	assert.Equal(t, learn.Describe(game.Env.Model()), l.trained("out/trained/sarsa_small_0.json").TrainedOn)
}

// diverging has a weight that stops being a number once it has learnt anything.
type diverging struct {
	*qlearn.Tabular
	value float64
}

func (d diverging) Weights() []learn.Weight {
	if d.States() == 0 {
		return []learn.Weight{{Name: "bias"}}
	}
	return []learn.Weight{{Name: "bias", Value: d.value}}
}

func TestAWeightThatIsNotFiniteFailsOnlyItsTrial(t *testing.T) {
	for _, value := range []float64{math.NaN(), math.Inf(-1)} {
		l := newLab(t)
		require.NoError(t, l.catalogue.Add(Define("wild", "", qlearn.DefaultTabularOptions, func(o qlearn.TabularOptions) (diverging, error) {
			learner, err := qlearn.NewQLearning(o)
			return diverging{learner, value}, err
		})))
		require.ErrorIs(t, l.tryRun("{mazes: [tiny], runs: 1, episodes: 1, agents: [{agent: wild, train: {episodes: 9, eval_every: 3}}, random]}", "out"), ErrTrialsFailed)
		assert.Contains(t, l.noted(), fmt.Sprintf(`wild on tiny, run 0 failed: the weight "bias" is %v after 3 training episodes`, value))
		assert.Equal(t, []string{"0"}, l.column("out/curves.csv", "wild", "trained_episodes"))
		assert.NotContains(t, l.column("out/episodes.csv", "random", "outcome"), "failed")
	}
}

// The first release let such a config run, and failed the agent's trials.
func TestAFolderWhoseLoadFileWasMissingStillOpens(t *testing.T) {
	l := newLab(t)
	_, err := l.load("{mazes: [tiny], runs: 1, agents: [random, {agent: sarsa, train: {episodes: 1}}]}").Prepare(t.Context(), l.path("out"), l.options())
	require.NoError(t, err)
	l.write("out/manifest.json", strings.Replace(l.read("out/manifest.json"), `"agent": "sarsa",`, `"agent": "sarsa", "load": "gone.json",`, 1))
	require.NoError(t, os.Remove(l.path("out/config.yaml")))
	_, err = l.open("out").Run(t.Context(), l.options())
	assert.ErrorContains(t, err, "trials failed: 1 in all")
	assert.Contains(t, l.noted(), "has no copy of gone.json")
}

func TestAMissingLoadFileNamesTheOneWithAHash(t *testing.T) {
	l := newLab(t)
	const game = "runs: 1\nepisodes: 1\nmax_steps: 9\nmazes: [{name: Tiny, maze: tiny}]\n"
	l.run(game+"agents: [{agent: linear-q, train: {episodes: 1, eval_episodes: 0}}]", "old")
	for name, suggested := range map[string]bool{"linear-q_Tiny_{run}.json": true, "linear-q_tiny_0.safetensors": true, "linear-q_Tiny_1.json": false} {
		l.write("test.yaml", game+"agents: [{agent: linear-q, load: 'old/trained/"+name+"'}]")
		_, err := l.catalogue.Load(l.path("test.yaml"))
		require.Error(t, err)
		assert.Equal(t, suggested, strings.Contains(err.Error(), `did you mean "linear-q_tiny-37616f64_0.json"?`), "%v", err)
	}
}
