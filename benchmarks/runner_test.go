//go:build unix

package benchmarks

import (
	"encoding/csv"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/pacrl/pacrl/agents"
	"github.com/pacrl/pacrl/experiments"
)

// BenchmarkRunnerOverhead plays the same games of greedy as an experiment with
// one worker, from setting up the folder to the CSV files, and in a bare loop.
// It compares processor time, that of the kernel included.
func BenchmarkRunnerOverhead(b *testing.B) {
	for _, size := range []struct{ runs, episodes int }{{10, 1000}, {500, 20}} {
		b.Run(fmt.Sprintf("%dx%d", size.runs, size.episodes), func(b *testing.B) {
			var bare, runner time.Duration
			for b.Loop() {
				dir := b.TempDir()
				runner += processorTime(b, func() { runGreedy(b, dir, size.runs, size.episodes, 1) })
				bare += playBare(b, dir)
			}
			b.ReportMetric(float64(bare)/float64(b.N*size.runs*size.episodes), "bare-ns/game")
			b.ReportMetric(100*(float64(runner)/float64(bare)-1), "overhead-%")
		})
	}
}

// BenchmarkRunnerWorkers times an experiment with one worker and with two. It needs two idle cores.
func BenchmarkRunnerWorkers(b *testing.B) {
	var elapsed [2]time.Duration
	for b.Loop() {
		for i := range elapsed {
			start := time.Now()
			runGreedy(b, b.TempDir(), 40, 500, i+1)
			elapsed[i] += time.Since(start)
		}
	}
	b.ReportMetric(float64(elapsed[0])/float64(elapsed[1]), "speed-up")
}

func runGreedy(b *testing.B, dir string, runs, episodes, workers int) {
	experiment, err := experiments.NewCatalogue().Parse(fmt.Sprintf("{runs: %d, episodes: %d, agents: [greedy]}", runs, episodes))
	require.NoError(b, err)
	_, err = experiment.Run(b.Context(), dir, experiments.RunOptions{Workers: workers, NoReport: true})
	require.NoError(b, err)
}

// playBare plays a results folder's games again, and times nothing but the play.
func playBare(b *testing.B, dir string) time.Duration {
	folder, err := experiments.NewCatalogue().Open(dir)
	require.NoError(b, err)
	game, err := folder.Game("", "", 0, 0)
	require.NoError(b, err)
	file, err := os.Open(filepath.Join(dir, "episodes.csv"))
	require.NoError(b, err)
	defer file.Close()
	rows, err := csv.NewReader(file).ReadAll()
	require.NoError(b, err)
	seeds, column := make([]uint64, len(rows)-1), slices.Index(rows[0], "seed")
	for i, row := range rows[1:] {
		seeds[i], err = strconv.ParseUint(row[column], 10, 64)
		require.NoError(b, err)
	}
	ctx := b.Context()
	return processorTime(b, func() {
		for _, seed := range seeds {
			if _, err := agents.Play(ctx, game.Env, game.Agent, seed); err != nil {
				b.Fatal(err)
			}
		}
	})
}

func processorTime(b *testing.B, work func()) time.Duration {
	var before, after syscall.Rusage
	require.NoError(b, syscall.Getrusage(syscall.RUSAGE_SELF, &before))
	work()
	require.NoError(b, syscall.Getrusage(syscall.RUSAGE_SELF, &after))
	return time.Duration(after.Utime.Nano() + after.Stime.Nano() - before.Utime.Nano() - before.Stime.Nano())
}
