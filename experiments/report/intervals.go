package report

import (
	"math"
	"slices"

	"github.com/pacrl/pacrl/experiments/stats"
)

// This file chooses the method of each interval. coverage_test.go measures how
// often each one holds the true value.

const (
	confidence = 0.95

	manyResamples = 10_000 // for the mean score on a maze
	fewResamples  = 2000   // for all else

	// With fewer runs the bootstrap covers less than Student's interval does.
	// With more, it is slow and agrees with Student's.
	minBootstrapRuns = 10
	maxBootstrapRuns = 1000

	// fewRuns is the least that gives an IQM an interval, and a profile a band.
	fewRuns = 5
)

// bootstraps reports whether the intervals of so many runs are the bootstrap's.
func (r *Results) bootstraps(runs int) bool {
	return runs <= maxBootstrapRuns && (runs >= minBootstrapRuns || runs >= fewRuns && r.experiment.BootstrapFewRuns)
}

// bootstrap takes fewer resamples of more runs, so that its work stays about the same.
func (r *Results) bootstrap(scores stats.Scores, statistic stats.Statistic, mostResamples int) stats.Estimate {
	resamples := min(max(200_000/mostRuns(scores), 1000), mostResamples)
	b := stats.Bootstrap{Resamples: resamples, Level: confidence, Seed: r.experiment.Seed, Expand: true}
	return orUnknown(b.Estimate(scores, statistic))
}

// mean estimates one agent's mean score over one or more tasks.
func (r *Results) mean(scores stats.Scores) stats.Estimate {
	runs := mostRuns(scores)
	switch {
	case r.bootstraps(runs) && len(scores) == 1:
		return r.bootstrap(scores, stats.Mean, manyResamples)
	case r.bootstraps(runs):
		return r.bootstrap(scores, stats.Mean, fewResamples)
	case slices.ContainsFunc(scores, func(task []float64) bool { return len(task) < runs }):
		return stats.Point(stats.Mean(scores))
	}
	means := make([]float64, runs)
	for i := range means {
		for _, task := range scores {
			means[i] += task[i]
		}
		means[i] /= float64(len(scores))
	}
	return orUnknown(stats.Student(means, confidence))
}

func (r *Results) meanMethod(runs int) string {
	if r.bootstraps(runs) {
		return "expanded percentile bootstrap over runs"
	}
	return "Student's t over runs"
}

// iqm estimates one agent's interquartile mean over one or more tasks.
func (r *Results) iqm(scores stats.Scores) stats.Estimate {
	switch runs := mostRuns(scores); {
	case r.bootstraps(runs):
		return r.bootstrap(scores, stats.IQM, fewResamples)
	case runs >= fewRuns && runs < minBootstrapRuns && len(scores) == 1:
		return orUnknown(stats.TukeyMcLaughlin(scores[0], confidence))
	}
	return stats.Point(stats.IQM(scores))
}

// winRate pools one agent's rows, whose tasks have seeds of their own.
func winRate(rows ...*Row) stats.Estimate { return rate(rows, run.won) }

// catchRate is winRate for the games that ended in a catch.
func catchRate(rows ...*Row) stats.Estimate { return rate(rows, run.catches) }

func rate(rows []*Row, counted func(run) int64) stats.Estimate {
	if rows[0].agent.Learns {
		var rates []float64
		for _, row := range rows {
			rates = append(rates, row.perRun(shareOf(counted))...)
		}
		return orUnknown(stats.WilsonRuns(rates, confidence))
	}
	total := sumOfRuns(rows...)
	return orUnknown(stats.Wilson(int(counted(total)), int(total.games), confidence))
}

// meanOnCommonSeeds pools several agents on one task.
func (r *Results) meanOnCommonSeeds(rows []*Row) stats.Estimate {
	return r.mean(stats.Scores{averageWithinRuns(rows, run.meanScore)})
}

// rateOnCommonSeeds pools rows in which so many players met each seed. A seed counts once.
func rateOnCommonSeeds(rows []*Row, counted func(run) int64, players int) stats.Estimate {
	total := sumOfRuns(rows...)
	pooled := float64(counted(total)) / float64(total.games)
	e, err := stats.WilsonShare(pooled, int(total.games)/players, confidence)
	if slices.ContainsFunc(rows, func(row *Row) bool { return row.agent.Learns }) {
		e, err = stats.WilsonRuns(averageWithinRuns(rows, shareOf(counted)), confidence)
	}
	if err != nil { // as when no run was finished by all
		return stats.Point(pooled)
	}
	return e
}

// winRateOnCommonSeeds pools several agents on one task.
func winRateOnCommonSeeds(rows []*Row) stats.Estimate {
	return rateOnCommonSeeds(rows, run.won, len(rows))
}

func shareOf(counted func(run) int64) func(run) float64 {
	return func(r run) float64 { return float64(counted(r)) / float64(r.games) }
}

// averageWithinRuns returns the rows' mean figure in each run that all of them
// finished. Agents share a run's seeds, so only these means are independent.
func averageWithinRuns(rows []*Row, figure func(run) float64) (means []float64) {
	for i := range rows[0].runs {
		if slices.ContainsFunc(rows, func(row *Row) bool { return i >= len(row.runs) || !row.runs[i].finished() }) {
			continue
		}
		sum := 0.0
		for _, row := range rows {
			sum += figure(row.runs[i])
		}
		means = append(means, sum/float64(len(rows)))
	}
	return means
}

// improvement estimates the chance that a run of x beats a run of y. Its
// variance is at most that of a binomial proportion with a trial for each run (Birnbaum and Klose).
func improvement(x, y []float64) stats.Estimate {
	if len(x) == 1 {
		return stats.Point(stats.Improvement(x, y))
	}
	return orUnknown(stats.WilsonShare(stats.Improvement(x, y), len(x), confidence))
}

// shareAbove estimates one point of a performance profile. The bootstrap would
// give a band of no width wherever all runs lie on one side of the threshold.
func shareAbove(scores stats.Scores, threshold float64) stats.Estimate {
	share := stats.RunsAbove(threshold)(scores)
	if mostRuns(scores) < fewRuns {
		return stats.Point(share)
	}
	runs := 0
	for _, task := range scores {
		runs += len(task)
	}
	return orUnknown(stats.WilsonShare(share, runs, confidence))
}

func mostRuns(scores stats.Scores) int {
	most := 0
	for _, runs := range scores {
		most = max(most, len(runs))
	}
	return most
}

// orUnknown turns an error into a NaN estimate. Having no runs is the only
// error that a row's checked figures can cause.
func orUnknown(e stats.Estimate, err error) stats.Estimate {
	if err != nil {
		return stats.Point(math.NaN())
	}
	return e
}
