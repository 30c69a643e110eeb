package stats

import (
	"errors"
	"fmt"
	"math"
	"slices"
)

// Scores holds one agent's score in each run on each task, indexed [task][run]
// (the transpose of rliable's matrices). Tasks may differ in their number of
// runs. Put the tasks on one scale before aggregating over them.
type Scores [][]float64

// A Statistic sums up scores in one number. It must neither change them nor
// depend on the order of a task's runs.
type Statistic func(Scores) float64

// Mean is the mean of the tasks' means.
func Mean(s Scores) float64 {
	sum := 0.0
	for _, runs := range s {
		sum += mean(runs)
	}
	return sum / float64(len(s))
}

// Median is the median of the tasks' means.
func Median(s Scores) float64 {
	means := make([]float64, len(s))
	for task, runs := range s {
		means[task] = mean(runs)
	}
	slices.Sort(means)
	return quantile(means, 0.5)
}

// IQM is the interquartile mean: the mean of all runs on all tasks without the
// lowest and the highest quarter, each rounded down. It is blind to failures
// that strike fewer than a quarter of the runs.
func IQM(s Scores) float64 {
	all := slices.Concat(s...)
	slices.Sort(all)
	quarter := len(all) / 4
	return mean(all[quarter : len(all)-quarter])
}

// OptimalityGap is how far the average run falls short of a score of 1.
// Scores above 1 make up for nothing.
func OptimalityGap(s Scores) float64 {
	return s.average(func(score float64) float64 { return max(0, 1-score) })
}

// RunsAbove returns the share of all runs that score strictly above threshold:
// one point of a performance profile.
func RunsAbove(threshold float64) Statistic {
	return func(s Scores) float64 {
		return s.average(func(score float64) float64 { return indicator(score > threshold) })
	}
}

// TasksAbove returns the share of tasks whose mean is strictly above threshold.
func TasksAbove(threshold float64) Statistic {
	return func(s Scores) float64 {
		above := 0.0
		for _, runs := range s {
			above += indicator(mean(runs) > threshold)
		}
		return above / float64(len(s))
	}
}

// Improvement is the probability of improvement: the chance that a random run of
// x beats a random run of y, a tie counting half.
func Improvement(x, y []float64) float64 {
	return improvement(Scores{x}.sorted(), Scores{y}.sorted())
}

// improvement is the chance that a run of x beats a run of y on a random task,
// a tie counting half: the Mann-Whitney U over the number of pairs. Each task's
// runs must be sorted.
func improvement(x, y Scores) float64 {
	sum := 0.0
	for task, theirs := range y {
		below, notAbove, twiceU := 0, 0, 0
		for _, score := range x[task] {
			for below < len(theirs) && theirs[below] < score {
				below++
			}
			for notAbove < len(theirs) && theirs[notAbove] <= score {
				notAbove++
			}
			twiceU += below + notAbove
		}
		sum += float64(twiceU) / float64(2*len(x[task])*len(theirs))
	}
	return sum / float64(len(y))
}

// average is the mean of f over all runs on all tasks.
func (s Scores) average(f func(score float64) float64) float64 {
	sum, n := 0.0, 0
	for _, runs := range s {
		for _, score := range runs {
			sum += f(score)
		}
		n += len(runs)
	}
	return sum / float64(n)
}

func (s Scores) check() error {
	if len(s) == 0 {
		return errors.New("there are no tasks")
	}
	for task, runs := range s {
		if err := checkRuns(runs); err != nil {
			return fmt.Errorf("task %d: %w", task, err)
		}
	}
	return nil
}

func (s Scores) clone() Scores {
	clone := make(Scores, len(s))
	for task, runs := range s {
		clone[task] = slices.Clone(runs)
	}
	return clone
}

func (s Scores) sorted() Scores {
	sorted := s.clone()
	for _, runs := range sorted {
		slices.Sort(runs)
	}
	return sorted
}

// mean adds in order. The last bit of gonum's stat.Mean depends on where the
// slice lies in memory, so its result can change from one run to the next.
func mean(values []float64) float64 {
	sum := 0.0
	for _, value := range values {
		sum += value
	}
	return sum / float64(len(values))
}

// quantile interpolates at position p*(n-1), as NumPy does. Neither of the
// definitions in gonum's stat.Quantile is symmetric in the two tails.
func quantile(sorted []float64, p float64) float64 {
	if len(sorted) == 0 {
		return math.NaN()
	}
	whole, fraction := math.Modf(p * float64(len(sorted)-1))
	low := int(whole)
	high := min(low+1, len(sorted)-1)
	return sorted[low] + float64(fraction*(sorted[high]-sorted[low]))
}

func indicator(b bool) float64 {
	if b {
		return 1
	}
	return 0
}
