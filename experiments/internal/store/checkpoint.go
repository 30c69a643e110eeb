package store

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"os"

	"github.com/pacrl/pacrl/learn"
)

// A checkpoint's file has a line of JSON with its format and progress, then the
// bytes of its parts, a line break, a line of JSON with their sizes, and a line
// with the CRC-32 of all that. Format 1 is the first line alone, with the
// learner's file inside it.
const checkpointFormat = 2

// maxCheckpoint is the size in bytes past which a checkpoint counts as damaged.
const maxCheckpoint = 8 << 30

// Checkpoint is unfinished training.
type Checkpoint struct {
	Progress learn.Progress
	// Parts may hold any bytes. The first is the learner's file.
	Parts [][]byte
}

type checkpointHeader struct {
	Format   int             `json:"format"`
	Progress learn.Progress  `json:"progress"`
	Agent    json.RawMessage `json:"agent,omitempty"`
}

// SaveCheckpoint replaces the trial's checkpoint. Each part streams to disk, so it may be large.
func (w *TrialWriter) SaveCheckpoint(progress learn.Progress, parts ...func(io.Writer) error) error {
	return w.stream(checkpointFile, func(file io.Writer) error {
		var sum checksum
		out := &countingWriter{Writer: io.MultiWriter(file, &sum)}
		if err := json.NewEncoder(out).Encode(checkpointHeader{Format: checkpointFormat, Progress: progress}); err != nil {
			return err
		}
		sizes := make([]int, len(parts))
		for i, write := range parts {
			out.count = 0
			if err := write(out); err != nil {
				return err
			}
			sizes[i] = out.count
		}
		list, _ := json.Marshal(sizes) // whole numbers cannot fail
		_, _ = fmt.Fprintf(out, "\n%s\n", list)
		_, err := io.WriteString(file, sum.line()) // the file's buffer repeats an earlier error
		return err
	})
}

type countingWriter struct {
	io.Writer
	count int
}

func (c *countingWriter) Write(data []byte) (int, error) {
	c.count += len(data)
	return c.Writer.Write(data)
}

// CurveSoFar returns the curve in a trial's checkpoint, if it has one. It reads
// neither the parts, which may be large, nor their checksum.
func (f Folder) CurveSoFar(id ID) []learn.Point {
	file, err := os.Open(f.Path(id.file(checkpointFile)))
	if err != nil {
		return nil
	}
	defer file.Close()
	var header checkpointHeader
	if json.NewDecoder(file).Decode(&header) != nil {
		return nil
	}
	return header.Progress.Curve
}

// Checkpoint returns a trial's checkpoint, unless it has none or a damaged one.
func (f Folder) Checkpoint(id ID) (Checkpoint, bool) {
	path := f.Path(id.file(checkpointFile))
	if info, err := os.Stat(path); err != nil || info.Size() > maxCheckpoint {
		return Checkpoint{}, false
	}
	data, _ := os.ReadFile(path)
	line, _, _ := bytes.Cut(data, []byte("\n"))
	var header checkpointHeader
	if json.Unmarshal(line, &header) != nil {
		return Checkpoint{}, false
	}
	if header.Format == 1 {
		return Checkpoint{header.Progress, [][]byte{header.Agent}}, header.Agent != nil
	}
	var sum checksum
	end := len(data) - len(sum.line())
	if header.Format != checkpointFormat || end <= len(line)+1 {
		return Checkpoint{}, false
	}
	_, _ = sum.Write(data[:end])
	body := data[len(line)+1 : end-1]
	var sizes []int
	if string(data[end:]) != sum.line() || json.Unmarshal(body[bytes.LastIndexByte(body, '\n')+1:], &sizes) != nil {
		return Checkpoint{}, false
	}
	c := Checkpoint{Progress: header.Progress}
	for _, size := range sizes {
		if size < 0 || size > len(body) {
			return Checkpoint{}, false
		}
		c.Parts, body = append(c.Parts, body[:size:size]), body[size:]
	}
	return c, len(c.Parts) > 0
}
