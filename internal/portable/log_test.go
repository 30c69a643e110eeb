package portable

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pacrl/pacrl/internal/dice"
)

func TestLogAgreesWithMath(t *testing.T) {
	random := dice.New(1)
	for n := 2; n < 20_000; n++ {
		anySize := math.Ldexp(1+random.Float64(), random.IntN(2000)-1000)
		for _, x := range []float64{float64(n), 0.5 + random.Float64(), anySize} {
			require.InEpsilon(t, math.Log(x), Log(x), 1e-15, "x = %v", x)
		}
	}
}

func TestLogSpecialCases(t *testing.T) {
	assert.Zero(t, Log(1))
	assert.Equal(t, math.Inf(-1), Log(0))
	assert.Equal(t, math.Inf(1), Log(math.Inf(1)))
	assert.True(t, math.IsNaN(Log(-1)))
	assert.True(t, math.IsNaN(Log(math.NaN())))
	assert.InEpsilon(t, -1074*math.Ln2, Log(math.SmallestNonzeroFloat64), 1e-15)
}

func TestLogHasPinnedBits(t *testing.T) {
	var hash uint64
	for n := 1; n <= 100_000; n++ {
		hash = dice.Stream(hash).At(math.Float64bits(Log(float64(n))))
	}
	assert.Equal(t, uint64(0x9085df9c82d40e02), hash)
}
