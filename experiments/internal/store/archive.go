package store

import (
	"path/filepath"
	"slices"
	"strconv"
)

// Archive moves the outputs of these names to a new folder earlier/N, and
// returns its path. It returns "" if there are none.
func (f Folder) Archive(outputs []string) (string, error) {
	made := slices.DeleteFunc(append(outputs, ConfigFile), func(name string) bool { return !f.Has(name) })
	if len(made) == 0 {
		return "", nil
	}
	archive := ""
	for n := 1; archive == "" || f.Has(archive); n++ {
		archive = filepath.Join(earlierFolder, strconv.Itoa(n))
	}
	if err := f.Copy(f.Path(ManifestFile), filepath.Join(archive, ManifestFile)); err != nil {
		return "", err
	}
	for _, name := range made {
		if err := f.Disk.Rename(f.Path(name), f.Path(archive, name)); err != nil {
			return "", err
		}
	}
	return f.Path(archive), nil
}
