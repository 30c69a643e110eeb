package trial

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/pacrl/pacrl/experiments/internal/config"
)

func TestTheMetricPicksTheWinner(t *testing.T) {
	scorer, survivor := TuningResult{Score: 900, Wins: 1}, TuningResult{Score: 500, Wins: 2}
	assert.True(t, scorer.beats(survivor, config.ByScore))
	assert.True(t, survivor.beats(scorer, config.ByWinRate))
	assert.False(t, scorer.beats(scorer, config.ByScore), "the first of equals wins")
}
