package learn_test

import (
	"bytes"
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pacrl/pacrl/agents"
	"github.com/pacrl/pacrl/internal/testutil/fixture"
	"github.com/pacrl/pacrl/learn"
	"github.com/pacrl/pacrl/learn/adaptive"
	"github.com/pacrl/pacrl/learn/qlearn"
	"github.com/pacrl/pacrl/pacman"
	"github.com/pacrl/pacrl/pacman/rules"
)

// loadFormat1 reads a file as the first release wrote it. Never rewrite those files.
func loadFormat1(t *testing.T, name string, learner learn.Learner, env *pacman.Env) {
	t.Helper()
	text, err := os.ReadFile("testdata/format1/" + name + ".json")
	require.NoError(t, err)
	require.NoError(t, learn.Load(bytes.NewReader(text), learner, env.Model()))
	assert.JSONEq(t, string(text), saved(t, learner, env))
}

// watchRandomPlay teaches the learner three games that do not depend on what it knows.
func watchRandomPlay(t *testing.T, learner learn.Learner, env *pacman.Env) {
	t.Helper()
	for seed := range uint64(3) {
		require.NoError(t, learner.Start(t.Context(), agents.NewEpisode(env, pacman.Pacman, seed)))
		_, err := agents.Play(t.Context(), env, new(agents.Random), seed, agents.OnStep(learner.Learn))
		require.NoError(t, err)
	}
}

// A table is keyed by the bytes of Observation.AppendKey. If those change, a
// stored table still loads, but knows nothing of the games that it was taught.
func TestFormat1TablesKnowTheirGames(t *testing.T) {
	for _, r := range rules.All()[:5] { // those of format 1's release
		t.Run(r.Name, func(t *testing.T) {
			r.MaxSteps, r.Pacman.Sensor = 25, r.Pacman.Sight != pacman.FullSight
			env := fixture.Env(t, r, fixture.Maze(t, "%%%%%%%%%", "%..oPo..%", "%.%%-%%.%", "%.%1 2%.%", "%.%%%%%.%", "%.......%", "%%%%%%%%%"))
			learner, err := qlearn.NewQLearning(qlearn.DefaultTabularOptions())
			require.NoError(t, err)
			loadFormat1(t, "qlearning-"+r.Name, learner, env)
			known := learner.States()
			watchRandomPlay(t, learner, env)
			assert.Equal(t, known, learner.States())
		})
	}
}

func TestFormat1WeightsLoadWhole(t *testing.T) {
	env := newEnv(t, rules.PacBuzz(), "small")
	linear, err := qlearn.NewLinear(qlearn.DefaultLinearOptions())
	require.NoError(t, err)
	loadFormat1(t, "linear-q", linear, env)
	tuner, err := adaptive.New(adaptive.DefaultOptions())
	require.NoError(t, err)
	loadFormat1(t, "adaptive", tuner, env)
}
