package check_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/pacrl/pacrl/internal/check"
)

func TestEndsOfRanges(t *testing.T) {
	assert.NoError(t, check.Range("n", 1, 1, 1))
	assert.NoError(t, check.Above("x", 1, 0, 1))
	assert.NoError(t, check.AtLeast("n", 0, 0))
	assert.EqualError(t, check.Range("n", 0, 1, math.MaxInt32), "n is 0, but must be from 1 to 2147483647")
	assert.EqualError(t, check.Range("x", math.NaN(), 1e-14, 1e9), "x is NaN, but must be from 1e-14 to 1000000000")
	assert.EqualError(t, check.Above("x", 0, 0, 1), "x is 0, but must be above 0 and at most 1")
	assert.Error(t, check.Above("x", math.NaN(), 0, 1))
	assert.EqualError(t, check.AtLeast("n", -1, 0), "n is -1, but must be at least 0")
}
