package experiments

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"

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
	program
	Config json.RawMessage `json:"config"`
	Mazes  mazeTexts       `json:"mazes"`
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
	m.program, err = thisProgram()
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
