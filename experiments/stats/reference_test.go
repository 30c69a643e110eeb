package stats_test

import (
	"encoding/json"
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pacrl/pacrl/experiments/stats"
	"github.com/pacrl/pacrl/internal/testutil/reference"
)

// The expected values come from rliable, SciPy and statsmodels.
type expected struct {
	Cases  []referenceCase
	Wilson []struct {
		Wins, N int
		Level   float64
		CI      [2]float64
	}
	Holm []struct {
		P, Adjusted []float64
		Reject      []bool `json:"reject_at_0_05"`
	}
}

type referenceCase struct {
	Name             string
	X, Y             [][]float64 // [run][task]
	Tau              []float64
	XStats           map[string]banded  `json:"x_stats"`
	YPoints          map[string]float64 `json:"y_points"`
	Profile          []banded           `json:"x_profile"`
	ProfileTaskMeans []float64          `json:"x_profile_task_means"`
	XOverY           banded             `json:"prob_x_over_y"`
	YOverX           float64            `json:"prob_y_over_x_point"`
	Independent      map[string]banded  `json:"diff_independent"`
	Paired           map[string]banded  `json:"diff_paired"`
	PairedPerTask    []struct {
		MeanDiff           float64 `json:"mean_diff"`
		T, DF              *float64
		P                  *float64   `json:"t_p"`
		CI                 [2]float64 `json:"t_ci"`
		Wins, Losses, Ties int
		SignP              float64  `json:"sign_p"`
		SignFlipP          *float64 `json:"sign_flip_p"`
	} `json:"paired_per_task"`
	Welch []struct{ T, DF, P *float64 } `json:"welch_per_task"`
}

// banded gives the ranges in which the ends of a resampled interval must lie.
type banded struct {
	Point float64
	Low   [2]float64 `json:"lo_band"`
	High  [2]float64 `json:"hi_band"`
}

const tolerance = 1e-9

func (b banded) check(t *testing.T, got stats.Estimate, err error) {
	t.Helper()
	require.NoError(t, err)
	assert.InDelta(t, b.Point, got.Value, tolerance)
	assert.InDelta(t, (b.Low[0]+b.Low[1])/2, got.Low, (b.Low[1]-b.Low[0])/2+tolerance)
	assert.InDelta(t, (b.High[0]+b.High[1])/2, got.High, (b.High[1]-b.High[0])/2+tolerance)
}

func equalOrUndefined(t *testing.T, want *float64, got float64) {
	t.Helper()
	if want == nil {
		assert.True(t, math.IsNaN(got), "%v should be undefined", got)
	} else {
		assert.InDelta(t, *want, got, tolerance)
	}
}

func readExpected(t *testing.T) expected {
	t.Helper()
	var e expected
	require.NoError(t, json.Unmarshal([]byte(reference.Read(t, "stats.json")), &e))
	require.NotEmpty(t, e.Cases)
	require.NotEmpty(t, e.Wilson)
	require.NotEmpty(t, e.Holm)
	return e
}

func transposed(matrix [][]float64) stats.Scores {
	scores := make(stats.Scores, len(matrix[0]))
	for _, run := range matrix {
		for task, score := range run {
			scores[task] = append(scores[task], score)
		}
	}
	return scores
}

func TestBootstrapMatchesReference(t *testing.T) {
	statistics := map[string]stats.Statistic{"mean": stats.Mean, "median": stats.Median, "iqm": stats.IQM, "optimality_gap": stats.OptimalityGap}
	b := stats.DefaultBootstrap()
	for _, c := range readExpected(t).Cases {
		t.Run(c.Name, func(t *testing.T) {
			x, y := transposed(c.X), transposed(c.Y)
			for name, statistic := range statistics {
				got, err := b.Estimate(x, statistic)
				c.XStats[name].check(t, got, err)
				assert.InDelta(t, c.YPoints[name], statistic(y), tolerance)
			}
			require.NotEmpty(t, c.Independent)
			for name, want := range c.Independent {
				got, err := b.Difference(x, y, statistics[name])
				want.check(t, got, err)
			}
			require.Equal(t, len(c.X) == len(c.Y), len(c.Paired) > 0)
			for name, want := range c.Paired {
				got, err := b.PairedDifference(x, y, statistics[name])
				want.check(t, got, err)
			}

			profile, err := b.Profile(x, c.Tau)
			for i, tau := range c.Tau {
				c.Profile[i].check(t, profile[i], err)
				assert.InDelta(t, c.ProfileTaskMeans[i], stats.TasksAbove(tau)(x), tolerance)
			}
			got, err := b.Improvement(x, y)
			c.XOverY.check(t, got, err)
			got, err = b.Improvement(y, x)
			require.NoError(t, err)
			assert.InDelta(t, c.YOverX, got.Value, tolerance)
		})
	}
}

func TestTestsMatchReference(t *testing.T) {
	for _, c := range readExpected(t).Cases {
		t.Run(c.Name, func(t *testing.T) {
			x, y := transposed(c.X), transposed(c.Y)
			require.Equal(t, len(c.X) == len(c.Y), len(c.PairedPerTask) > 0)
			for task, want := range c.PairedPerTask {
				got, err := stats.PairedT(x[task], y[task], 0.95)
				require.NoError(t, err)
				assert.InDeltaSlice(t, []float64{want.MeanDiff, want.CI[0], want.CI[1]}, ends(got.Difference), tolerance)
				equalOrUndefined(t, want.T, got.T)
				equalOrUndefined(t, want.DF, got.DF)
				equalOrUndefined(t, want.P, got.P)

				signs, err := stats.Sign(x[task], y[task])
				require.NoError(t, err)
				assert.Equal(t, []int{want.Wins, want.Losses, want.Ties}, []int{signs.Wins, signs.Losses, signs.Ties})
				assert.InDelta(t, want.SignP, signs.P, tolerance)
				if want.SignFlipP != nil {
					p, err := stats.SignFlip(x[task], y[task])
					require.NoError(t, err)
					assert.InDelta(t, *want.SignFlipP, p, tolerance)
				}
			}
			require.Len(t, c.Welch, len(x))
			for task, want := range c.Welch {
				got, err := stats.Welch(x[task], y[task], 0.95)
				require.NoError(t, err)
				equalOrUndefined(t, want.T, got.T)
				equalOrUndefined(t, want.DF, got.DF)
				equalOrUndefined(t, want.P, got.P)
			}
		})
	}
}

func TestWilsonAndHolmMatchReference(t *testing.T) {
	e := readExpected(t)
	for _, want := range e.Wilson {
		got, err := stats.Wilson(want.Wins, want.N, want.Level)
		require.NoError(t, err)
		assert.InDeltaSlice(t, want.CI[:], ends(got)[1:], tolerance)
	}
	for _, want := range e.Holm {
		got, err := stats.Holm(want.P)
		require.NoError(t, err)
		assert.InDeltaSlice(t, want.Adjusted, got, tolerance)
		for i, reject := range want.Reject {
			assert.Equal(t, reject, got[i] <= 0.05)
		}
	}
}
