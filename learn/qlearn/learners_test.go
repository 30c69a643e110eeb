package qlearn_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pacrl/pacrl/agents"
	"github.com/pacrl/pacrl/agents/agenttest"
	"github.com/pacrl/pacrl/internal/testutil/mazetest"
	"github.com/pacrl/pacrl/internal/testutil/reference"
	"github.com/pacrl/pacrl/learn"
	"github.com/pacrl/pacrl/learn/qlearn"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
	"github.com/pacrl/pacrl/pacman/rules"
)

func TestLearnersKeepTheAgentContract(t *testing.T) {
	for name, newLearner := range learners() {
		assert.NoError(t, agenttest.Check(t.Context(), func() (learn.Learner, error) { return newLearner(), nil }), name)
		for _, env := range must(agenttest.Games()) {
			learner := newLearner()
			train(t, env, learner, 3)
			require.Implements(t, (*agents.Valuer)(nil), learner.Frozen())
			assert.NoError(t, agenttest.Check(t.Context(), func() (agents.Agent, error) { return learner.Frozen(), nil }, env), name)
		}
	}
}

func TestLearnersTrainInAwkwardMazes(t *testing.T) {
	sights := []pacman.Sight{pacman.FullSight, pacman.CorridorSight, pacman.Radius(0), pacman.Radius(3)}
	for seed := range 60 {
		r := rules.All()[seed%len(rules.All())]
		r.Pacman.Sight, r.Lives, r.MaxSteps = sights[seed%len(sights)], 3, 60
		levels := []*mazes.Maze{mazetest.Random(uint64(seed)), mazetest.Sized(uint64(seed), 5, 1)}
		if seed%3 == 0 { // the small maze first, so that Pac-Man reaches the next level
			slices.Reverse(levels)
		}
		env := must(pacman.New(r, levels[0], levels[1]))
		for name, newLearner := range learners() {
			progress, err := learn.Train(t.Context(), env, newLearner(), learn.Options{Episodes: 2})
			require.NoError(t, err, "%s, seed %d", name, seed)
			require.Positive(t, progress.Steps)
		}
	}
}

func TestLearnersLearnUnderFullAndCorridorSight(t *testing.T) {
	for name, newLearner := range learners() {
		for _, sight := range []pacman.Sight{pacman.FullSight, pacman.CorridorSight} {
			r := rules.Berkeley()
			r.Pacman.Sight = sight
			episodes := 2000
			if _, linear := newLearner().(learn.Weighted); linear {
				episodes = 100
			}
			_, winRate := trainAndTest(t, newEnv(t, r, "tiny"), newLearner, 2, episodes)
			least := map[pacman.Sight]float64{pacman.FullSight: 0.9, pacman.CorridorSight: 0.4}[sight] // random play wins 0.005
			assert.Greater(t, winRate, least, "%s, %v sight", name, sight)
		}
	}
}

func TestMisuseIsAnError(t *testing.T) {
	env := newEnv(t, rules.Berkeley(), "tiny")
	step := steps(env, "E")[0]
	for name, newLearner := range learners() {
		learner := newLearner()
		assert.ErrorContains(t, learner.Learn(step), "call Start first", name)
		for _, agent := range []agents.Agent{learner, learner.Frozen()} {
			_, err := agent.Act(t.Context(), *step.Before)
			assert.ErrorContains(t, err, "call Start first", name)
			assert.ErrorContains(t, agent.Start(t.Context(), agents.NewEpisode(env, pacman.Ghost(0), 0)), "plays only Pac-Man", name)
		}
		teach(t, env, learner, "")
		assert.ErrorContains(t, learner.Learn(agents.Step{}), "a step needs", name)
	}
}

func TestDamagedKnowledgeIsRefused(t *testing.T) {
	env := newEnv(t, rules.Berkeley(), "tiny")
	for name, newLearner := range learners() {
		learner := newLearner()
		untrained := saved(t, learner, env)
		for _, knowledge := range []string{
			`null`, `{}`, `[]`,
			`{"episodes": -1, "table": [], "features": "rich"}`,
			`{"table": [{"key": "AA==", "q": [1, 2]}]}`,
			`{"features": "rich", "weights": [{"name": "bias", "value": 1e300}]}`,
		} {
			err := learner.UnmarshalKnowledge([]byte(knowledge), learn.Describe(env.Model()), env.Model())
			assert.ErrorContains(t, err, learner.Kind()+": the saved", "%s: %s", name, knowledge)
		}
		assert.Equal(t, untrained, saved(t, learner, env))
		assert.NoError(t, learn.Load(strings.NewReader(untrained), learner, env.Model()))
	}
}

func berkeleyEnv(tb testing.TB, layout string) *pacman.Env {
	return newEnv(tb, rules.Berkeley(), reference.Path(tb, "berkeley/layouts/"+layout+".lay"))
}

func TestQLearningWinsSmallGridInBerkeleysSetting(t *testing.T) {
	_, winRate := trainAndTest(t, berkeleyEnv(t, "smallGrid"), learners()["qlearning"], 10, 2000)
	assert.GreaterOrEqual(t, winRate, 0.98)
}

func TestBerkeleysFeaturesReproduceBerkeleysFigures(t *testing.T) {
	newLearner := func() learn.Learner {
		return must(qlearn.NewLinear(qlearn.LinearOptions{Features: "berkeley", Alpha: qlearn.Constant(0.2), Epsilon: qlearn.Constant(0.05), Gamma: 0.8}))
	}
	score, winRate := trainAndTest(t, berkeleyEnv(t, "mediumClassic"), newLearner, 10, 50)
	assert.InDelta(t, 0.91, winRate, 0.04)
	assert.InDelta(t, 1220, score, 70)

	score, winRate = trainAndTest(t, berkeleyEnv(t, "mediumGrid"), newLearner, 10, 50)
	assert.GreaterOrEqual(t, winRate, 0.98)
	assert.InDelta(t, 527, score, 15)
}

func TestRichFeaturesMasterMediumClassic(t *testing.T) {
	score, winRate := trainAndTest(t, berkeleyEnv(t, "mediumClassic"), learners()["rich"], 3, 500)
	assert.GreaterOrEqual(t, winRate, 0.95)
	assert.GreaterOrEqual(t, score, 1900.0)
}
