package store

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"sync"

	"github.com/pacrl/pacrl/internal/atomicfile"
)

// TrialWriter streams a trial to disk. It has a lock because a hung agent may
// wake up after its trial was closed.
type TrialWriter struct {
	folder Folder
	id     ID

	mutex  sync.Mutex
	file   *atomicfile.File
	sum    checksum
	footer Footer
	closed bool
}

// NewTrial starts a trial, which is stored only by [TrialWriter.Commit]. Defer its Discard.
func (f Folder) NewTrial(id ID) (*TrialWriter, error) {
	file, err := f.Create(id.file(gamesFile))
	if err != nil {
		return nil, err
	}
	return &TrialWriter{folder: f, id: id, file: file}, nil
}

// whileOpen does work under the lock, unless the trial was closed.
func (w *TrialWriter) whileOpen(work func() error) error {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	if w.closed {
		return os.ErrClosed
	}
	return diskError(work())
}

// Update changes the footer.
func (w *TrialWriter) Update(change func(*Footer)) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	change(&w.footer)
}

// Add appends a game.
func (w *TrialWriter) Add(game *Game) error {
	return w.whileOpen(func() error {
		line := game.appendLine(w.file.AvailableBuffer())
		w.footer.Games++
		_, _ = w.sum.Write(line)
		_, err := w.file.Write(line)
		return err
	})
}

// SaveAgent stores the file of the trained agent, whatever its encoding.
func (w *TrialWriter) SaveAgent(write func(io.Writer) error) error {
	hash := sha256.New()
	if err := w.stream(agentFile, func(file io.Writer) error { return write(io.MultiWriter(file, hash)) }); err != nil {
		return err
	}
	w.Update(func(f *Footer) { f.Agent = fmt.Sprintf("%x", hash.Sum(nil)) })
	return nil
}

// stream writes another file of the trial. write may run an agent's code, so it
// runs outside the lock, and its own errors are not the disk's.
func (w *TrialWriter) stream(extension string, write func(io.Writer) error) error {
	file, err := w.folder.Create(w.id.file(extension))
	if err != nil {
		return err
	}
	defer file.Discard()
	if err := write(file); err != nil {
		return cmp.Or(diskError(file.Flush()), err)
	}
	return w.whileOpen(file.Commit)
}

// Commit stores the trial, as failed if failure is not nil. A trial that did not fail needs its checkpoint no more.
func (w *TrialWriter) Commit(failure error) error {
	return w.whileOpen(func() error {
		w.closed, w.footer.Format = true, trialFormat
		if failure != nil {
			w.footer.Failure = Reason(failure)
		}
		if err := json.NewEncoder(io.MultiWriter(w.file, &w.sum)).Encode(w.footer); err != nil {
			return err
		}
		if _, err := w.file.WriteString(w.sum.line()); err != nil {
			return err
		}
		if err := w.file.Commit(); err != nil {
			return err
		}
		if name := w.id.file(checkpointFile); failure == nil && w.folder.Has(name) {
			_ = w.folder.Disk.Remove(w.folder.Path(name)) // one that stays does no harm
		}
		return nil
	})
}

// Discard drops the trial, unless it was committed.
func (w *TrialWriter) Discard() {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	w.closed = true
	w.file.Discard()
}

// Reason returns an agent's fault as a footer holds it, with room for the end of a traceback.
func Reason(fault error) string {
	return cmp.Or(fmt.Sprintf("%.8000s", fault), "an error without a message")
}
