package benchmarks

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pacrl/pacrl/agents"
	"github.com/pacrl/pacrl/agents/belief"
	"github.com/pacrl/pacrl/agents/greedy"
	"github.com/pacrl/pacrl/agents/logic"
	"github.com/pacrl/pacrl/internal/dice"
	"github.com/pacrl/pacrl/pacman"
	"github.com/pacrl/pacrl/pacman/rules"
)

func corridorEnv(b *testing.B, r pacman.Rules) *pacman.Env {
	r.Pacman.Sight, r.MaxSteps = pacman.CorridorSight, 1000
	return newEnv(b, r, classic(b))
}

// BenchmarkCorridorAgent plays whole games of pacbuzz on classic.
func BenchmarkCorridorAgent(b *testing.B) {
	run := func(agent agents.Agent, err error) func(*testing.B) {
		return func(b *testing.B) {
			require.NoError(b, err)
			env, moves, seed := corridorEnv(b, rules.PacBuzz()), 0, uint64(0)
			for b.Loop() {
				end, err := agents.Play(b.Context(), env, agent, seed)
				require.NoError(b, err)
				moves, seed = moves+end.Steps(), seed+1
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(moves), "ns/move")
		}
	}
	b.Run("greedy", run(greedy.New(greedy.DefaultOptions())))
	b.Run("buzz", run(greedy.New(greedy.DefaultBuzzOptions())))
	b.Run("logic", run(logic.New(logic.DefaultOptions())))
}

// buzzGame returns a started filter, and what buzz sees in one game for it to follow.
func buzzGame(b *testing.B, r pacman.Rules, method belief.Method) (filter *belief.Filter, seen []pacman.Observation) {
	env := corridorEnv(b, r)
	buzz, err := greedy.New(greedy.DefaultBuzzOptions())
	require.NoError(b, err)
	_, err = agents.Play(b.Context(), env, buzz, 1, agents.OnStep(func(step agents.Step) error {
		seen = append(seen, *step.Before)
		return nil
	}))
	require.NoError(b, err)

	options := belief.DefaultFilterOptions()
	options.Method = method
	filter, err = belief.NewFilter(options)
	require.NoError(b, err)
	require.NoError(b, filter.Start(agents.NewEpisode(env, pacman.Pacman, 1)))
	return filter, seen
}

// BenchmarkBeliefUpdate takes in one observation on classic under corridor sight.
func BenchmarkBeliefUpdate(b *testing.B) {
	for _, method := range []belief.Method{belief.Exact, belief.Particles} {
		for _, r := range rules.All() {
			b.Run(string(method)+"/"+r.Name, func(b *testing.B) {
				filter, seen := buzzGame(b, r, method)
				for i := 0; b.Loop(); i++ {
					if err := filter.Update(&seen[i%len(seen)]); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}

// BenchmarkBeliefSample draws one world from the middle of a game.
func BenchmarkBeliefSample(b *testing.B) {
	filter, seen := buzzGame(b, rules.PacBuzz(), belief.Exact)
	for _, obs := range seen[:len(seen)/2] {
		require.NoError(b, filter.Update(&obs))
	}
	var w pacman.World
	random := dice.New(1)
	for b.Loop() {
		filter.Sample(&w, random)
	}
}
