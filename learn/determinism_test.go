package learn_test

import (
	"crypto/sha256"
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pacrl/pacrl/learn"
	"github.com/pacrl/pacrl/learn/adaptive"
	"github.com/pacrl/pacrl/learn/qlearn"
	"github.com/pacrl/pacrl/pacman"
	"github.com/pacrl/pacrl/pacman/ghosts"
	"github.com/pacrl/pacrl/pacman/rules"
)

var update = flag.Bool("update", false, "rewrite testdata/hashes.txt")

// trial is a learner, a game and how long to train there.
type trial struct {
	name     string
	learner  func() (learn.Learner, error)
	rules    pacman.Rules
	maze     string
	episodes int
}

// trials has every learner, with schedules and rates that are not round in
// binary, so that a fused multiply-add would show in the last digit.
func trials() []trial {
	tabular := qlearn.DefaultTabularOptions()
	tabular.Alpha = qlearn.Schedule{From: 0.7, To: 0.1, Episodes: 130}
	tabular.Epsilon = qlearn.Schedule{From: 0.3, To: 0.05, Episodes: 70}
	linear := func(features string) func() (learn.Learner, error) {
		options := qlearn.DefaultLinearOptions()
		options.Features, options.DeathCost = features, 7.3
		return func() (learn.Learner, error) { return qlearn.NewLinear(options) }
	}
	directional := rules.Berkeley()
	directional.Ghosts.Team = []pacman.Behaviour{ghosts.Directional()}
	return []trial{
		{"qlearning", func() (learn.Learner, error) { return qlearn.NewQLearning(tabular) }, rules.Berkeley(), "tiny", 200},
		{"sarsa", func() (learn.Learner, error) { return qlearn.NewSARSA(tabular) }, directional, "tiny", 200},
		{"linear-q/berkeley", linear("berkeley"), rules.Berkeley(), "small", 20},
		{"linear-q/rich", linear("rich"), directional, "small", 20},
		{"linear-q/rich/pacbuzz", linear("rich"), rules.PacBuzz(), "small", 20},
		{"linear-q/rich/arcade", linear("rich"), rules.Arcade(), "medium", 4},
		{"adaptive", func() (learn.Learner, error) { return adaptive.New(adaptive.DefaultOptions()) }, rules.PacBuzz(), "small", 120},
	}
}

// TestTrainingHashes pins every bit that training produces; .ci/determinism
// runs it on other processors. After a change that is meant to alter training,
// run it with -update. If the keys of observations have changed, saved tables
// no longer serve, and the file format needs a new number.
func TestTrainingHashes(t *testing.T) {
	const path = "testdata/hashes.txt"
	var got strings.Builder
	for _, trial := range trials() {
		env, learner := newEnv(t, trial.rules, trial.maze), trial.newLearner(t)
		progress, err := learn.Train(t.Context(), env, learner, learn.Options{Episodes: trial.episodes, Seed: 1, EvalEpisodes: 3})
		require.NoError(t, err, trial.name)
		curve, err := json.Marshal(progress)
		require.NoError(t, err)
		fmt.Fprintf(&got, "%x  %s\n", sha256.Sum256([]byte(saved(t, learner, env)+string(curve))), trial.name)
	}
	if *update {
		require.NoError(t, os.WriteFile(path, []byte(got.String()), 0o644))
	}
	want, err := os.ReadFile(path)
	require.NoError(t, err)
	assert.Equal(t, strings.ReplaceAll(string(want), "\r\n", "\n"), got.String())
}

func (tr trial) newLearner(t *testing.T) learn.Learner {
	t.Helper()
	learner, err := tr.learner()
	require.NoError(t, err)
	return learner
}

func TestEvaluationNeverChangesWhatIsLearnt(t *testing.T) {
	for _, trial := range trials() {
		t.Run(trial.name, func(t *testing.T) {
			env := newEnv(t, trial.rules, trial.maze)
			train := func(options learn.Options) string {
				learner := trial.newLearner(t)
				options.Episodes = trial.episodes
				_, err := learn.Train(t.Context(), env, learner, options)
				require.NoError(t, err)
				return saved(t, learner, env)
			}
			never := train(learn.Options{})
			assert.Equal(t, never, train(learn.Options{EvalEpisodes: 1, EvalEvery: 10}))
			assert.Equal(t, never, train(learn.Options{EvalEpisodes: 2, EvalEvery: 100}))
			assert.NotEqual(t, never, train(learn.Options{Seed: 1}), "seed 0 is a seed like any other")
		})
	}
}

func TestResumedTrainingGivesTheBytesOfUnbrokenTraining(t *testing.T) {
	for _, trial := range trials() {
		t.Run(trial.name, func(t *testing.T) {
			env, unbroken := newEnv(t, trial.rules, trial.maze), trial.newLearner(t)
			var checkpoint string
			var halfway learn.Progress
			options := learn.Options{Episodes: trial.episodes, EvalEpisodes: 1, EvalEvery: trial.episodes / 2}
			options.AfterEpisode = func(progress learn.Progress) error {
				if progress.Episodes == trial.episodes/2+1 {
					checkpoint, halfway = saved(t, unbroken, env), progress
				}
				return nil
			}
			want, err := learn.Train(t.Context(), env, unbroken, options)
			require.NoError(t, err)

			// A new game and a new learner stand for a new process.
			env, resumed := newEnv(t, trial.rules, trial.maze), trial.newLearner(t)
			require.NoError(t, learn.Load(strings.NewReader(checkpoint), resumed, env.Model()))
			options.Resume, options.AfterEpisode = halfway, nil
			got, err := learn.Train(t.Context(), env, resumed, options)
			require.NoError(t, err)
			assert.Equal(t, want, got)
			assert.Equal(t, saved(t, unbroken, env), saved(t, resumed, env))
		})
	}
}
