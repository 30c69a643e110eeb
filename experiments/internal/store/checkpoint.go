package store

import (
	"bytes"
	"encoding/gob"
	"encoding/json"
	"fmt"
	"io"
	"os"

	"github.com/pacrl/pacrl/learn"
)

// A checkpoint's file is a line of JSON with its format, the [Checkpoint] as a
// gob, and a line with the CRC-32 of both. Format 1 is all in the line of JSON,
// and has no checksum.
const checkpointFormat = 2

// Checkpoint is unfinished training. Fields may be added, and may hold any bytes.
type Checkpoint struct {
	Progress learn.Progress
	// Agent is the learner's file.
	Agent []byte
}

// SaveCheckpoint replaces the trial's checkpoint.
func (w *TrialWriter) SaveCheckpoint(c Checkpoint) error {
	return w.whileOpen(func() error {
		return w.folder.write(w.id.file(checkpointFile), func(file io.Writer) error {
			var sum checksum
			both := io.MultiWriter(file, &sum)
			if _, err := fmt.Fprintf(both, "{\"format\":%d}\n", checkpointFormat); err != nil {
				return err
			}
			if err := gob.NewEncoder(both).Encode(c); err != nil {
				return err
			}
			_, err := io.WriteString(file, sum.line())
			return err
		})
	})
}

// Checkpoint returns a trial's checkpoint, unless it has none or a damaged one.
func (f Folder) Checkpoint(id ID) (c Checkpoint, ok bool) {
	data, _ := os.ReadFile(f.Path(id.file(checkpointFile)))
	line, rest, _ := bytes.Cut(data, []byte("\n"))
	var first struct {
		Format   int             `json:"format"`
		Progress learn.Progress  `json:"progress"`
		Agent    json.RawMessage `json:"agent"`
	}
	if json.Unmarshal(line, &first) != nil {
		return c, false
	}
	if first.Format == 1 {
		return Checkpoint{Progress: first.Progress, Agent: first.Agent}, true
	}
	var sum checksum
	end := max(0, len(data)-len(sum.line()))
	_, _ = sum.Write(data[:end])
	ok = first.Format == checkpointFormat && string(data[end:]) == sum.line() && gob.NewDecoder(bytes.NewReader(rest)).Decode(&c) == nil
	return c, ok
}
