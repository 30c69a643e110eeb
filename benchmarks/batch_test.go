package benchmarks

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
	"github.com/pacrl/pacrl/pacman/batch"
)

// Each op is one game's step in a batch of 1,024, with its observation, mask
// and reward, and the reset and final observation where an episode ends.

func stepBatch(layout batch.Layout, workers int, incremental bool) func(*testing.B, *pacman.Env) {
	return func(b *testing.B, env *pacman.Env) {
		options := batch.DefaultOptions()
		options.Games, options.Layout, options.Workers = 1024, layout, workers
		options.Incremental = incremental
		games, err := batch.New(env, options)
		require.NoError(b, err)
		out, moves := games.NewOutput(), make([]mazes.Move, options.Games)
		b.ReportAllocs()
		b.ResetTimer()
		for step := 0; step < b.N && err == nil; step += len(moves) {
			for i := range moves {
				moves[i] = randomMove(step + i)
			}
			err = games.Step(moves, out)
		}
		reportRate(b)
		require.NoError(b, err)
	}
}

func BenchmarkBatchVector(b *testing.B)      { eachRuleSet(b, stepBatch(batch.Vector, 1, false)) }
func BenchmarkBatchIncremental(b *testing.B) { eachRuleSet(b, stepBatch(batch.Vector, 1, true)) }
func BenchmarkBatchAllCores(b *testing.B)    { eachRuleSet(b, stepBatch(batch.Vector, 0, true)) }
func BenchmarkBatchPlanes(b *testing.B)      { eachRuleSet(b, stepBatch(batch.Planes, 1, false)) }
