package experiments

import (
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestTheManualsConfigsLoad(t *testing.T) {
	paths, err := filepath.Glob("../docs/*/*.yaml")
	require.NoError(t, err)
	require.NotEmpty(t, paths)
	for _, path := range paths {
		_, err := NewCatalogue().Load(path)
		assert.NoError(t, err)
	}
}
