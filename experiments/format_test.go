package experiments

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// The folder was stored by the first release, with every agent that runs no
// command. Never make it anew: users have such folders too. A new option that
// moves a trial's key needs a migration.
func TestAResultsFolderOfFormat1Opens(t *testing.T) {
	const stored = "testdata/format1"
	dir := t.TempDir()
	require.NoError(t, os.CopyFS(dir, os.DirFS(stored)))
	tables := []string{"episodes.csv", "curves.csv", "sweep.csv"}
	for _, name := range tables {
		require.NoError(t, os.Remove(filepath.Join(dir, name)))
	}

	folder, err := NewCatalogue().Open(dir)
	require.NoError(t, err)
	_, err = folder.Report(t.Context(), RunOptions{NoReport: true})
	require.NoError(t, err)
	for _, name := range tables {
		want, err := os.ReadFile(filepath.Join(stored, name))
		require.NoError(t, err)
		got, err := os.ReadFile(filepath.Join(dir, name))
		require.NoError(t, err)
		assert.Equal(t, string(want), string(got), name)
	}
	games, err := folder.Verify(t.Context(), RunOptions{})
	require.NoError(t, err)
	assert.Equal(t, 54, games)

	for _, name := range []string{"config.yaml", "best.yaml"} {
		_, err = NewCatalogue().Load(filepath.Join(dir, name))
		assert.NoError(t, err)
	}
}
