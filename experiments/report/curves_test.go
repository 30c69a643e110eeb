package report

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAnUnfinishedRunCountsOnlyAsFarAsItHasCome(t *testing.T) {
	row := &Row{}
	for _, p := range []CurvePoint{{MeanScore: 10}, {TrainedEpisodes: 5, MeanScore: 100}, {Run: 1, MeanScore: 20}} {
		require.NoError(t, row.AddCurvePoint(p))
	}
	assert.Equal(t, 60.0, row.curve(measures()[0])[1].Value, "a run that stopped early keeps its value")
	require.NoError(t, row.MarkUnfinished(1))
	curve := row.curve(measures()[0])
	assert.Equal(t, []float64{15, 100}, []float64{curve[0].Value, curve[1].Value})
}
