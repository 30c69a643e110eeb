package stats

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// The known strengths. The first side's have the mean 0.
var (
	trueFirst  = []float64{-1, 0.2, 0.8}
	trueSecond = []float64{-2, -1, 0, 0.5, 1.5}
)

// simulateTournament plays by the model. Half of the games are decided by a seed's luck, which all
// pairs share. With learners, each player is stronger or weaker in each run, by that standard deviation.
func simulateTournament(random *rand.Rand, runs, games int, spread float64) (all [][][]Tally) {
	for range runs {
		strengths := slices.Concat(trueFirst, trueSecond)
		for k := range strengths {
			strengths[k] += spread * random.NormFloat64()
		}
		run := make([][]Tally, len(trueFirst))
		for i := range run {
			run[i] = slices.Repeat([]Tally{{Games: games}}, len(trueSecond))
		}
		for range games {
			shared := random.Float64()
			for i := range run {
				for j := range run[i] {
					luck := shared
					if random.IntN(2) == 0 {
						luck = random.Float64()
					}
					if luck < 1/(1+math.Exp(strengths[len(run)+j]-strengths[i])) {
						run[i][j].Wins++
					}
				}
			}
		}
		all = append(all, run)
	}
	return all
}

// ratingCoverage returns the share of intervals that held the known strength, and the root mean square error.
func ratingCoverage(tb testing.TB, tournaments, runs, games int, spread float64) (covered, rmse float64) {
	random, truth := rand.New(rand.NewPCG(uint64(runs), uint64(games))), slices.Concat(trueFirst, trueSecond)
	for range tournaments {
		first, second, err := BradleyTerry(simulateTournament(random, runs, games, spread), 0.95)
		require.NoError(tb, err)
		for k, e := range slices.Concat(first, second) {
			if rmse += (e.Value - truth[k]) * (e.Value - truth[k]); e.Low <= truth[k] && truth[k] <= e.High {
				covered++
			}
		}
	}
	n := float64(tournaments * len(truth))
	return covered / n, math.Sqrt(rmse / n)
}

func TestRatingsRecoverKnownStrengths(t *testing.T) {
	covered, rmse := ratingCoverage(t, 200, 10, 20, 0)
	assert.InDelta(t, 0.96, covered, 0.025)
	assert.Less(t, rmse, 0.12)
	covered, _ = ratingCoverage(t, 200, 10, 20, 0.5)
	assert.InDelta(t, 0.94, covered, 0.03, "with learners")
	_, rmse = ratingCoverage(t, 1, 10, 5000, 0)
	assert.Less(t, rmse, 0.02)
}

func BenchmarkRatingCoverage(b *testing.B) {
	for _, spread := range []float64{0, 0.5} {
		for _, runs := range []int{3, 5, 10, 20} {
			b.Run(fmt.Sprintf("spread=%v/runs=%d", spread, runs), func(b *testing.B) {
				covered, rmse := ratingCoverage(b, 2000, runs, 20, spread)
				b.ReportMetric(100*covered, "%covered")
				b.ReportMetric(rmse, "rmse")
			})
		}
	}
}

func TestOnePairHasHaldanesLogOdds(t *testing.T) {
	first, second, err := BradleyTerry([][][]Tally{{{{10, 10}}}, {{{10, 10}}}}, 0.95)
	require.NoError(t, err)
	assert.Equal(t, []Estimate{{}}, first)
	assert.InDelta(t, math.Log(0.5/20.5), second[0].Value, 1e-9)
	assert.InDelta(t, 1.959964*math.Sqrt(1/0.5+1/20.5), second[0].High-second[0].Value, 1e-5)
}

func TestRatingsOfLopsidedTournaments(t *testing.T) {
	const many = 1_000_000_000
	run := [][]Tally{{{many, many}, {many, many}, {}}, {{0, many}, {1, 2}, {}}, {{}, {}, {}}}
	first, second, err := BradleyTerry([][][]Tally{run, run}, 0.95)
	require.NoError(t, err)
	for _, e := range []Estimate{first[0], first[1], second[0], second[1]} {
		assert.True(t, -100 < e.Low && e.Low < e.Value && e.Value < e.High && e.High < 100, e)
	}
	assert.IsIncreasing(t, []float64{first[1].Value, second[0].Value, first[0].Value})
	assert.True(t, math.IsNaN(first[2].Value) && math.IsNaN(second[2].Value), "players without games")

	first, _, err = BradleyTerry([][][]Tally{run}, 0.95)
	require.NoError(t, err)
	assert.False(t, first[0].HasInterval(), "one run")

	for _, bad := range [][][][]Tally{nil, {{}}, {{{{2, 1}}}}, {run, run[:2]}, {{{{}}, {}}}} {
		_, _, err := BradleyTerry(bad, 0.95)
		assert.Error(t, err, bad)
	}
}
