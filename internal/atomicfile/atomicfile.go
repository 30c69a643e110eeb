// Package atomicfile replaces files in one step, so that no reader sees a part
// of one, whenever the writer fails or is killed.
//
// A file is written under a temporary name in its own folder and then renamed.
// It therefore gets that folder's group and the umask's permissions.
package atomicfile

import (
	"bufio"
	"cmp"
	"crypto/rand"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
)

// Disk makes changes to the file system. The zero value is ready to use.
type Disk struct {
	// Fault, if set, is called before each change, and an error takes that
	// change's place. Tests use it to break a run at any point.
	Fault func(operation, path string) error
}

func (d Disk) do(operation, path string, change func() error) error {
	if d.Fault != nil {
		if err := d.Fault(operation, path); err != nil {
			return err
		}
	}
	return change()
}

// MkdirAll makes a folder and its parents.
func (d Disk) MkdirAll(path string) error {
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return nil
	}
	return d.do("mkdir", path, func() error { return os.MkdirAll(path, 0o777) })
}

// Rename moves a file or a folder.
func (d Disk) Rename(source, target string) error {
	return d.do("rename", target, func() error { return os.Rename(source, target) })
}

// Link gives a file a second name.
func (d Disk) Link(source, target string) error {
	return d.do("link", target, func() error { return os.Link(source, target) })
}

// Remove removes a file or an empty folder.
func (d Disk) Remove(path string) error {
	return d.do("remove", path, func() error { return os.Remove(path) })
}

// Write replaces a file with what write gives, and waits until that is on the disk.
func (d Disk) Write(path string, write func(io.Writer) error) error {
	file, err := d.Create(path)
	if err != nil {
		return err
	}
	defer file.Discard()
	if err := write(file); err != nil {
		return err
	}
	if err := file.Sync(); err != nil {
		return err
	}
	return file.Commit()
}

// WriteBytes is [Disk.Write] for content that is in memory.
func (d Disk) WriteBytes(path string, content []byte) error {
	return d.Write(path, func(w io.Writer) error {
		_, err := w.Write(content)
		return err
	})
}

// File is a temporary file that takes its real name on [File.Commit].
type File struct {
	*bufio.Writer
	disk      Disk
	temp      *os.File
	target    string
	committed bool
}

var temporaryName = regexp.MustCompile(`^\.pacrl-[A-Z2-7]{26,}\.tmp$`)

// IsTemporary reports whether a file's name is one that [Disk.Create] gives. A killed writer leaves such a file.
func IsTemporary(name string) bool { return temporaryName.MatchString(name) }

// Create starts a file that will replace path. Defer its Discard.
func (d Disk) Create(path string) (*File, error) {
	f := &File{disk: d, target: path}
	name := filepath.Join(filepath.Dir(path), ".pacrl-"+rand.Text()+".tmp")
	if err := f.do("create", func() (err error) {
		f.temp, err = os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
		return err
	}); err != nil {
		return nil, err
	}
	f.Writer = bufio.NewWriterSize(unbuffered{f}, 32<<10)
	return f, nil
}

// do makes a change to the temporary file. An error names the real one.
func (f *File) do(operation string, change func() error) error {
	err := f.disk.do(operation, f.target, change)
	if fault, ok := errors.AsType[*fs.PathError](err); ok {
		fault.Path = f.target
	}
	return err
}

type unbuffered struct{ file *File }

func (u unbuffered) Write(data []byte) (n int, err error) {
	err = u.file.do("write", func() (err error) {
		n, err = u.file.temp.Write(data)
		return err
	})
	return n, err
}

// TempPath returns where the file is until it is committed.
func (f *File) TempPath() string { return f.temp.Name() }

// Sync waits until the content is on the disk. Without it, a power cut may leave a committed file damaged.
func (f *File) Sync() error { return cmp.Or(f.Flush(), f.do("sync", f.temp.Sync)) }

// Commit gives the file its real name.
func (f *File) Commit() error {
	if err := cmp.Or(f.Flush(), f.do("close", f.temp.Close)); err != nil {
		return err
	}
	err := f.disk.Rename(f.temp.Name(), f.target)
	f.committed = err == nil
	return err
}

// Discard removes the file, unless it was committed.
func (f *File) Discard() {
	if !f.committed {
		_ = f.temp.Close()
		_ = f.disk.Remove(f.temp.Name())
	}
}
