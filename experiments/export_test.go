package experiments

import (
	"bytes"
	"io"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// NumPy checks the arrays in python/tests/test_export.py.
func TestExportRepeatsTheStoredGames(t *testing.T) {
	l := newLab(t)
	l.run(mixedConfig, "out")
	for _, agent := range []string{"probe", "qlearning", "greedy"} {
		var first, second bytes.Buffer
		games, steps, err := l.open("out").Export(t.Context(), &first, Dataset{Agent: agent, Maze: "twice"}, l.options())
		require.NoError(t, err)
		assert.Equal(t, 12, games)
		for _, stored := range l.column("out/episodes.csv", agent, "steps")[12:] {
			n, _ := strconv.Atoi(stored)
			steps -= n
		}
		assert.Zero(t, steps)
		_, _, err = l.open("out").Export(t.Context(), &second, Dataset{Agent: agent, Maze: "twice"}, RunOptions{Workers: 1})
		require.NoError(t, err)
		assert.Equal(t, first.Bytes(), second.Bytes())
	}
	assert.Equal(t, l.built.Load(), l.closed.Load())
}

func TestExportRefusesWhatItCannotRepeat(t *testing.T) {
	l := newLab(t)
	const config = `{mazes: [tiny], runs: 2, episodes: 2, max_steps: 30, agents: [commander,
		{agent: probe, name: moody, params: {fault: moody}}, {agent: probe, name: broken, params: {fault: panic}}]}`
	require.ErrorIs(t, l.tryRun(config, "out"), ErrTrialsFailed)
	l.broken.Store(true)
	for dataset, want := range map[Dataset]string{
		{}:                               "say which agent",
		{Agent: "mody"}:                  `"moody"`,
		{Agent: "moody", Layout: "film"}: `"film"`,
		{Agent: "moody"}:                 "episode 0 does not repeat",
		{Agent: "broken"}:                "no finished run of broken on tiny",
		{Agent: "commander"}:             "--allow-commands",
	} {
		_, _, err := l.open("out").Export(t.Context(), io.Discard, dataset, l.options())
		assert.ErrorContains(t, err, want)
	}
}

func TestExportLeavesOutTheRunsThatAreMissing(t *testing.T) {
	l := newLab(t)
	f, err := l.load("{mazes: [tiny], runs: 3, episodes: 2, agents: [probe]}").Prepare(t.Context(), l.path("out"), l.options())
	require.NoError(t, err)
	require.NoError(t, f.RunShard(t.Context(), Shard{2, 3}, l.options()))
	games, _, err := f.Export(t.Context(), io.Discard, Dataset{}, l.options())
	require.NoError(t, err)
	assert.Equal(t, 2, games)
	assert.Contains(t, l.noted(), "left out 2 of 3 runs")
}
