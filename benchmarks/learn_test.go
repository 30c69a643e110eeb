package benchmarks

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pacrl/pacrl/internal/testutil/reference"
	"github.com/pacrl/pacrl/learn"
	"github.com/pacrl/pacrl/learn/mdp"
	"github.com/pacrl/pacrl/learn/qlearn"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
	"github.com/pacrl/pacrl/pacman/rules"
)

func learningEnv(b *testing.B, nameOrPath string) *pacman.Env {
	b.Helper()
	maze, err := mazes.Load(nameOrPath)
	require.NoError(b, err)
	r := rules.Berkeley()
	r.MaxSteps = 1000
	return newEnv(b, r, maze)
}

func newQLearner() (learn.Learner, error) { return qlearn.NewQLearning(qlearn.DefaultTabularOptions()) }

// benchmarkTraining takes one run, from an untrained learner, as its op.
func benchmarkTraining(b *testing.B, env *pacman.Env, newLearner func() (learn.Learner, error), episodes int) {
	b.ReportAllocs()
	steps := 0
	for seed := uint64(0); b.Loop(); seed++ {
		learner, err := newLearner()
		require.NoError(b, err)
		progress, err := learn.Train(b.Context(), env, learner, learn.Options{Episodes: episodes, Seed: seed})
		require.NoError(b, err)
		steps += progress.Steps
	}
	b.ReportMetric(float64(steps)/b.Elapsed().Seconds(), "steps/s")
}

// BenchmarkQLearning trains for 2,000 games in Berkeley's setting.
func BenchmarkQLearning(b *testing.B) {
	b.Run("tiny", func(b *testing.B) { benchmarkTraining(b, learningEnv(b, "tiny"), newQLearner, 2000) })
	b.Run("smallGrid", func(b *testing.B) {
		benchmarkTraining(b, learningEnv(b, reference.Path(b, "berkeley/layouts/smallGrid.lay")), newQLearner, 2000)
	})
}

// BenchmarkLinearQ trains for 50 games on the medium maze.
func BenchmarkLinearQ(b *testing.B) {
	for _, features := range []string{"berkeley", "rich"} {
		options := qlearn.DefaultLinearOptions()
		options.Features = features
		b.Run(features, func(b *testing.B) {
			benchmarkTraining(b, learningEnv(b, "medium"), func() (learn.Learner, error) { return qlearn.NewLinear(options) }, 50)
		})
	}
}

// BenchmarkValueIteration lists a game's states, solves it and breaks the ties.
func BenchmarkValueIteration(b *testing.B) {
	solve := func(b *testing.B, maze string) {
		env, states := learningEnv(b, maze), 0
		for b.Loop() {
			game, err := mdp.Enumerate(b.Context(), env.Model(), mdp.DefaultGameOptions())
			require.NoError(b, err)
			_, err = mdp.Solve(b.Context(), game, mdp.DefaultSolveOptions())
			require.NoError(b, err)
			states += game.States()
		}
		b.ReportMetric(float64(states)/b.Elapsed().Seconds(), "states/s")
	}
	b.Run("tiny", func(b *testing.B) { solve(b, "tiny") })
	b.Run("testClassic", func(b *testing.B) { solve(b, reference.Path(b, "berkeley/layouts/testClassic.lay")) })
}
