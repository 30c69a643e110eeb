package experiments

import (
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestEveryFileFollowsTheFoldersGroupAndTheUmask(t *testing.T) {
	defer syscall.Umask(syscall.Umask(0o002))
	l := newLab(t)
	require.NoError(t, os.Mkdir(l.path("out"), 0o777))
	group := os.Getgid() + 1
	if os.Chown(l.path("out"), -1, group) != nil { // only root may give it any group
		group = os.Getgid()
	}
	require.NoError(t, os.Chmod(l.path("out"), 0o775|fs.ModeSetgid))
	for _, seed := range []string{"1", "2"} {
		_, err := l.load("{mazes: [tiny], runs: 1, episodes: 1, agents: [random], seed: "+seed+"}").Run(t.Context(), l.path("out"), RunOptions{NoReport: seed == "2"})
		require.NoError(t, err)
	}
	require.NotEmpty(t, l.glob("out/earlier/1/plots/*"))
	require.NoError(t, filepath.Walk(l.path("out"), func(path string, info fs.FileInfo, err error) error {
		require.NoError(t, err)
		assert.EqualValues(t, 0o664, info.Mode().Perm()&^0o111, path)
		assert.EqualValues(t, group, info.Sys().(*syscall.Stat_t).Gid, path)
		return nil
	}))
}
