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

// PairedT tests runs on common seeds: x[i] and y[i] met the same games.
func PairedT(x, y []float64, level float64) (TTest, error) {
	d, err := differences(x, y)
	if err := errors.Join(err, checkLevel(level)); err != nil {
		return TTest{}, err
	}
	return oneSample(d, level), nil
}

// Welch tests unrelated runs, whose numbers and variances may differ.
func Welch(x, y []float64, level float64) (TTest, error) {
	if err := errors.Join(checkRuns(x), checkRuns(y), checkLevel(level)); err != nil {
		return TTest{}, err
	}
	meanX, varX := meanAndItsVariance(x)
	meanY, varY := meanAndItsVariance(y)
	df := (varX + varY) * (varX + varY) / (varX*varX/float64(len(x)-1) + varY*varY/float64(len(y)-1))
	return tTest(meanX-meanY, varX+varY, df, level), nil
}

func oneSample(runs []float64, level float64) TTest {
	mean, variance := meanAndItsVariance(runs)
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

// meanAndItsVariance gives the variance NaN for one run, and 0 for runs that
// differ by rounding alone, which would otherwise make any gap look certain.
func meanAndItsVariance(runs []float64) (centre, variance float64) {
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

func criticalT(df, level float64) float64 {
	return distuv.StudentsT{Sigma: 1, Nu: df}.Quantile((1 + level) / 2)
}

func differences(x, y []float64) ([]float64, error) {
	if err := errors.Join(checkRuns(x), checkRuns(y), checkPairs(x, y)); err != nil {
		return nil, err
	}
	d := make([]float64, len(x))
	for i := range d {
		d[i] = x[i] - y[i]
	}
	return d, nil
}

func checkPairs(x, y []float64) error {
	if len(x) != len(y) {
		return fmt.Errorf("%d runs cannot be paired with %d", len(x), len(y))
	}
	return nil
}
