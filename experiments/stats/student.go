package stats

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat/distuv"
)

// A TTest is a two-sided test of whether two agents' means differ.
// T and P are NaN where the test is undefined: with one run, or no variance.
type TTest struct {
	Difference Estimate // mean of x less mean of y, with Student's interval
	T, DF, P   float64
}

// Student returns the mean of the runs with Student's t interval.
func Student(runs []float64, level float64) (Estimate, error) {
	if err := errors.Join(checkRuns(runs), checkLevel(level)); err != nil {
		return Estimate{}, err
	}
	return oneSample(runs, level).Difference, nil
}

// PairedT tests runs on common seeds: x[i] and y[i] met the same games. If the
// gap is the same in every run, up to rounding, P is NaN: use [Sign].
func PairedT(x, y []float64, level float64) (TTest, error) {
	d, err := differences(x, y)
	if err := errors.Join(err, checkLevel(level)); err != nil {
		return TTest{}, err
	}
	if len(d) > 1 && slices.Max(d)-slices.Min(d) <= roundingError(x, y) {
		return tTest(mean(d), 0, float64(len(d)-1), level), nil
	}
	return oneSample(d, level), nil
}

// TukeyMcLaughlin returns the [IQM] of the runs with the t interval of a trimmed
// mean. With h runs left after trimming, it has h-1 degrees of freedom, and the
// squared standard error is the Winsorized sum of squares over h(h-1).
func TukeyMcLaughlin(runs []float64, level float64) (Estimate, error) {
	if err := errors.Join(checkRuns(runs), checkLevel(level)); err != nil {
		return Estimate{}, err
	}
	winsorized := slices.Sorted(slices.Values(runs))
	n, quarter := len(runs), len(runs)/4
	for i := range quarter {
		winsorized[i], winsorized[n-1-i] = winsorized[quarter], winsorized[n-1-quarter]
	}
	_, variance := meanAndSquaredError(winsorized)
	h := float64(n - 2*quarter)
	return tTest(IQM(Scores{runs}), variance*float64(n*(n-1))/(h*(h-1)), h-1, level).Difference, nil
}

// Welch tests unrelated runs, whose numbers and variances may differ.
func Welch(x, y []float64, level float64) (TTest, error) {
	if err := errors.Join(checkRuns(x), checkRuns(y), checkLevel(level)); err != nil {
		return TTest{}, err
	}
	meanX, varX := meanAndSquaredError(x)
	meanY, varY := meanAndSquaredError(y)
	df := (varX + varY) * (varX + varY) / (varX*varX/float64(len(x)-1) + varY*varY/float64(len(y)-1))
	return tTest(meanX-meanY, varX+varY, df, level), nil
}

func oneSample(runs []float64, level float64) TTest {
	mean, variance := meanAndSquaredError(runs)
	return tTest(mean, variance, float64(len(runs)-1), level)
}

func tTest(mean, variance, df, level float64) TTest {
	test := TTest{Difference: Point(mean), T: math.NaN(), DF: df, P: math.NaN()}
	switch {
	case variance == 0:
		test.Difference = Estimate{Value: mean, Low: mean, High: mean}
	case variance > 0:
		standardError := math.Sqrt(variance)
		margin := float64(criticalT(df, level) * standardError)
		test.Difference = Estimate{Value: mean, Low: mean - margin, High: mean + margin}
		test.T = mean / standardError
		test.P = 2 * distuv.StudentsT{Sigma: 1, Nu: df}.CDF(-math.Abs(test.T))
	}
	return test
}

// meanAndSquaredError returns the mean and its squared standard error, s²/n. That
// is NaN for one run. It is 0 for runs that differ by rounding alone, since a tiny
// error would make any gap significant.
func meanAndSquaredError(runs []float64) (centre, variance float64) {
	if len(runs) == 1 {
		return runs[0], math.NaN()
	}
	centre = mean(runs)
	if slices.Max(runs)-slices.Min(runs) <= rounding*math.Abs(centre) {
		return centre, 0
	}
	squares, n := 0.0, float64(len(runs))
	for _, score := range runs {
		squares += float64((score - centre) * (score - centre))
	}
	return centre, squares / (n - 1) / n
}

// rounding is the relative gap below which two sums count as equal.
const rounding = 1e-12

// roundingError bounds the error in a difference of these scores. It grows with
// the scores, not with their difference.
func roundingError(x, y []float64) float64 {
	return rounding * max(slices.Max(x), -slices.Min(x), slices.Max(y), -slices.Min(y))
}

func criticalT(df, level float64) float64 {
	return distuv.StudentsT{Sigma: 1, Nu: df}.Quantile((1 + level) / 2)
}

// differences returns x - y, with 0 where they differ by rounding alone.
func differences(x, y []float64) ([]float64, error) {
	if err := errors.Join(checkRuns(x), checkRuns(y), checkPairs(x, y)); err != nil {
		return nil, err
	}
	d := make([]float64, len(x))
	for i := range d {
		if gap := x[i] - y[i]; math.Abs(gap) > roundingError(x[i:i+1], y[i:i+1]) {
			d[i] = gap
		}
	}
	return d, nil
}

func checkPairs(x, y []float64) error {
	if len(x) != len(y) {
		return fmt.Errorf("%d runs cannot be paired with %d", len(x), len(y))
	}
	return nil
}
