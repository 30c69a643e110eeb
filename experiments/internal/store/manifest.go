package store

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
)

const (
	manifestFormat   = 1
	maxManifestBytes = 256 << 20
)

// ErrNotAManifest is wrapped by the error for a manifest.json that is damaged, or is another program's.
var ErrNotAManifest = errors.New("is not a manifest")

// Manifest is all that is needed, with the folder's input files, to rerun an experiment.
type Manifest struct {
	Format int    `json:"format"`
	Name   string `json:"name"`
	Program
	Config json.RawMessage `json:"config"`
	Mazes  MazeTexts       `json:"mazes"`
	// NewBuiltins lists the config's agents and ghosts that are built in, but were not in the first release.
	NewBuiltins []string `json:"new_builtins,omitempty"`
}

// MazeTexts has the mazes that each place in a config names, such as "mazes[0]".
type MazeTexts map[string][]Maze

// Maze is a maze in a manifest.
type Maze struct {
	Name string `json:"name"`
	Text string `json:"text"`
}

// NewManifest returns the running program's manifest for a config.
func NewManifest(name string, config json.RawMessage, mazes MazeTexts) (Manifest, error) {
	program, err := ThisProgram()
	return Manifest{Format: manifestFormat, Name: name, Program: program, Config: config, Mazes: mazes}, err
}

func (m Manifest) text() ([]byte, error) {
	text, err := json.MarshalIndent(m, "", "  ")
	return append(text, '\n'), err
}

// Equal reports whether two manifests would be stored as the same bytes.
func (m Manifest) Equal(other Manifest) bool {
	a, errA := m.text()
	b, errB := other.text()
	return errA == nil && errB == nil && bytes.Equal(a, b)
}

// WriteManifest replaces the manifest, and waits until it is on the disk.
func (f Folder) WriteManifest(m Manifest) error {
	text, err := m.text()
	if err != nil {
		return err
	}
	return f.Disk.WriteBytes(f.Path(ManifestFile), text)
}

// ReadManifest reads the manifest.
func (f Folder) ReadManifest() (m Manifest, err error) {
	path := f.Path(ManifestFile)
	text, err := ReadLimited(path, maxManifestBytes)
	if errors.Is(err, fs.ErrNotExist) {
		return m, fmt.Errorf("%s is not a results folder: %w", f.Dir, err)
	} else if err != nil {
		return m, err
	}
	switch err := json.Unmarshal(text, &m); {
	case m.Format > manifestFormat:
		return m, fmt.Errorf("%s has format %d, and this version reads format %d", path, m.Format, manifestFormat)
	case err != nil:
		return m, fmt.Errorf("%s %w: %w", path, ErrNotAManifest, err)
	case m.Format != manifestFormat || m.Config == nil:
		return m, fmt.Errorf("%s %w: it needs the keys %q and %q", path, ErrNotAManifest, "format", "config")
	}
	return m, nil
}
