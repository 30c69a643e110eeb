package store

import (
	"bytes"
	"cmp"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/pacrl/pacrl/internal/atomicfile"
)

const (
	// pendingArchive is where an archive is put together. It takes its number in one step.
	pendingArchive = earlierFolder + "/.unfinished"
	// editedConfigFile is an archive's name for a config.yaml that the user had changed.
	editedConfigFile = "config.edited.yaml"
)

// Archive says what goes into a folder earlier/N. That is a results folder
// too: it gets the manifest, the config and the input files as well.
type Archive struct {
	// Outputs names the files and folders that move.
	Outputs []string
	// Keys names the trials, which the archive and the folder then share.
	Keys []string
	// Keep has the paths of files that must also stay where they are, since a config reads them.
	Keep []string
	// Always asks for an archive even if no output would move.
	Always bool
}

// HasPendingArchive reports whether [Folder.Archive] was interrupted. Call it
// again before the manifest or an output changes.
func (f Folder) HasPendingArchive() bool { return f.Has(pendingArchive) }

// Archive makes the next folder earlier/N and returns its path, or "" if there
// was no need. The caller holds the work lock alone.
func (f Folder) Archive(a Archive) (string, error) {
	outputs, err := f.filesIn(a.Outputs)
	if err != nil {
		return "", err
	}
	moving := slices.DeleteFunc(slices.Clone(outputs), func(name string) bool { return f.isOneOf(name, a.Keep) })
	if len(moving) == 0 && !a.Always && !f.HasPendingArchive() {
		return "", nil
	}
	if err := f.archiveSources(a.Keys); err != nil {
		return "", err
	}
	for _, name := range outputs {
		archive := f.move
		if f.isOneOf(name, a.Keep) {
			archive = f.link
		}
		if err := archive(name, filepath.Join(pendingArchive, name)); err != nil {
			return "", err
		}
	}
	for _, name := range a.Outputs {
		f.removeEmptyFolders(name)
	}
	f.removeTemporariesIn(pendingArchive)
	for n := 1; ; n++ {
		if name := filepath.Join(earlierFolder, strconv.Itoa(n)); !f.Has(name) {
			return f.Path(name), f.Disk.Rename(f.Path(pendingArchive), f.Path(name))
		}
	}
}

func (f Folder) removeEmptyFolders(name string) {
	if info, err := os.Lstat(f.Path(name)); err != nil || !info.IsDir() {
		return
	}
	entries, _ := os.ReadDir(f.Path(name))
	for _, entry := range entries {
		f.removeEmptyFolders(filepath.Join(name, entry.Name()))
	}
	_ = f.Disk.Remove(f.Path(name)) // only if it is empty
}

// archiveSources gives the pending archive all that its outputs were made from.
func (f Folder) archiveSources(keys []string) error {
	m, damaged := f.ReadManifest()
	sources := []string{ManifestFile, ConfigFile}
	if damaged == nil && f.ConfigDiffers(m) {
		sources = sources[:1]
		if err := cmp.Or(
			f.link(ConfigFile, filepath.Join(pendingArchive, editedConfigFile)),
			f.WriteBytes(filepath.Join(pendingArchive, ConfigFile), m.Config), // JSON is YAML
		); err != nil {
			return err
		}
	}
	inputs, _ := os.ReadDir(f.Path(InputsFolder))
	for _, entry := range inputs {
		if name := InputsFolder + "/" + entry.Name(); damaged != nil || bytes.Contains(m.Config, []byte(name+"/")) {
			sources = append(sources, name)
		}
	}
	for _, key := range keys {
		sources = append(sources, filepath.Join(trialsFolder, key))
	}
	files, err := f.filesIn(sources)
	if err != nil {
		return err
	}
	for _, name := range files {
		if err := f.link(name, filepath.Join(pendingArchive, name)); err != nil {
			return err
		}
	}
	return nil
}

// filesIn returns the files that have these names or lie in folders of these names.
func (f Folder) filesIn(names []string) (files []string, err error) {
	for _, name := range names {
		if !f.Has(name) {
			continue
		}
		if err := filepath.WalkDir(f.Path(name), func(path string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() || atomicfile.IsTemporary(entry.Name()) {
				return err
			}
			file, err := filepath.Rel(f.Dir, path)
			files = append(files, file)
			return err
		}); err != nil {
			return nil, err
		}
	}
	return files, nil
}

func (f Folder) isOneOf(name string, paths []string) bool {
	info, err := os.Stat(f.Path(name))
	return err == nil && slices.ContainsFunc(paths, func(path string) bool {
		other, err := os.Stat(path)
		return err == nil && os.SameFile(info, other)
	})
}

func (f Folder) move(name, target string) error {
	if err := f.Disk.MkdirAll(filepath.Dir(f.Path(target))); err != nil {
		return err
	}
	return f.Disk.Rename(f.Path(name), f.Path(target))
}

// link gives the archive a file that also stays in the folder. pacrl replaces
// its trials and trained agents and never changes them, so a hard link saves
// the space. What people may edit is copied.
func (f Folder) link(name, target string) error {
	if f.Has(target) {
		return nil
	}
	if err := f.Disk.MkdirAll(filepath.Dir(f.Path(target))); err != nil {
		return err
	}
	if filepath.Dir(name) != "." && f.Disk.Link(f.Path(name), f.Path(target)) == nil {
		return nil
	}
	return f.Copy(f.Path(name), target)
}

// EarlierManifests returns the manifests of the folder's archives.
func (f Folder) EarlierManifests() (all []Manifest) {
	entries, _ := os.ReadDir(f.Path(earlierFolder))
	for _, entry := range entries {
		if m, err := (Folder{Dir: f.Path(earlierFolder, entry.Name())}).ReadManifest(); err == nil {
			all = append(all, m)
		}
	}
	return all
}

// InputsBase returns the folder that holds this one's files/. The first release's archives have none of their own.
func (f Folder) InputsBase() string {
	if dir, err := filepath.Abs(f.Dir); err == nil && !f.Has(InputsFolder) && filepath.Base(filepath.Dir(dir)) == earlierFolder {
		return filepath.Dir(filepath.Dir(dir))
	}
	return f.Dir
}
