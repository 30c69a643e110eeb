package benchmarks

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pacrl/pacrl/agents"
	"github.com/pacrl/pacrl/agents/mcts"
	"github.com/pacrl/pacrl/pacman"
	"github.com/pacrl/pacrl/pacman/rules"
)

// BenchmarkMCTS plays games on classic with default options, one move an op.
// The time of pomcp includes that of its belief.
func BenchmarkMCTS(b *testing.B) {
	for _, r := range []pacman.Rules{rules.Berkeley(), rules.PacBot()} {
		b.Run("mcts/"+r.Name, func(b *testing.B) {
			options := mcts.DefaultOptions()
			agent, err := mcts.New(options)
			require.NoError(b, err)
			searchMoves(b, newEnv(b, r, classic(b)), agent, options.Simulations)
		})
	}
	b.Run("pomcp/pacbuzz", func(b *testing.B) {
		options := mcts.DefaultPOMCPOptions()
		agent, err := mcts.NewPOMCP(options)
		require.NoError(b, err)
		searchMoves(b, newEnv(b, rules.PacBuzz(), classic(b)), agent, options.Simulations)
	})
}

func searchMoves(b *testing.B, env *pacman.Env, agent agents.Agent, simulations int) {
	var state pacman.State
	for seed := uint64(0); b.Loop(); {
		if seed == 0 || state.Done() {
			seed++
			state = env.Reset(seed)
			require.NoError(b, agent.Start(b.Context(), agents.NewEpisode(env, pacman.Pacman, seed)))
		}
		move, err := agent.Act(b.Context(), env.Observe(state, pacman.Pacman))
		require.NoError(b, err)
		env.StepInPlace(&state, move)
	}
	b.ReportMetric(float64(b.N*simulations)/b.Elapsed().Seconds(), "simulations/s")
}
