package experiments

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"
)

const (
	manifestFormat   = 1
	manifestFile     = "manifest.json"
	maxManifestBytes = 256 << 20
)

// manifest is all that is needed, with the folder's input files, to rerun an experiment.
type manifest struct {
	Format int    `json:"format"`
	Name   string `json:"name"`
	// Version is pacrl's. Build tells one program from another, and is part of each trial's key.
	Version string          `json:"version"`
	Build   string          `json:"build"`
	Config  json.RawMessage `json:"config"`
	Mazes   mazeTexts       `json:"mazes"`
}

// mazeTexts has the mazes that each place in a config names, such as "mazes[0]".
type mazeTexts map[string][]storedMaze

type storedMaze struct {
	Name string `json:"name"`
	Text string `json:"text"`
}

func (e *Experiment) newManifest() (m manifest, err error) {
	m = manifest{Format: manifestFormat, Name: e.config.Name, Mazes: e.mazeTexts}
	if m.Config, err = plainJSON(e.config); err != nil {
		return m, fmt.Errorf("storing the config: %w", err)
	}
	m.Version, m.Build, err = identifyProgram()
	return m, err
}

// plainJSON returns a value's YAML form as JSON, which has only one spelling.
func plainJSON(value any) (json.RawMessage, error) {
	text, err := yaml.Marshal(value)
	if err != nil {
		return nil, err
	}
	var plain any
	if err := yaml.Unmarshal(text, &plain); err != nil {
		return nil, err
	}
	return json.Marshal(plain)
}

func (c config) text() ([]byte, error) { return yaml.Dump(c, yaml.WithLineWidth(-1)) }

func (m manifest) text() ([]byte, error) {
	text, err := json.MarshalIndent(m, "", "  ")
	return append(text, '\n'), err
}

func readManifest(dir string) (m manifest, err error) {
	path := filepath.Join(dir, manifestFile)
	text, err := readLimited(path, maxManifestBytes)
	if errors.Is(err, fs.ErrNotExist) {
		return m, fmt.Errorf("%s is not a results folder: %w", dir, err)
	} else if err != nil {
		return m, err
	}
	switch err := json.Unmarshal(text, &m); {
	case m.Format > manifestFormat:
		return m, fmt.Errorf("%s has format %d, and this version reads format %d", path, m.Format, manifestFormat)
	case err != nil:
		return m, fmt.Errorf("%s is not a manifest: %w", path, err)
	case m.Format != manifestFormat || m.Config == nil:
		return m, fmt.Errorf("%s is not a manifest: it needs the keys %q and %q", path, "format", "config")
	}
	return m, nil
}

// identifyProgram returns pacrl's version and a name for the running program's
// code. That is its module's version where this pins every line, and so is the
// same on any platform; otherwise it is a hash of the executable.
func identifyProgram() (version, build string, err error) {
	const module = "github.com/pacrl/pacrl"
	version = "(devel)"
	if info, ok := debug.ReadBuildInfo(); ok {
		modules := append(slices.Clone(info.Deps), &info.Main)
		if i := slices.IndexFunc(modules, func(m *debug.Module) bool { return m.Path == module && m.Version != "" }); i >= 0 {
			version = modules[i].Version
		}
		if !slices.ContainsFunc(modules, unpinned) {
			return version, info.Path + "@" + info.Main.Version, nil
		}
	}
	program, err := os.Executable()
	if err == nil {
		build, err = hashFile(program)
	}
	if err != nil {
		return "", "", fmt.Errorf("identifying this program: %w", err)
	}
	return version, "sha256:" + build[:16], nil
}

func unpinned(m *debug.Module) bool {
	return m.Replace != nil || !strings.HasPrefix(m.Version, "v") || strings.HasSuffix(m.Version, "+dirty")
}
