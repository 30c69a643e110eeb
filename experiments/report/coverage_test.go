package report

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/pacrl/pacrl/experiments/stats"
)

// A simulation has three agents on two tasks, whose true figures are known. A
// game's score is normal with variance 1 (in thousands of points), and a positive
// score wins. Agents share most of a game's luck, as they do on common seeds.
// A learner's run adds luck of its own.
type simulation struct {
	runs   int
	learns bool
}

const (
	simulatedGames  = 20
	simulatedAgents = 3
	sharedLuck      = 0.8  // of a game's variance
	trainingLuck    = 0.09 // the variance that training adds
	points          = 1000
)

func trueMean(task, agent int) float64 { return 0.15*float64(agent) - 0.2*float64(task) }

func (s simulation) trainingVariance() float64 { return trainingLuck * float64(count(s.learns)) }

func (s simulation) trueWinRate(task, agent int) float64 {
	return distuv.UnitNormal.CDF(trueMean(task, agent) / math.Sqrt(1+s.trainingVariance()))
}

// runDeviation is the standard deviation of a run's mean score.
func (s simulation) runDeviation() float64 {
	return math.Sqrt(1.0/simulatedGames + s.trainingVariance())
}

func (s simulation) play(tb testing.TB, random *rand.Rand) *Results {
	tb.Helper()
	e := Experiment{Seed: random.Uint64(), Tasks: []Task{{Name: "a"}, {Name: "b"}}}
	for agent := range simulatedAgents {
		e.Agents = append(e.Agents, Agent{Name: fmt.Sprint(agent), Learns: s.learns})
	}
	results, err := New(e)
	require.NoError(tb, err)
	for task, rows := range results.rows {
		for range s.runs {
			var shared [simulatedGames]float64
			for game := range shared {
				shared[game] = math.Sqrt(sharedLuck) * random.NormFloat64()
			}
			for agent, row := range rows {
				skill := trueMean(task, agent) + math.Sqrt(s.trainingVariance())*random.NormFloat64()
				var sums run
				for _, luck := range shared {
					score := skill + luck + math.Sqrt(1-sharedLuck)*random.NormFloat64()
					sums.add(run{games: 1, wins: count(score > 0), score: int64(math.Round(points * score))})
				}
				row.runs = append(row.runs, sums)
			}
		}
	}
	return results
}

// coverage returns how often each interval that a report prints holds the truth.
func (s simulation) coverage(tb testing.TB, experiments int) map[string]float64 {
	tb.Helper()
	random := rand.New(rand.NewPCG(1, 1))
	held, printed := map[string]float64{}, map[string]float64{}
	note := func(name string, e stats.Estimate, truth float64) {
		if e.HasInterval() {
			printed[name]++
			held[name] += float64(count(e.Low <= truth && truth <= e.High))
		}
	}
	for range experiments {
		r := s.play(tb, random)
		rows := r.rows[0]
		best := r.standing(rows[2])
		note("mean", best.Score, points*trueMean(0, 2))
		note("iqm", best.IQM, points*trueMean(0, 2))
		note("wins", best.WinRate, s.trueWinRate(0, 2))

		pair, err := comparePair(commonRuns(rows[2], rows[0]))
		require.NoError(tb, err)
		gap := trueMean(0, 2) - trueMean(0, 0)
		note("difference", pair.difference, points*gap)
		note("improvement", pair.improvement, distuv.UnitNormal.CDF(gap/s.runDeviation()/math.Sqrt2))

		note("hardest-mean", r.meanOnCommonSeeds(rows), points*trueMean(0, 1))
		note("hardest-wins", winRateOnCommonSeeds(rows), (s.trueWinRate(0, 0)+s.trueWinRate(0, 1)+s.trueWinRate(0, 2))/3)

		// Scaling is linear on each task, so raw scores stand in for scaled ones.
		both := stats.Scores{rows[2].perRun(run.meanScore), r.rows[1][2].perRun(run.meanScore)}
		centre := points * (trueMean(0, 2) + trueMean(1, 2)) / 2
		note("overall-mean", r.mean(both), centre)
		note("overall-iqm", r.iqm(both), centre)
		note("overall-wins", winRate(rows[2], r.rows[1][2]), (s.trueWinRate(0, 2)+s.trueWinRate(1, 2))/2)

		for share := 0.05; share < 1; share += 0.1 {
			threshold := points * (trueMean(0, 2) - s.runDeviation()*distuv.UnitNormal.Quantile(share))
			note("profile", shareAbove(both[:1], threshold), share)
		}

		if s.learns {
			for i, run := range rows[2].runs {
				require.NoError(tb, rows[2].AddCurvePoint(CurvePoint{Run: i, MeanScore: run.meanScore(), WinRate: run.winRate()}))
			}
			note("curve-mean", rows[2].curve(measures()[0])[0].Estimate, points*trueMean(0, 2))
			note("curve-wins", rows[2].curve(measures()[1])[0].Estimate, s.trueWinRate(0, 2))
		}
	}
	for name := range held {
		held[name] /= printed[name]
	}
	return held
}

func TestIntervalsHoldTheTruthWithFiveRuns(t *testing.T) {
	for _, learns := range []bool{false, true} {
		covered := simulation{runs: 5, learns: learns}.coverage(t, 3000)
		require.GreaterOrEqual(t, len(covered), 10)
		for name, share := range covered {
			assert.GreaterOrEqual(t, share, 0.93, "%s, learns: %v", name, learns)
		}
	}
}

// BenchmarkCoverage measures the table in docs/statistics.md.
func BenchmarkCoverage(b *testing.B) {
	for _, runs := range []int{3, 5, 6, 8, 9, 10, 20} {
		for _, learns := range []bool{false, true} {
			b.Run(fmt.Sprintf("runs=%d/learns=%v", runs, learns), func(b *testing.B) {
				for b.Loop() {
					for name, share := range (simulation{runs, learns}).coverage(b, 2000) {
						b.ReportMetric(100*share, "%"+name)
					}
				}
			})
		}
	}
}
