package benchmarks

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pacrl/pacrl/agents"
	"github.com/pacrl/pacrl/agents/astar"
	"github.com/pacrl/pacrl/agents/minimax"
	"github.com/pacrl/pacrl/pacman"
	"github.com/pacrl/pacrl/pacman/rules"
)

// searchPositions returns a game on classic and every tenth moment of one
// well-played episode, so that openings, chases and endings all count.
func searchPositions(b *testing.B) (*pacman.Env, []pacman.State) {
	env := newEnv(b, rules.Berkeley(), classic(b))
	agent, err := minimax.NewAlphaBeta(minimax.DefaultOptions())
	require.NoError(b, err)
	var positions []pacman.State
	_, err = agents.Play(b.Context(), env, agent, 1, agents.OnState(func(s pacman.State) error {
		if s.Steps()%10 == 0 && !s.Done() {
			positions = append(positions, s)
		}
		return nil
	}))
	require.NoError(b, err)
	return env, positions
}

// BenchmarkTree searches whole trees of depth 3. A node is one actor's move.
func BenchmarkTree(b *testing.B) {
	env, positions := searchPositions(b)
	for _, evaluation := range []minimax.Evaluation{minimax.Score, minimax.Heuristic} {
		for _, method := range []minimax.Method{minimax.Minimax, minimax.AlphaBeta, minimax.Expectimax, minimax.Deepening} {
			b.Run(string(evaluation)+"/"+string(method), func(b *testing.B) {
				options, nodes := minimax.Options{Depth: 3, Nodes: 100_000_000, Evaluation: evaluation}, 0
				for b.Loop() {
					for _, s := range positions {
						solution, err := minimax.Solve(b.Context(), env.Model(), s.World, method, options)
						if err != nil {
							b.Fatal(err)
						}
						nodes += solution.Nodes
					}
				}
				b.ReportMetric(float64(nodes)/b.Elapsed().Seconds(), "nodes/s")
			})
		}
	}
}

// BenchmarkSearchAgent makes one decision an op, with default options.
func BenchmarkSearchAgent(b *testing.B) {
	env, positions := searchPositions(b)
	run := func(name string, build func() (agents.Agent, error)) {
		b.Run(name, func(b *testing.B) {
			agent, err := build()
			require.NoError(b, err)
			require.NoError(b, agent.Start(b.Context(), agents.NewEpisode(env, pacman.Pacman, 1)))
			b.ReportAllocs()
			for i := 0; b.Loop(); i++ {
				if _, err := agent.Act(b.Context(), env.Observe(positions[i%len(positions)], pacman.Pacman)); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
	run("astar", func() (agents.Agent, error) { return astar.New(astar.DefaultOptions()) })
	run("minimax", func() (agents.Agent, error) { return minimax.NewMinimax(minimax.DefaultOptions()) })
	run("alphabeta", func() (agents.Agent, error) { return minimax.NewAlphaBeta(minimax.DefaultOptions()) })
	run("expectimax", func() (agents.Agent, error) { return minimax.NewExpectimax(minimax.DefaultOptions()) })
	run("deepening", func() (agents.Agent, error) { return minimax.NewDeepening(minimax.DefaultDeepeningOptions()) })
}
