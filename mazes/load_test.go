package mazes_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pacrl/pacrl/mazes"
)

func counts(m *mazes.Maze) []int {
	return []int{m.Width(), m.Height(), len(m.Pellets()), len(m.PowerPellets()), len(m.GhostStarts())}
}

func TestBuiltins(t *testing.T) {
	want := map[string][]int{
		"arcade":  {28, 31, 240, 4, 4},
		"classic": {28, 31, 240, 4, 4},
		"drools":  {11, 12, 40, 6, 1},
		"medium":  {21, 15, 126, 4, 4},
		"pacbot2": {28, 31, 240, 4, 4},
		"small":   {13, 9, 49, 2, 2},
		"tiny":    {7, 5, 4, 0, 1},
	}
	require.Len(t, mazes.Names(), len(want))
	for _, name := range mazes.Names() {
		m, err := mazes.Builtin(name)
		require.NoError(t, err)
		assert.Equal(t, name, m.Name())
		assert.Equal(t, want[name], counts(m), name)
		requireRoundTrip(t, m)
		if name != "pacbot2" { // the server's house is off centre
			requireArcadeStyle(t, m)
		}
	}
	_, err := mazes.Builtin("huge")
	assert.ErrorContains(t, err, `no built-in maze is named "huge": use arcade, classic,`)
}

func TestLoad(t *testing.T) {
	t.Chdir(t.TempDir())
	for name, text := range map[string]string{"mine.v2.lay": "%P.%", "tiny": "%P..%", "odd.txt": "%P.X%"} {
		require.NoError(t, os.WriteFile(name, []byte(text), 0o600))
	}
	assert.Equal(t, "mine.v2", load(t, "mine.v2.lay").Name())
	assert.Equal(t, 7, load(t, "tiny").Width())
	assert.Equal(t, 5, load(t, "./tiny").Width())

	_, err := mazes.Load("odd.txt")
	require.ErrorContains(t, err, "odd.txt: unknown symbol 'X' at line 1, column 4")

	legend := mazes.Legend{"X%": "pellet"}
	m, err := legend.Load("odd.txt")
	require.NoError(t, err)
	assert.Len(t, m.Pellets(), 4)
	m, err = legend.Load("small")
	require.NoError(t, err)
	assert.Equal(t, load(t, "small"), m)
}

func TestLoadRefusals(t *testing.T) {
	_, err := mazes.Load("big")
	require.ErrorIs(t, err, fs.ErrNotExist)
	require.ErrorContains(t, err, "classic")

	folder := t.TempDir()
	_, err = mazes.Load(folder)
	require.ErrorContains(t, err, folder)

	huge := filepath.Join(folder, "huge.lay")
	require.NoError(t, os.WriteFile(huge, nil, 0o600))
	require.NoError(t, os.Truncate(huge, 64<<20))
	_, err = mazes.Load(huge)
	require.ErrorContains(t, err, "too large")
}
