package stats

import (
	"errors"
	"fmt"
	"math"
)

// An Estimate is a value with its confidence interval.
// Low and High are NaN when the data give no interval.
type Estimate struct {
	Value, Low, High float64
}

// Point returns an estimate without an interval.
func Point(value float64) Estimate {
	return Estimate{Value: value, Low: math.NaN(), High: math.NaN()}
}

// HasInterval reports whether Low and High are known.
func (e Estimate) HasInterval() bool { return !math.IsNaN(e.Low) }

// String gives "value [low, high]", or the value alone.
func (e Estimate) String() string {
	if !e.HasInterval() {
		return fmt.Sprintf("%.4g", e.Value)
	}
	return fmt.Sprintf("%.4g [%.4g, %.4g]", e.Value, e.Low, e.High)
}

func checkLevel(level float64) error {
	if level > 0 && level < 1 {
		return nil
	}
	return fmt.Errorf("confidence level is %v: it must lie between 0 and 1, such as 0.95", level)
}

func checkRuns(runs []float64) error {
	if len(runs) == 0 {
		return errors.New("there are no runs")
	}
	for i, score := range runs {
		if math.IsNaN(score) || math.IsInf(score, 0) {
			return fmt.Errorf("run %d has the score %v", i, score)
		}
	}
	return nil
}
