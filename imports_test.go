package pacrl_test

import (
	"go/build"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const module = "github.com/pacrl/pacrl/"

// dependencies returns all that the package in a folder imports, through any
// packages of this module. Those of this module are named by their folder.
func dependencies(t *testing.T, folder string) (own, foreign []string) {
	for queue := []string{folder}; len(queue) > 0; queue = queue[1:] {
		pkg, err := build.ImportDir(queue[0], 0)
		require.NoError(t, err)
		for _, path := range pkg.Imports {
			if name, ok := strings.CutPrefix(path, module); ok && !slices.Contains(own, name) {
				own, queue = append(own, name), append(queue, name)
			} else if !ok && strings.Contains(top(path), ".") {
				foreign = append(foreign, path)
			}
		}
	}
	return own, foreign
}

func top(path string) string {
	first, _, _ := strings.Cut(path, "/")
	return first
}

func packagesIn(t *testing.T, root string) (folders []string) {
	require.NoError(t, filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() {
			if pkg, _ := build.ImportDir(path, 0); len(pkg.GoFiles) > 0 {
				folders = append(folders, filepath.ToSlash(path))
			}
		}
		return err
	}))
	require.NotEmpty(t, folders)
	return folders
}

func TestImportsRunOneWay(t *testing.T) {
	layers := []string{"mazes", "pacman", "pomdp", "agents", "learn", "pacbot", "replay", "catalogue", "experiments", "cmd"}
	for i, layer := range layers {
		for _, folder := range packagesIn(t, layer) {
			own, _ := dependencies(t, folder)
			for _, imported := range own {
				assert.NotContains(t, layers[i+1:], top(imported), "%s imports %s", folder, imported)
			}
		}
	}
}

func TestTheEngineIsLight(t *testing.T) {
	for _, folder := range []string{"mazes", "pacman", "agents", "learn"} {
		_, foreign := dependencies(t, folder)
		for _, path := range foreign {
			assert.Regexp(t, `^golang.org/x/text/(encoding/unicode|transform)$`, path, folder) // for files in UTF-16
		}
	}
}

func TestAgentsPullInNoPlottingOrTerminalCode(t *testing.T) {
	for _, folder := range slices.Concat(packagesIn(t, "pacman"), packagesIn(t, "agents"), packagesIn(t, "learn")) {
		_, foreign := dependencies(t, folder)
		for _, path := range foreign {
			assert.NotRegexp(t, `gonum.org/v1/plot|tcell|tablewriter|progressbar|cobra|websocket`, path, folder)
		}
	}
}

func TestTheRunnersPartsImportOneWay(t *testing.T) {
	const parts = "experiments/internal/"
	mayImport := map[string][]string{
		"escape": nil, "watchdog": nil, "store": nil, "tfevents": nil, "npz": nil, "slurm": {"escape"},
		"config":  {"escape", "watchdog", "store"},
		"trial":   {"escape", "watchdog", "store", "config", "tfevents"},
		"publish": {"escape", "watchdog", "store", "config", "tfevents", "npz", "trial"},
	}
	for _, folder := range packagesIn(t, parts) {
		part := strings.TrimPrefix(folder, parts)
		require.Contains(t, mayImport, part, "say what the new part may import")
		own, _ := dependencies(t, folder)
		for _, imported := range own {
			if other, ok := strings.CutPrefix(imported, parts); ok {
				assert.Contains(t, mayImport[part], other, "%s imports %s", part, other)
			}
		}
		assert.NotContains(t, own, "catalogue/builtin", part)
		if part != "publish" {
			assert.NotContains(t, own, "experiments/report", part)
			assert.NotContains(t, own, "replay", part)
		}
	}
}

// A helper in internal/ may use the engine's types, but nothing that is built on them. Tests' helpers may use more.
func TestInternalPackagesAreLeaves(t *testing.T) {
	for _, folder := range packagesIn(t, "internal") {
		if strings.HasPrefix(folder, "internal/testutil/") {
			continue
		}
		own, _ := dependencies(t, folder)
		for _, imported := range own {
			assert.Contains(t, []string{"internal", "mazes", "pacman"}, top(imported), "%s imports %s", folder, imported)
		}
	}
}

func TestDefiningAnAgentLinksOnlyYAMLAndSpelling(t *testing.T) {
	_, foreign := dependencies(t, "catalogue")
	require.NotEmpty(t, foreign)
	for _, path := range foreign {
		assert.Regexp(t, `^go.yaml.in/|/levenshtein$|^golang.org/x/text/`, path)
	}
}
