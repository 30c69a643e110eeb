package main

import (
	"crypto/sha256"
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// A change that moves this hash also keeps the shipped network from being trained again.
func TestAShortTrainingIsPinned(t *testing.T) {
	hash := sha256.New()
	require.NoError(t, train(t.Context(), hash, 16_384))
	assert.Equal(t, "aab2360ce3ad07a2", fmt.Sprintf("%.8x", hash.Sum(nil)))
}
