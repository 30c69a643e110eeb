package cli

import (
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAnOutputIsReplacedWholeOrNotAtAll(t *testing.T) {
	dir := t.TempDir()
	page, link := filepath.Join(dir, "page.html"), filepath.Join(dir, "link.html")
	require.NoError(t, os.WriteFile(page, []byte("old"), 0o600))
	require.NoError(t, os.Symlink(page, link))

	const limit = 1 << 20 // the test's own log is a file too
	var usual syscall.Rlimit
	require.NoError(t, syscall.Getrlimit(syscall.RLIMIT_FSIZE, &usual))
	require.NoError(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: limit, Max: usual.Max}))
	err := replaceFile(link, make([]byte, 2*limit))
	require.NoError(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &usual))
	assert.ErrorContains(t, err, "page.html: file too large")
	text, _ := os.ReadFile(page)
	assert.Equal(t, "old", string(text))

	require.NoError(t, replaceFile(link, []byte("new")))
	text, _ = os.ReadFile(page)
	assert.Equal(t, "new", string(text))
	info, err := os.Stat(page)
	require.NoError(t, err)
	assert.EqualValues(t, 0o600, info.Mode().Perm())
	entries, _ := os.ReadDir(dir)
	assert.Len(t, entries, 2)
}
