package experiments

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/pacrl/pacrl/agents"
	"github.com/pacrl/pacrl/agents/greedy"
)

// BenchmarkOverhead plays the same games in a bare loop and as an experiment
// with one worker, from setting up the folder to the CSV files.
func BenchmarkOverhead(b *testing.B) {
	const runs, episodes = 10, 2000
	e, err := NewCatalogue().Parse(fmt.Sprintf("{runs: %d, episodes: %d, agents: [greedy]}", runs, episodes))
	require.NoError(b, err)
	p, err := e.plan("", "")
	require.NoError(b, err)
	var seeds []uint64
	for t := range trialsOf(p.testing) {
		for episode := range episodes {
			seeds = append(seeds, t.episodeSeed(episode))
		}
	}
	agent, err := greedy.New(greedy.DefaultOptions())
	require.NoError(b, err)

	// The quickest round of each is the one that other processes disturbed least.
	ctx, env, bare, runner := b.Context(), p.testing[0].env(), time.Hour, time.Hour
	for b.Loop() {
		start := time.Now()
		for _, seed := range seeds {
			if _, err := agents.Play(ctx, env, agent, seed); err != nil {
				b.Fatal(err)
			}
		}
		bare, start = min(bare, time.Since(start)), time.Now()
		_, err := e.Run(ctx, b.TempDir(), RunOptions{Workers: 1, NoReport: true})
		runner = min(runner, time.Since(start))
		require.NoError(b, err)
	}
	b.ReportMetric(float64(bare.Nanoseconds())/(runs*episodes), "bare-ns/game")
	b.ReportMetric(100*(float64(runner)/float64(bare)-1), "overhead-%")
}
