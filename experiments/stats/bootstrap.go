package stats

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/stat/distuv"
)

const (
	minResamples = 100
	maxResamples = 10_000_000
)

// Bootstrap gives percentile intervals by stratified resampling: runs are
// redrawn with replacement, separately inside each task. The same fields and
// scores always give the same interval. If any task has a single run there is
// no interval.
type Bootstrap struct {
	Resamples int     // 100 to 10,000,000
	Level     float64 // such as 0.95
	Seed      uint64

	// Expand reads the percentiles further out, so that on normal data the
	// interval of a mean is as wide as Student's (Hesterberg's expanded
	// percentile interval). Without it, few runs give too narrow an interval.
	Expand bool
}

// DefaultBootstrap returns rliable's plain 95% interval from 10,000 resamples.
func DefaultBootstrap() Bootstrap {
	return Bootstrap{Resamples: 10_000, Level: 0.95}
}

// Estimate returns statistic(x) with its interval.
func (b Bootstrap) Estimate(x Scores, statistic Statistic) (Estimate, error) {
	if err := b.check(x); err != nil {
		return Estimate{}, err
	}
	return b.resample([]Scores{x.sorted()}, false, func(s []Scores) float64 { return statistic(s[0]) }), nil
}

// Difference returns statistic(x) - statistic(y) for unrelated runs.
func (b Bootstrap) Difference(x, y Scores, statistic Statistic) (Estimate, error) {
	if err := b.check(x, y); err != nil {
		return Estimate{}, err
	}
	return b.resample([]Scores{x.sorted(), y.sorted()}, false, difference(statistic)), nil
}

// PairedDifference returns statistic(x) - statistic(y) where run i of x and
// run i of y met the same seeds. The two are redrawn together, which cancels
// the luck that they share.
func (b Bootstrap) PairedDifference(x, y Scores, statistic Statistic) (Estimate, error) {
	if err := b.check(x, y); err != nil {
		return Estimate{}, err
	}
	for task := range x {
		if err := checkPairs(x[task], y[task]); err != nil {
			return Estimate{}, fmt.Errorf("task %d: %w", task, err)
		}
	}
	return b.resample([]Scores{x, y}, true, difference(statistic)), nil
}

// Improvement returns the probability of improvement: the chance that a random
// run of x beats a random run of y on a random task, a tie counting half.
func (b Bootstrap) Improvement(x, y Scores) (Estimate, error) {
	if err := b.check(x, y); err != nil {
		return Estimate{}, err
	}
	return b.resample([]Scores{x.sorted(), y.sorted()}, false, func(s []Scores) float64 { return improvement(s[0], s[1]) }), nil
}

// Profile returns the performance profile: for each threshold, the share of
// runs that score strictly above it, with a pointwise interval.
func (b Bootstrap) Profile(x Scores, thresholds []float64) ([]Estimate, error) {
	if err := b.check(x); err != nil {
		return nil, err
	}
	if slices.ContainsFunc(thresholds, math.IsNaN) {
		return nil, errors.New("a threshold is NaN")
	}
	samples := []Scores{x.sorted()}
	profile := make([]Estimate, len(thresholds))
	for i, threshold := range thresholds {
		above := RunsAbove(threshold)
		// Thresholds with no run between them have the same resamples.
		if i > 0 && above(x) == profile[i-1].Value {
			profile[i] = profile[i-1]
			continue
		}
		profile[i] = b.resample(samples, false, func(s []Scores) float64 { return above(s[0]) })
	}
	return profile, nil
}

func difference(statistic Statistic) func([]Scores) float64 {
	return func(s []Scores) float64 { return statistic(s[0]) - statistic(s[1]) }
}

// resample estimates f of one or two agents' scores. Redrawn runs keep their
// order, so sorted scores stay sorted and rank statistics take linear time.
func (b Bootstrap) resample(agents []Scores, paired bool, f func([]Scores) float64) Estimate {
	fewest, most := math.MaxInt, 0
	redrawn := make([]Scores, len(agents))
	for i, scores := range agents {
		redrawn[i] = scores.clone()
		for _, runs := range scores {
			fewest, most = min(fewest, len(runs)), max(most, len(runs))
		}
	}
	if fewest < 2 {
		return Point(f(agents))
	}

	random := rand.New(rand.NewPCG(b.Seed, 0))
	counts := make([]int, most)
	values := make([]float64, b.Resamples)
	for k := range values {
		for task := range agents[0] {
			for i, scores := range agents {
				runs := scores[task]
				if i == 0 || !paired {
					drawCounts(counts[:len(runs)], random)
				}
				repeat(redrawn[i][task], runs, counts)
			}
		}
		values[k] = f(redrawn)
	}
	slices.Sort(values)

	tail := (1 - b.Level) / 2
	if b.Expand {
		n := float64(fewest)
		tail = distuv.UnitNormal.CDF(-math.Sqrt(n/(n-1)) * criticalT(n-1, b.Level))
	}
	return Estimate{Value: f(agents), Low: quantile(values, tail), High: quantile(values, 1-tail)}
}

// drawCounts says how often each of n runs comes up in n draws.
func drawCounts(counts []int, random *rand.Rand) {
	clear(counts)
	for range counts {
		counts[random.IntN(len(counts))]++
	}
}

// repeat fills into with counts[i] copies of each runs[i].
func repeat(into, runs []float64, counts []int) {
	next := 0
	for i, score := range runs {
		for range counts[i] {
			into[next] = score
			next++
		}
	}
}

func (b Bootstrap) check(agents ...Scores) error {
	if b.Resamples < minResamples || b.Resamples > maxResamples {
		return fmt.Errorf("%d resamples: there must be %d to %d", b.Resamples, minResamples, maxResamples)
	}
	for _, scores := range agents {
		if err := scores.check(); err != nil {
			return err
		}
		if len(scores) != len(agents[0]) {
			return fmt.Errorf("one agent has %d tasks and the other %d", len(agents[0]), len(scores))
		}
	}
	return checkLevel(b.Level)
}
