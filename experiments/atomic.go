package experiments

import (
	"bufio"
	"cmp"
	"crypto/rand"
	"io"
	"os"
	"path/filepath"
)

// scratchFolder holds a results folder's files until they are whole.
const scratchFolder = ".scratch"

// draft is a file being written. It takes its name in one step, so no reader
// ever sees a part of it, whenever the writer is killed.
type draft struct {
	*bufio.Writer
	file *os.File
}

// newDraft starts a file for the results folder dir. Defer its discard.
func newDraft(dir string) (*draft, error) {
	scratch := filepath.Join(dir, scratchFolder)
	if err := os.MkdirAll(scratch, 0o777); err != nil {
		return nil, err
	}
	file, err := os.OpenFile(filepath.Join(scratch, rand.Text()), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return nil, err
	}
	return &draft{bufio.NewWriterSize(file, 32<<10), file}, nil
}

func (d *draft) publish(target string) error {
	if err := cmp.Or(d.Flush(), d.file.Close(), os.MkdirAll(filepath.Dir(target), 0o777)); err != nil {
		return err
	}
	return os.Rename(d.file.Name(), target)
}

// discard removes the draft, unless it was published.
func (d *draft) discard() {
	_ = d.file.Close()
	_ = os.Remove(d.file.Name())
}

// writeFile writes a file of the results folder dir, whole or not at all.
func writeFile(dir, target string, write func(io.Writer) error) error {
	d, err := newDraft(dir)
	if err != nil {
		return err
	}
	defer d.discard()
	if err := write(d); err != nil {
		return err
	}
	return d.publish(target)
}

func writeBytes(dir, target string, data []byte) error {
	return writeFile(dir, target, func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	})
}

func copyFile(dir, source, target string) error {
	file, err := os.Open(source)
	if err != nil {
		return err
	}
	defer file.Close()
	return writeFile(dir, target, func(w io.Writer) error {
		_, err := io.Copy(w, file)
		return err
	})
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}
