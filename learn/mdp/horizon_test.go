package mdp_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pacrl/pacrl/learn/mdp"
	"github.com/pacrl/pacrl/pacman/rules"
)

func TestOptimumWithinLimitCountsOnlyTheStepsThatArePlayed(t *testing.T) {
	optimum := func(maze string, steps int) float64 {
		r := rules.Berkeley()
		r.MaxSteps = steps
		value, err := mdp.OptimumWithinLimit(t.Context(), newEnv(t, r, maze).Model())
		require.NoError(t, err)
		return value
	}
	const corridor = "%%%%%%%\n%P. ..%\n%%%%%%%\n"
	for steps, want := range map[int]float64{1: 10 - 1, 2: 10 - 2, 3: 20 - 3, 4: 530 - 4, 5000: 530 - 4, 0: 530 - 4} {
		assert.InDelta(t, want, optimum(corridor, steps), 1e-3, "%d steps", steps)
	}
	assert.InDelta(t, optimum("tiny", 0), optimum("tiny", 5000), 2e-3)
	assert.Less(t, optimum("tiny", 8), 500.0)
}
