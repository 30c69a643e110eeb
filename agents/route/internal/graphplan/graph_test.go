package graphplan

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/pacrl/pacrl/agents/route/internal/walk"
)

// Russell and Norvig's example: to have a cake and eat it too, bake another.
func TestHavingCakeAndEatingItAreMutexForOneLevel(t *testing.T) {
	const have, lack, eaten = 0, 1, 2
	const eat, bake = 0, 1
	cake := problem{
		facts: 3, initial: []fact{have}, goals: []fact{have, eaten},
		actions: []action{
			eat:  {preconditions: []fact{have}, adds: []fact{lack, eaten}, deletes: []fact{have}},
			bake: {preconditions: []fact{lack}, adds: []fact{have}, deletes: []fact{lack}},
		},
	}
	g := newGraph(cake)
	for range 4 {
		g.grow()
	}
	assert.EqualValues(t, 1, g.nonMutexFrom[eaten][eaten])
	assert.EqualValues(t, 2, g.nonMutexFrom[have][eaten])
	assert.EqualValues(t, never, g.nonMutexFrom[have][lack])

	steps, _ := plan(cake, walk.NewMeter(t.Context(), 100))
	assert.Equal(t, [][]int{{eat}, {bake}}, steps)
}

func TestIndependentActionsShareAStep(t *testing.T) {
	steps, levels := plan(problem{
		facts: 3, initial: []fact{0}, goals: []fact{1, 2},
		actions: []action{{preconditions: []fact{0}, adds: []fact{1}}, {preconditions: []fact{0}, adds: []fact{2}}},
	}, walk.NewMeter(t.Context(), 100))
	assert.Equal(t, [][]int{{0, 1}}, steps)
	assert.Equal(t, 1, levels)
}
