//go:build !race

package satplan

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/pacrl/pacrl/agents/route/internal/walk"
)

func pigeonholes(pigeons, holes int) *formula {
	f := &formula{variables: pigeons * holes}
	for p := range pigeons {
		var somewhere []int
		for h := 1; h <= holes; h++ {
			somewhere = append(somewhere, p*holes+h)
			for other := range p {
				f.add(-(p*holes + h), -(other*holes + h))
			}
		}
		f.add(somewhere...)
	}
	return f
}

func TestTheBudgetStopsAFormulaThatWouldTakeYears(t *testing.T) {
	meter := walk.NewMeter(t.Context(), 200)
	assert.Nil(t, satisfy(pigeonholes(26, 25), meter))
	assert.True(t, meter.Stopped())

	meter = walk.NewMeter(t.Context(), 10_000)
	assert.NotNil(t, satisfy(pigeonholes(5, 5), meter))
	assert.Nil(t, satisfy(pigeonholes(5, 4), meter))
	assert.False(t, meter.Stopped())
}
