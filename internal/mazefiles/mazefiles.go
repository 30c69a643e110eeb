// Package mazefiles readies a folder or a list of maze files to be divided into
// training, validation and test parts. Configs and the Python server share it.
package mazefiles

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/pacrl/pacrl/internal/check"
	"github.com/pacrl/pacrl/pacman/variation"
)

// List returns the paths of a folder's .lay and .txt files, in the order of their names.
func List(folder string) (paths []string, err error) {
	entries, err := os.ReadDir(folder)
	for _, entry := range entries {
		name := entry.Name()
		if !entry.IsDir() && name[0] != '.' && slices.Contains([]string{".lay", ".txt"}, strings.ToLower(filepath.Ext(name))) {
			paths = append(paths, filepath.Join(folder, name))
		}
	}
	if err == nil && len(paths) == 0 {
		err = fmt.Errorf("%s has no .lay or .txt file", folder)
	}
	return paths, err
}

// FillCounts fills in the counts that are 0: a tenth of the files each for
// validation and test, and the rest for training. It refuses too few files.
func FillCounts(c variation.Counts, files int) (variation.Counts, error) {
	c.Validate, c.Test = cmp.Or(c.Validate, max(1, files/10)), cmp.Or(c.Test, max(1, files/10))
	c.Train = cmp.Or(c.Train, max(1, files-c.Validate-c.Test))
	err := cmp.Or(
		check.Range(variation.Train, c.Train, 1, variation.MaxMazes),
		check.Range(variation.Validate, c.Validate, 1, variation.MaxMazes),
		check.Range(variation.Test, c.Test, 1, variation.MaxMazes),
	)
	if err == nil && c.Total() > files {
		err = fmt.Errorf("train, validate and test need %d mazes, but there are %d files", c.Total(), files)
	}
	return c, err
}
