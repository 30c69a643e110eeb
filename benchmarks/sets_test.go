package benchmarks

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pacrl/pacrl/internal/testutil/fixture"
	"github.com/pacrl/pacrl/learn"
	"github.com/pacrl/pacrl/learn/ppo"
	"github.com/pacrl/pacrl/learn/qlearn"
	"github.com/pacrl/pacrl/pacman/rules"
	"github.com/pacrl/pacrl/pacman/variation"
)

// BenchmarkTrainOnSet trains for a step an op, on sets of 21x15 mazes.
func BenchmarkTrainOnSet(b *testing.B) {
	generate, game := variation.DefaultGenerateOptions(), rules.Berkeley()
	generate.Height, game.MaxSteps = 15, 1000
	for _, count := range []int{1, 1000, 10_000} {
		split, err := variation.Counts{Train: count}.Generate(generate)
		require.NoError(b, err)
		env := fixture.Env(b, game, split[variation.Train].Maze(0))
		for _, name := range []string{"linear-q", "moves", "window"} {
			b.Run(fmt.Sprint(name, "/", count), func(b *testing.B) {
				games, err := variation.New(env, variation.Options{Mazes: split[variation.Train]})
				require.NoError(b, err)
				learner, err := setLearner(name)
				require.NoError(b, err)
				progress, err := learn.Train(b.Context(), env, learner, learn.Options{Steps: b.N, Stages: []learn.Stage{{Games: games}}})
				require.NoError(b, err)
				b.ReportMetric(float64(progress.Steps)/float64(max(1, progress.Episodes)), "steps/episode")
			})
		}
	}
}

func setLearner(name string) (learn.Learner, error) {
	if name == "linear-q" {
		return qlearn.NewLinear(qlearn.DefaultLinearOptions())
	}
	options := ppo.DefaultOptions()
	options.Input = name
	return ppo.New(options)
}
