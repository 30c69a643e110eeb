package benchmarks

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"
	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/blas32"

	"github.com/pacrl/pacrl/internal/testutil/fixture"
	"github.com/pacrl/pacrl/learn"
	"github.com/pacrl/pacrl/learn/dqn"
	"github.com/pacrl/pacrl/learn/nn"
	"github.com/pacrl/pacrl/learn/ppo"
	"github.com/pacrl/pacrl/pacman"
	"github.com/pacrl/pacrl/pacman/rules"
)

// BenchmarkMatrixProduct adds the product of two square float32 matrices to a
// third. gonum spreads large ones over the cores, so compare them with -cpu 1.
func BenchmarkMatrixProduct(b *testing.B) {
	for _, n := range []int{64, 128, 256, 512} {
		var ours [3]nn.Matrix
		var theirs [3]blas32.General
		for k := range ours {
			ours[k], theirs[k] = nn.NewMatrix(n, n), blas32.General{Rows: n, Cols: n, Stride: n, Data: make([]float32, n*n)}
			for i := range n * n {
				theirs[k].Data[i] = rand.Float32() - 0.5
				ours[k].Row(i / n)[i%n] = theirs[k].Data[i]
			}
		}
		run := func(name string, multiply func()) {
			b.Run(fmt.Sprintf("%d/%s", n, name), func(b *testing.B) {
				for b.Loop() {
					multiply()
				}
				b.ReportMetric(float64(2*n*n*n)*float64(b.N)/b.Elapsed().Seconds()/1e9, "GFLOP/s")
			})
		}
		run("nn", func() { ours[2].AddProduct(ours[0], ours[1]) })
		run("gonum", func() { blas32.Gemm(blas.NoTrans, blas.NoTrans, 1, theirs[0], theirs[1], 1, theirs[2]) })
	}
}

// BenchmarkDeep trains a new network for 200,000 steps. Run it with -cpu 1,2 to see what a second core gives.
func BenchmarkDeep(b *testing.B) {
	const steps = 200_000
	newPPO := func(input string) func() (learn.Learner, error) {
		options := ppo.DefaultOptions()
		options.Input = input
		return func() (learn.Learner, error) { return ppo.New(options) }
	}
	run := func(name string, env *pacman.Env, newLearner func() (learn.Learner, error)) {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				learner, err := newLearner()
				require.NoError(b, err)
				_, err = learn.Train(b.Context(), env, learner, learn.Options{Steps: steps})
				require.NoError(b, err)
			}
			b.ReportMetric(steps*float64(b.N)/b.Elapsed().Seconds(), "steps/s")
		})
	}
	medium := learningEnv(b, "medium")
	run("ppo/moves/corridor", newEnv(b, rules.PacBuzz(), fixture.Maze(b, "classic")), newPPO("moves"))
	run("ppo/moves", medium, newPPO("moves"))
	run("ppo/window", medium, newPPO("window"))
	run("ppo/planes", medium, newPPO("planes"))
	run("dqn/moves", medium, func() (learn.Learner, error) { return dqn.New(dqn.DefaultOptions()) })
}
