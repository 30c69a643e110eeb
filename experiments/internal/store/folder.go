// Package store is the results folder on disk: its manifest, its copies of
// input files, its locks, and the trials under their keys. It plays nothing,
// and does not know what a config means or how a report is made.
package store

import (
	"crypto/sha256"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/pacrl/pacrl/internal/atomicfile"
)

// What a results folder holds besides the outputs that package publish writes.
const (
	ManifestFile  = "manifest.json"
	ConfigFile    = "config.yaml"
	InputsFolder  = "files"
	trialsFolder  = "trials"
	earlierFolder = "earlier"
)

// Folder is a results folder. Its methods take names relative to it, and replace each file in one step.
type Folder struct {
	Dir  string
	Disk atomicfile.Disk
}

// DiskError is a fault of the disk. It ends the experiment, whereas a fault of
// an agent fails only its trial.
type DiskError struct{ error }

func (e DiskError) Unwrap() error { return e.error }

func diskError(err error) error {
	if err == nil {
		return nil
	}
	return DiskError{err}
}

// Path returns where a name of the folder is.
func (f Folder) Path(names ...string) string {
	return filepath.Join(append([]string{f.Dir}, names...)...)
}

// Has reports whether the folder has something of that name.
func (f Folder) Has(name string) bool {
	_, err := os.Lstat(f.Path(name))
	return err == nil
}

// Create starts a file, and makes its folder if need be. Defer its Discard.
func (f Folder) Create(name string) (*atomicfile.File, error) {
	if err := f.Disk.MkdirAll(filepath.Dir(f.Path(name))); err != nil {
		return nil, DiskError{err}
	}
	file, err := f.Disk.Create(f.Path(name))
	return file, diskError(err)
}

// write does not wait for the disk: a checksum guards each stored trial, and all outputs can be made again.
func (f Folder) write(name string, content func(io.Writer) error) error {
	file, err := f.Create(name)
	if err != nil {
		return err
	}
	defer file.Discard()
	if err := content(file); err != nil {
		return DiskError{err}
	}
	return diskError(file.Commit())
}

// WriteBytes writes a file.
func (f Folder) WriteBytes(name string, content []byte) error {
	return f.write(name, func(w io.Writer) error {
		_, err := w.Write(content)
		return err
	})
}

// Copy writes a copy of the file at the path source.
func (f Folder) Copy(source, name string) error {
	file, err := os.Open(source)
	if err != nil {
		return err
	}
	defer file.Close()
	return f.write(name, func(w io.Writer) error {
		_, err := io.Copy(w, file)
		return err
	})
}

// RemoveTemporaries removes the unfinished files that killed processes left in
// the folder, and in its subfolders of these names. The caller holds the work lock alone.
func (f Folder) RemoveTemporaries(subfolders []string) {
	entries, _ := os.ReadDir(f.Dir)
	for _, entry := range entries {
		if atomicfile.IsTemporary(entry.Name()) {
			_ = f.Disk.Remove(f.Path(entry.Name())) // one that stays does no harm
		}
	}
	for _, name := range append([]string{InputsFolder, trialsFolder, EventsFolder}, subfolders...) {
		f.removeTemporariesIn(name)
	}
}

func (f Folder) removeTemporariesIn(name string) {
	_ = filepath.WalkDir(f.Path(name), func(path string, entry fs.DirEntry, err error) error {
		if err == nil && atomicfile.IsTemporary(entry.Name()) {
			_ = f.Disk.Remove(path)
		}
		return nil
	})
}

// HashFile returns the SHA-256 of an ordinary file, in hexadecimal.
func HashFile(path string) (string, error) {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return "", fmt.Errorf("%s is not an ordinary file", path)
	}
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	hash := sha256.New()
	_, err = io.Copy(hash, file)
	return fmt.Sprintf("%x", hash.Sum(nil)), err
}

// ReadLimited reads a file, and refuses one of more than limit bytes.
func ReadLimited(path string, limit int) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, int64(limit)+1))
	if len(data) > limit {
		return nil, fmt.Errorf("%s is larger than the limit of %d MB", path, limit>>20)
	}
	return data, err
}
