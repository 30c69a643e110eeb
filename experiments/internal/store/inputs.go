package store

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

const (
	maxInputFiles = 10_000
	maxInputBytes = 4 << 30
	// listSuffix names the list that lies beside a folder's copy. Files that a
	// program later writes into the copy are not on it, and so are no change.
	listSuffix = ".pacrl-files"
)

// IsDir reports whether a path is a folder.
func IsDir(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// InputFiles lists the files of a folder that a config names, in order and with forward slashes.
func InputFiles(dir string) (names []string, err error) {
	if list, err := ReadLimited(dir+listSuffix, maxManifestBytes); err == nil {
		if json.Unmarshal(list, &names) != nil || slices.ContainsFunc(names, func(name string) bool { return !filepath.IsLocal(name) }) {
			return nil, fmt.Errorf("%s is damaged", dir+listSuffix)
		}
		return names, nil
	}
	var size int64
	err = fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || name == "." {
			return err
		}
		path := filepath.Join(dir, name)
		switch {
		case isLeftOut(path) && entry.IsDir():
			return fs.SkipDir
		case isLeftOut(path), entry.IsDir():
			return nil
		}
		info, err := os.Stat(path)
		if err != nil {
			return err
		}
		if names, size = append(names, name), size+info.Size(); len(names) > maxInputFiles || size > maxInputBytes {
			return fmt.Errorf("%s holds more than the limit of %d files and %d GB", dir, maxInputFiles, maxInputBytes>>30)
		}
		return nil
	})
	if err == nil && len(names) == 0 {
		err = fmt.Errorf("%s holds no files", dir)
	}
	return names, err
}

// isLeftOut is true for what is hidden, Python's caches and environments, and results folders.
func isLeftOut(path string) bool {
	name, f := filepath.Base(path), Folder{Dir: path}
	return strings.HasPrefix(name, ".") || name == "__pycache__" || f.Has("pyvenv.cfg") ||
		f.Has(setupLockFile) || f.Has(ManifestFile) && f.Has(trialsFolder)
}

// HashInput is [HashFile] for a file, and for a folder hashes the names and contents of its [InputFiles].
func HashInput(path string) (string, error) {
	if !IsDir(path) {
		return HashFile(path)
	}
	names, err := InputFiles(path)
	if err != nil {
		return "", err
	}
	hash := sha256.New()
	for _, name := range names {
		content, err := HashFile(filepath.Join(path, name))
		if err != nil {
			return "", err
		}
		fmt.Fprintf(hash, "%s %s\x00", content, name)
	}
	return fmt.Sprintf("%x", hash.Sum(nil)), nil
}

// CopyInput is [Folder.Copy] for a file, and for a folder copies its [InputFiles].
func (f Folder) CopyInput(source, name string) error {
	if !IsDir(source) {
		return f.Copy(source, name)
	}
	files, err := InputFiles(source)
	if err != nil {
		return err
	}
	for _, file := range files {
		from, to := filepath.Join(source, file), filepath.Join(name, file)
		if err := f.Copy(from, to); err != nil {
			return err
		}
		if err := keepExecutable(from, f.Path(to)); err != nil {
			return err
		}
	}
	list, err := json.Marshal(files)
	if err != nil {
		return err
	}
	return f.WriteBytes(name+listSuffix, list)
}

// keepExecutable lets whoever may read the copy of a program run it.
func keepExecutable(source, target string) error {
	info, err := os.Stat(source)
	if err != nil || info.Mode()&0o100 == 0 {
		return err
	}
	if info, err = os.Stat(target); err != nil {
		return err
	}
	return os.Chmod(target, info.Mode()|info.Mode()&0o444>>2)
}
