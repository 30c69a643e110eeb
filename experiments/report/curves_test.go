package report

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestRunsEvaluatedAtDifferentStepsMakeOneSmoothCurve(t *testing.T) {
	row := &Row{bySteps: true}
	for run, places := range [][]int{{0, 1010, 2020, 3000}, {0, 1090, 2005, 3000}, {0, 1001, 2070, 3000}} {
		for _, steps := range places {
			require.NoError(t, row.AddCurvePoint(CurvePoint{Run: run, TrainedSteps: steps, MeanScore: float64(steps)}))
		}
	}
	curve := row.curve(measures()[0])
	require.Len(t, curve, 4)
	for _, p := range curve {
		assert.InDelta(t, p.x, p.Value, 1e-6)
		assert.InDelta(t, p.Low, p.High, 1e-6, "the runs lie on one line")
	}
}

func TestAnAxisOfMillionsHasOneUnit(t *testing.T) {
	var labels []string
	for _, tick := range roundTicks(0, 2e6) {
		labels = append(labels, tick.Label)
	}
	assert.Equal(t, []string{"0", "0.5M", "1M", "1.5M", "2M"}, labels)
}
