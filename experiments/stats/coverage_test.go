package stats_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/pacrl/pacrl/experiments/stats"
)

// world is a made-up agent whose true mean score and win rate are known. A win
// scores about 1500 and a loss about -300.
type world struct {
	runs, games int
	winRate     float64 // of a run whose training worked
	collapses   float64 // share of runs that win nothing
}

// coverage returns how often each kind of 95% interval holds the truth.
func (w world) coverage(experiments int) map[string]float64 {
	random := rand.New(rand.NewPCG(1, 1))
	trueRate := w.winRate * (1 - w.collapses)
	trueScore := 1800*trueRate - 300
	covered := map[string]float64{}
	note := func(method string, e stats.Estimate, truth float64) {
		if e.Low <= truth && truth <= e.High {
			covered[method] += 1 / float64(experiments)
		}
	}
	for i := range experiments {
		scores, rates, wins := make([]float64, w.runs), make([]float64, w.runs), 0
		for run := range w.runs {
			works, won := random.Float64() >= w.collapses, 0
			for range w.games {
				if works && random.Float64() < w.winRate {
					won++
				}
				scores[run] += (400*random.Float64() - 500) / float64(w.games)
			}
			rates[run] = float64(won) / float64(w.games)
			scores[run] += 1800 * rates[run]
			wins += won
		}
		b := stats.Bootstrap{Resamples: 1000, Level: 0.95, Seed: uint64(i)}
		note("plain", must(b.Estimate(stats.Scores{scores}, stats.Mean)), trueScore)
		b.Expand = true
		note("expanded", must(b.Estimate(stats.Scores{scores}, stats.Mean)), trueScore)
		note("student", must(stats.Student(scores, 0.95)), trueScore)
		note("wilson-games", must(stats.Wilson(wins, w.runs*w.games, 0.95)), trueRate)
		note("wilson-runs", must(stats.WilsonRuns(rates, 0.95)), trueRate)
	}
	return covered
}

func TestWinIntervalHoldsWhereTheBootstrapFails(t *testing.T) {
	covered := world{runs: 20, games: 1, winRate: 0.95}.coverage(100)
	assert.Less(t, covered["plain"], 0.8)
	assert.Greater(t, covered["wilson-games"], 0.87)
}

func TestOnlyCountingRunsHoldsWhenTrainingCanFail(t *testing.T) {
	covered := world{runs: 10, games: 20, winRate: 0.95, collapses: 0.1}.coverage(100)
	assert.Less(t, covered["wilson-games"], 0.6)
	assert.Greater(t, covered["wilson-runs"], 0.9)
}

// BenchmarkCoverage measures the table in docs/statistics.md.
func BenchmarkCoverage(b *testing.B) {
	for _, w := range []world{{3, 20, 0.5, 0}, {5, 20, 0.5, 0}, {10, 20, 0.5, 0}, {10, 20, 0.95, 0}, {20, 1, 0.95, 0}, {10, 20, 0.95, 0.1}} {
		b.Run(fmt.Sprintf("%+v", w), func(b *testing.B) {
			for b.Loop() {
				for method, share := range w.coverage(2000) {
					b.ReportMetric(100*share, "%"+method)
				}
			}
		})
	}
}
