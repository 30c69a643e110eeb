package store

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pacrl/pacrl/learn"
)

func part(text string) func(io.Writer) error {
	return func(w io.Writer) error {
		_, err := io.WriteString(w, text)
		return err
	}
}

func TestACheckpointHoldsAnyBytesAndAnyChangeToItIsNoticed(t *testing.T) {
	folder, id := Folder{Dir: t.TempDir()}, ID{Key: "key"}
	w, err := folder.NewTrial(id)
	require.NoError(t, err)
	defer w.Discard()
	want := Checkpoint{learn.Progress{Episodes: 3, Curve: []learn.Point{{MeanScore: 12}}}, [][]byte{[]byte("\x00\n{\xff"), {}, []byte("[1]\n")}}
	require.NoError(t, w.SaveCheckpoint(want.Progress, part("\x00\n{\xff"), part(""), part("[1]\n")))
	got, ok := folder.Checkpoint(id)
	require.True(t, ok)
	assert.Equal(t, want, got)

	path := folder.Path(id.file(checkpointFile))
	whole, err := os.ReadFile(path)
	require.NoError(t, err)
	for i := range whole {
		flipped := []byte(string(whole))
		flipped[i] ^= 3 // which turns format 2 into 1
		for _, damaged := range []string{string(whole[:i]), string(whole[:i]) + "1" + string(whole[i:]), string(flipped)} {
			require.NoError(t, os.WriteFile(path, []byte(damaged), 0o666))
			_, ok := folder.Checkpoint(id)
			assert.False(t, ok, "%q", damaged)
		}
	}
}

func TestACheckpointTooLargeForMemoryIsNotRead(t *testing.T) {
	folder, id := Folder{Dir: t.TempDir()}, ID{Key: "key"}
	w, err := folder.NewTrial(id)
	require.NoError(t, err)
	defer w.Discard()
	require.NoError(t, w.SaveCheckpoint(learn.Progress{}, part("weights")))
	if err := os.Truncate(folder.Path(id.file(checkpointFile)), 1<<40); err != nil {
		t.Skip("needs sparse files:", err)
	}
	_, ok := folder.Checkpoint(id)
	assert.False(t, ok)
}

func TestAnAgentsErrorInSavingIsNotTheDisks(t *testing.T) {
	w, err := Folder{Dir: t.TempDir()}.NewTrial(ID{Key: "key"})
	require.NoError(t, err)
	defer w.Discard()
	assert.Equal(t, io.ErrShortBuffer, w.SaveAgent(func(io.Writer) error { return io.ErrShortBuffer }))
}

func TestAFailureWithoutAMessageIsStillAFailure(t *testing.T) {
	folder, id := Folder{Dir: t.TempDir()}, ID{Key: "key", Episodes: 5}
	w, err := folder.NewTrial(id)
	require.NoError(t, err)
	require.NoError(t, w.Commit(errors.New("")))
	end, ok := folder.Finished(id)
	assert.True(t, ok)
	assert.NotEmpty(t, end.Failure)
}

func TestWorkGoesOnWhereAFileSystemHasNoLocks(t *testing.T) {
	for errno, want := range map[syscall.Errno]bool{syscall.ENOLCK: true, 524: true, syscall.ENOSYS: true, syscall.EACCES: false} {
		assert.Equal(t, want, hasNoLocks(&fs.PathError{Err: errno}), errno)
	}
}
