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
	if err := checkLevel(level); err != nil {
		return Estimate{}, err
	}
	n := float64(games)
	p := float64(wins) / n
	return Estimate{Value: p, Low: wilsonLow(p, n, level), High: 1 - wilsonLow(1-p, n, level)}, nil
}

// WilsonRuns returns the mean of the runs' win rates with a score interval
// that counts runs, not games. It equals [Wilson] when each run wins all its
// games or none, and narrows as the runs come to resemble one another.
//
// Its lower end is the mean that would result if just so many further runs won
// nothing that the observed mean is still plausible; the upper end likewise,
// with runs that win everything. So ten good runs do not rule out that training
// sometimes fails. One run gives no interval.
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
	// c = squares/sum: that of a coin which pays c. Wilson's bound scales to it.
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
