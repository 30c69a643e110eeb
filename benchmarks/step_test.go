package benchmarks

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pacrl/pacrl/benchmarks/internal/workload"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
	"github.com/pacrl/pacrl/pacman/rules"
)

// Each op is one step with a random direction. Resets are included.

func newEnv(b *testing.B, r pacman.Rules, maze *mazes.Maze) *pacman.Env {
	b.Helper()
	env, err := pacman.New(r, maze)
	require.NoError(b, err)
	return env
}

func classic(b *testing.B) *mazes.Maze {
	b.Helper()
	maze, err := mazes.Builtin("classic")
	require.NoError(b, err)
	return maze
}

func eachRuleSet(b *testing.B, run func(*testing.B, *pacman.Env)) {
	for _, r := range rules.All() {
		env := newEnv(b, r, classic(b))
		b.Run(r.Name, func(b *testing.B) { run(b, env) })
	}
}

func reportRate(b *testing.B) { b.ReportMetric(float64(b.N)/b.Elapsed().Seconds(), "steps/s") }

func BenchmarkStep(b *testing.B) {
	eachRuleSet(b, func(b *testing.B, env *pacman.Env) {
		b.ReportAllocs()
		s := env.Reset(0)
		for step := range b.N {
			if s, _ = env.Step(s, workload.RandomMove(step)); s.Done() {
				s = env.Reset(uint64(step))
			}
		}
		reportRate(b)
	})
}

func timeSteps(b *testing.B, steps workload.Steps) {
	b.ReportAllocs()
	b.ResetTimer()
	require.NoError(b, steps(b.N))
	reportRate(b)
}

func stepInPlace(b *testing.B, env *pacman.Env) { timeSteps(b, workload.InPlace(env)) }

func BenchmarkStepInPlace(b *testing.B) { eachRuleSet(b, stepInPlace) }

func BenchmarkStepObserve(b *testing.B) {
	eachRuleSet(b, func(b *testing.B, env *pacman.Env) {
		b.ReportAllocs()
		s := env.Reset(0)
		var obs pacman.Observation
		for step := range b.N {
			if s, _ = env.Step(s, workload.RandomMove(step)); s.Done() {
				s = env.Reset(uint64(step))
			}
			obs = env.Observe(s, pacman.Pacman)
		}
		reportRate(b)
		require.Equal(b, s.Score(), obs.Score())
	})
}

// BenchmarkGrowth steps in place on generated mazes: one the size of classic,
// one with ten times the cells, and one with 1 to 16 ghosts.
func BenchmarkGrowth(b *testing.B) {
	for _, r := range []pacman.Rules{rules.PacBuzz(), rules.Berkeley()} {
		for _, size := range []struct{ width, height, ghosts int }{{29, 31, 4}, {93, 97, 4}, {29, 31, 1}, {29, 31, 10}} {
			options := mazes.DefaultGenerateOptions()
			options.Width, options.Height, options.Ghosts = size.width, size.height, size.ghosts
			maze, err := mazes.Generate(options)
			require.NoError(b, err)
			env := newEnv(b, r, maze)
			b.Run(fmt.Sprintf("%s/cells=%d/ghosts=%d", r.Name, maze.Cells(), size.ghosts), func(b *testing.B) { stepInPlace(b, env) })
		}
	}
}
