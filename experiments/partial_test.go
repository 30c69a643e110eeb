package experiments

import (
	"context"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// In these tests an episode takes a second of a fake clock, so that each has a checkpoint.
func TestARunInProgressIsReportedAndNotDisturbed(t *testing.T) { synctest.Test(t, reportInProgress) }

func reportInProgress(t *testing.T) {
	l := newLab(t)
	config := strings.NewReplacer("runs: 1", "runs: 2", "agents: [", "agents: [greedy, ").Replace(studentConfig)
	reported := false
	l.addStudent(func(episode int64) {
		if time.Sleep(time.Second); episode != 200+70 || reported {
			return
		}
		reported = true
		before := l.tree("out")
		results, dir, err := l.open("out").ReportSoFar(t.Context(), l.options())
		require.NoError(t, err)
		assert.Equal(t, l.path("out/partial"), dir)
		assert.Equal(t, strings.Fields("0 0 1 1"), l.column("out/partial/episodes.csv", "greedy", "run"))
		assert.Equal(t, strings.Fields("0 0"), l.column("out/partial/episodes.csv", "student", "run"))
		assert.Equal(t, strings.Fields("0 50 100 150 200 0 50"), l.column("out/partial/curves.csv", "student", "trained_episodes"))
		var table strings.Builder
		require.NoError(t, results.WriteTable(&table))
		assert.Regexp(t, `(?s)^Partial results: 3 of 4 trials.*student \[1 run to come\]`, table.String())
		for name, text := range l.tree("out") {
			assert.True(t, strings.HasPrefix(name, "partial/") || before[name] == text, name)
		}
	})
	_, err := l.load(config).Run(t.Context(), l.path("out"), RunOptions{NoReport: true, Workers: 1, CheckpointEvery: time.Nanosecond})
	require.NoError(t, err)
	require.True(t, reported)
	assert.NoDirExists(t, l.path("out/partial"))
	l.run(config, "alone")
	assert.Equal(t, l.results("alone"), l.results("out"))

	_, dir, err := l.open("out").ReportSoFar(t.Context(), l.options())
	require.NoError(t, err)
	assert.Equal(t, l.path("out"), dir)
}

func TestAStoppedRunIsReportedWithAnError(t *testing.T) { synctest.Test(t, reportStopped) }

func reportStopped(t *testing.T) {
	l := newLab(t)
	ctx, interrupt := context.WithCancel(t.Context())
	l.addStudent(func(episode int64) {
		if time.Sleep(time.Second); episode == 70 {
			interrupt()
		}
	})
	config := strings.Replace(studentConfig, "}}]}", "}}, {agent: greedy, sweep: {grid: {remember_ghosts: [false, true]}}}]}", 1)
	f, err := l.load(config).Prepare(ctx, l.path("tuning"), l.options())
	require.NoError(t, err)
	_, _, err = f.ReportSoFar(t.Context(), l.options())
	require.ErrorContains(t, err, "lacks 3 of its trials")
	assert.Regexp(t, "0 of 2 trials.*tuned are left out: 1", l.read("tuning/partial/PARTIAL.txt"))

	_, err = l.load(studentConfig).Run(ctx, l.path("out"), RunOptions{CheckpointEvery: time.Nanosecond})
	require.ErrorIs(t, err, context.Canceled)
	_, _, err = l.open("out").ReportSoFar(t.Context(), RunOptions{})
	require.ErrorContains(t, err, "lacks 1 of its trials")
	assert.Regexp(t, "(?s)Partial results: 0 of 1 trials.*Learning curves", l.read("out/partial/report.html"))
	assert.Contains(t, l.read("out/partial/tables.md"), "(partial results)")
	assert.NoFileExists(t, l.path("out/report.html"))
}

func TestAUsersOwnFolderNamedPartialIsLeftAlone(t *testing.T) {
	l := newLab(t)
	l.write("out/partial/summary.csv", "precious")
	f, err := l.load("{mazes: [tiny], runs: 1, episodes: 1, agents: [probe]}").Prepare(t.Context(), l.path("out"), l.options())
	require.NoError(t, err)
	_, _, err = f.ReportSoFar(t.Context(), l.options())
	require.ErrorContains(t, err, "not a partial report")
	_, err = f.Run(t.Context(), l.options())
	require.NoError(t, err)
	assert.Equal(t, "precious", l.read("out/partial/summary.csv"))
}
