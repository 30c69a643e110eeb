package pacbot

import (
	"bytes"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"github.com/pacrl/pacrl/internal/textfile"
	"github.com/pacrl/pacrl/pacman"
)

const (
	logFormat = 1
	logKind   = "pacbot log"
	// maxLogBytes is three times the longest game that the server's clock allows.
	maxLogBytes = 64 << 20
)

// ErrNotLog is the error of [ReadLog] for a file that does not begin as a log does.
var ErrNotLog = errors.New(`not a PacBot log: its first line lacks "kind": "` + logKind + `"`)

// Log is one game as the client saw it.
type Log struct {
	TicksPerMove int
	Entries      []Entry
	// CutShort means that the file ended in the middle of a line, as after a crash.
	CutShort bool
}

// Entry is a frame, and the commands that were sent between it and the next.
type Entry struct {
	Frame Frame
	Sent  string
}

// A log's first line is a logHeader, and each later one a logLine with one field.
type logHeader struct {
	Format       int    `json:"format"`
	Kind         string `json:"kind"`
	TicksPerMove int    `json:"ticks_per_move"`
}

type logLine struct {
	Frame string `json:"frame,omitempty"`
	Sent  string `json:"sent,omitempty"`
}

// ReadLog reads what [Play] wrote to [Options.Log], up to 64 MB.
func ReadLog(r io.Reader) (*Log, error) {
	data, err := io.ReadAll(io.LimitReader(textfile.NewReader(r), maxLogBytes+1))
	if err != nil {
		return nil, err
	}
	first, rest, _ := bytes.Cut(bytes.TrimSpace(data), []byte("\n"))
	var header logHeader
	err = json.Unmarshal(first, &header)
	switch {
	case header.Kind != logKind:
		return nil, ErrNotLog
	case header.Format != logFormat && (err == nil || header.Format != 0):
		return nil, fmt.Errorf("the log has format %d, and this version reads format %d", header.Format, logFormat)
	case err != nil:
		return nil, fmt.Errorf("line 1: %w", err)
	case len(data) > maxLogBytes:
		return nil, fmt.Errorf("the log is larger than the limit of %d MB", maxLogBytes>>20)
	}
	log, number := &Log{TicksPerMove: header.TicksPerMove}, 1
	for text := range bytes.Lines(rest) {
		if number++; len(bytes.TrimSpace(text)) == 0 {
			continue
		}
		if log.CutShort = !bytes.HasSuffix(text, []byte("\n")) && !json.Valid(text); log.CutShort {
			break
		}
		if err := log.addLine(text); err != nil {
			return nil, fmt.Errorf("line %d: %w", number, err)
		}
	}
	return log, nil
}

func (l *Log) addLine(text []byte) error {
	const maxSent = 1000
	var line logLine
	if err := json.Unmarshal(text, &line); err != nil {
		return err
	}
	if line.Frame != "" {
		message, err := hex.DecodeString(line.Frame)
		if err != nil {
			return err
		}
		frame, err := ParseFrame(message)
		if err != nil {
			return err
		}
		l.Entries = append(l.Entries, Entry{Frame: frame})
	} else if line.Sent == "" || len(l.Entries) == 0 {
		return errors.New(`a "frame" should be here`)
	}
	last := &l.Entries[len(l.Entries)-1]
	if last.Sent += line.Sent; len(last.Sent) > maxSent {
		return fmt.Errorf("more than %d commands answer one frame", maxSent)
	}
	return nil
}

// Worlds returns the game that was played, and the world at its start and at the end of each step.
// If a frame is not of that game, it returns the error with the worlds so far.
func (l *Log) Worlds() (*pacman.Env, []pacman.World, error) {
	t, err := NewTracker(l.TicksPerMove)
	if err != nil {
		return nil, nil, err
	}
	var ends []pacman.World // of byTick
	for i, entry := range l.Entries {
		var newGame bool
		if newGame, err = t.Update(entry.Frame); newGame && i > 0 {
			err = fmt.Errorf("a second game begins at frame %d", i+1)
		}
		if err != nil {
			break
		}
		switch n := len(ends); {
		case !t.onBoard:
		case n > 1 && ends[n-1].Steps() == t.world.Steps():
			ends[n-1] = t.world
		case n != 1 || t.world.Steps() > ends[0].Steps() || t.world.Over():
			ends = append(ends, t.world)
		}
	}
	for i := range ends {
		ends[i], _ = t.env.Model().Compose(ends[i].Snapshot()) // cannot fail: only Pac-Man's period differs
	}
	if len(ends) == 0 && err == nil {
		err = errors.New("the log has no frame that shows Pac-Man")
	}
	return t.env, ends, err
}

// logWriter writes each line at once, so that a crash loses at most the last. It keeps its
// first error and writes no more, because a full disk should not stop a robot. The zero value writes nothing.
type logWriter struct {
	file  io.WriteCloser
	size  int
	last  []byte
	fault error
}

func (w *logWriter) write(line any) {
	if w.file == nil || w.fault != nil {
		return
	}
	text, _ := json.Marshal(line) // cannot fail: it has only numbers and strings
	if w.size += len(text) + 1; w.size > maxLogBytes {
		w.fault = fmt.Errorf("it has reached the limit of %d MB", maxLogBytes>>20)
		return
	}
	_, w.fault = w.file.Write(append(text, '\n'))
}

// frame leaves out a frame that repeats the last, as in a pause.
func (w *logWriter) frame(message []byte) {
	if !bytes.Equal(message, w.last) {
		w.write(logLine{Frame: hex.EncodeToString(message)})
		w.last = message
	}
}

func (w *logWriter) close() error {
	err := w.fault
	if w.file != nil {
		err = errors.Join(err, w.file.Close())
	}
	if *w = (logWriter{}); err != nil {
		return fmt.Errorf("the log is not whole: %w", err)
	}
	return nil
}
