package ip

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pacrl/pacrl/agents/route/internal/walk"
)

// Six points are to be paired. Values of 1/2 round two cheap triangles cost 6,
// but an integer matching must cross between them.
func TestBranchingClosesTheGapOfAFractionalRelaxation(t *testing.T) {
	pairs := []edge{{0, 1}, {1, 2}, {0, 2}, {3, 4}, {4, 5}, {3, 5}, {0, 3}, {1, 4}}
	rows := make([]row, 6)
	for i, l := range pairs {
		for _, point := range []int{l.a, l.b} {
			rows[point] = row{plus: append(rows[point].plus, i), total: 1}
		}
	}
	p := program{
		costs: []int{2, 2, 2, 2, 2, 2, 9, 7}, upperBound: 100,
		cuts: func([]int) []row { return nil }, meter: walk.NewMeter(t.Context(), 100),
	}
	x, bound, err := p.relax(rows, nil)
	require.NoError(t, err)
	assert.Equal(t, 6, bound)
	assert.Equal(t, one/2, x[0])

	assert.Equal(t, 11, p.branch(rows, nil, 0))
	assert.Equal(t, []int{0, 0, one, 0, 0, one, 0, one}, p.incumbent)
}

func TestALoopOfTargetsIsCutOff(t *testing.T) {
	const finish = 5
	edges := []edge{{0, 1}, {1, finish}, {2, 3}, {3, 4}, {2, 4}, {1, 2}}
	cuts := subtourCuts(edges, []int{one, one, one, one, one, 0}, finish)
	assert.Contains(t, cuts, row{plus: []int{2, 3, 4}, atMost: true, total: 2})
}
