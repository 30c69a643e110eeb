package benchmarks

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pacrl/pacrl/benchmarks/internal/workload"
	"github.com/pacrl/pacrl/pacman"
	"github.com/pacrl/pacrl/pacman/batch"
)

// Each op is one game's step in a batch of 1,024, with its observation, mask
// and reward, and the reset and final observation where an episode ends.

func stepBatch(layout batch.Layout, workers int, incremental bool) func(*testing.B, *pacman.Env) {
	return func(b *testing.B, env *pacman.Env) {
		steps, err := workload.Batch(env, batch.Options{Layout: layout, Workers: workers, Incremental: incremental, IncrementalFinals: incremental})
		require.NoError(b, err)
		require.NoError(b, steps(min(b.N, 512*workload.Games))) // the first touch of the output is slow
		timeSteps(b, steps)
	}
}

func BenchmarkBatchVector(b *testing.B)      { eachRuleSet(b, stepBatch(batch.Vector, 1, false)) }
func BenchmarkBatchIncremental(b *testing.B) { eachRuleSet(b, stepBatch(batch.Vector, 1, true)) }
func BenchmarkBatchAllCores(b *testing.B)    { eachRuleSet(b, stepBatch(batch.Vector, 0, true)) }
func BenchmarkBatchPlanes(b *testing.B)      { eachRuleSet(b, stepBatch(batch.Planes, 1, false)) }
func BenchmarkBatchPlanesFast(b *testing.B)  { eachRuleSet(b, stepBatch(batch.Planes, 1, true)) }
