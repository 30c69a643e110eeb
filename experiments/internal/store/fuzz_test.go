package store

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"
)

// withChecksum stores a trial's file with a sound last line, so that fuzzing gets past the checksum.
func withChecksum(t *testing.T, id ID, extension string, data []byte) Folder {
	var sum checksum
	_, _ = sum.Write(data)
	folder := Folder{Dir: t.TempDir()}
	path := folder.Path(id.file(extension))
	require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o777))
	require.NoError(t, os.WriteFile(path, append(data[:len(data):len(data)], sum.line()...), 0o666))
	return folder
}

func FuzzCheckpoint(f *testing.F) {
	f.Add([]byte(`{"format":2,"progress":{"steps":3}}` + "\nabcde\n[2,3]\n"))
	f.Add([]byte(`{"format":1,"agent":{}}` + "\n"))
	f.Fuzz(func(t *testing.T, data []byte) {
		id := ID{Key: "key"}
		folder := withChecksum(t, id, checkpointFile, data)
		folder.CurveSoFar(id)
		if saved, ok := folder.Checkpoint(id); ok {
			require.NotEmpty(t, saved.Parts)
		}
	})
}

func FuzzReadTrial(f *testing.F) {
	f.Add([]byte("10 1 5 100 1\n-5 -2 3 60 0 0 7 1\n" + `{"format":2,"games":2,"partner":"AA=="}` + "\n"))
	f.Fuzz(func(t *testing.T, data []byte) {
		id, games := ID{Key: "key", Episodes: 2}, 0
		end, err := withChecksum(t, id, gamesFile, data).ReadTrial(id, func(*Game) error {
			games++
			return nil
		})
		if err == nil {
			require.Equal(t, games, end.Games)
		}
	})
}
