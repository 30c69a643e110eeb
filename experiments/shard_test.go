package experiments

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"
)

func TestShardsGiveTheBytesOfOneRun(t *testing.T) {
	l := newLab(t)
	alone := l.run(mixedConfig, "alone")
	l.episodes.Store(0)
	e := l.load(mixedConfig)
	for range 2 { // the second round tests the sweep's winner
		var group errgroup.Group
		for index := range 4 {
			group.Go(func() error {
				f, err := e.Prepare(t.Context(), l.path("out"), RunOptions{})
				if err != nil {
					return err
				}
				return f.RunShard(t.Context(), Shard{index + 1, 4}, RunOptions{})
			})
		}
		require.NoError(t, group.Wait())
	}
	assert.NoFileExists(t, l.path("out/episodes.csv"))
	_, err := l.open("out").Report(t.Context(), l.options())
	require.NoError(t, err)
	assert.Equal(t, l.results("alone"), l.results("out"))
	assert.EqualValues(t, alone, l.episodes.Load())
}

func TestShardsInSeparateFoldersMerge(t *testing.T) {
	l := newLab(t)
	const config = "{mazes: [tiny], runs: 3, episodes: 2, agents: [probe, {agent: sarsa, train: {episodes: 5}}]}"
	l.run(config, "alone")
	for i, out := range []string{"a", "b"} {
		f, err := l.load(config).Prepare(t.Context(), l.path(out), l.options())
		require.NoError(t, err)
		require.NoError(t, f.RunShard(t.Context(), Shard{i + 1, 2}, l.options()))
	}
	f := l.open("a")
	_, err := f.Report(t.Context(), l.options())
	require.ErrorContains(t, err, "lacks 3 of its trials")
	rounds, err := f.Backlog(2, l.options())
	require.NoError(t, err)
	assert.Equal(t, [][]int{{2}}, rounds)

	copied, err := f.Import(t.Context(), l.path("b"), l.options())
	require.NoError(t, err)
	assert.Equal(t, 3, copied)
	_, err = f.Report(t.Context(), l.options())
	require.NoError(t, err)
	assert.Equal(t, l.results("alone"), l.results("a"))
	rounds, err = f.Backlog(2, l.options())
	require.NoError(t, err)
	assert.Empty(t, rounds)

	l.run("{mazes: [tiny], runs: 1, agents: [probe]}", "other")
	_, err = f.Import(t.Context(), l.path("other"), l.options())
	assert.ErrorContains(t, err, "different configs")
}

func TestASweepNeedsTwoRounds(t *testing.T) {
	l := newLab(t)
	f, err := l.load("{mazes: [tiny], runs: 3, agents: [{agent: probe, sweep: {grid: {after: [1, 2]}, runs: 1}}]}").Prepare(t.Context(), l.path("out"), l.options())
	require.NoError(t, err)
	rounds, err := f.Backlog(100, l.options())
	require.NoError(t, err)
	assert.Equal(t, [][]int{{1, 2}, {1, 2, 3}}, rounds)
}

func TestParseShard(t *testing.T) {
	shard, err := ParseShard("2/8")
	require.NoError(t, err)
	assert.Equal(t, Shard{2, 8}, shard)
	for _, text := range []string{"", "2", "0/8", "9/8", "1/0", "a/b", "1/2/3", "-1/-1"} {
		_, err := ParseShard(text)
		assert.Error(t, err, text)
	}
}
