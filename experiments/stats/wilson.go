package stats

import (
	"errors"
	"fmt"
	"math"

	"gonum.org/v1/gonum/stat/distuv"
)

// Wilson returns the win rate of independent games with Wilson's score
// interval, which keeps its width when every game is won or lost.
// For the games of trained agents use [WilsonRuns].
func Wilson(wins, games int, level float64) (Estimate, error) {
	if games < 1 || wins < 0 || wins > games {
		return Estimate{}, fmt.Errorf("%d wins in %d games give no win rate", wins, games)
	}
	return WilsonShare(float64(wins)/float64(games), games, level)
}

// WilsonShare gives Wilson's interval to the mean of n independent values from
// 0 to 1. No such values vary more than wins and losses do, so it errs on the
// wide side.
func WilsonShare(share float64, n int, level float64) (Estimate, error) {
	if n < 1 || math.IsNaN(share) || share < 0 || share > 1 {
		return Estimate{}, fmt.Errorf("%v is no mean of %d values from 0 to 1", share, n)
	}
	if err := checkLevel(level); err != nil {
		return Estimate{}, err
	}
	return Estimate{Value: share, Low: wilsonLow(share, float64(n), level), High: 1 - wilsonLow(1-share, float64(n), level)}, nil
}

// WilsonRuns returns the mean of the runs' win rates with a score interval
// that counts runs, not games. It equals [Wilson] when each run wins all its
// games or none, and narrows as the runs come to resemble one another.
//
// For the lower end, runs that win nothing are mixed in until a score test
// rejects the observed mean; for the upper end, runs that win everything. So ten
// good runs do not rule out that training sometimes fails. One run gives no interval.
func WilsonRuns(rates []float64, level float64) (Estimate, error) {
	if err := errors.Join(checkRuns(rates), checkLevel(level)); err != nil {
		return Estimate{}, err
	}
	var won, wonSquared, lost, lostSquared float64
	for i, rate := range rates {
		if rate < 0 || rate > 1 {
			return Estimate{}, fmt.Errorf("run %d has the win rate %v, outside 0 to 1", i, rate)
		}
		won += rate
		wonSquared += float64(rate * rate)
		lost += 1 - rate
		lostSquared += float64((1 - rate) * (1 - rate))
	}
	n := float64(len(rates))
	if n == 1 {
		return Point(won), nil
	}
	// Mixing in runs at 0 until the mean is m gives the variance m(c-m), with
	// c = squares/sum. That is the variance of c times a Bernoulli variable, so
	// the bound is c times Wilson's.
	low := func(sum, squares float64) float64 {
		if squares == 0 {
			return 0
		}
		c := squares / sum
		return c * wilsonLow(min(1, sum/n/c), n, level)
	}
	return Estimate{Value: won / n, Low: low(won, wonSquared), High: 1 - low(lost, lostSquared)}, nil
}

// wilsonLow is the smaller root m of (p-m)² = z²·m(1-m)/n, in a form that is
// exactly 0 at p = 0.
func wilsonLow(p, n, level float64) float64 {
	z := distuv.UnitNormal.Quantile((1 + level) / 2)
	return p * p / (p + z*z/(2*n) + float64(z*math.Sqrt(p*(1-p)/n+z*z/(4*n*n))))
}
