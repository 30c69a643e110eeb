// Package config turns the text of a config into a resolved [Experiment]: every
// name is looked up, every file read and every default filled in.
//
// A new key is a field of [File], [MazeEntry], [AgentEntry] or [Training], with
// its checks in the loader's method for that part.
package config

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/pacrl/pacrl/catalogue"
	"github.com/pacrl/pacrl/experiments/configs"
	"github.com/pacrl/pacrl/experiments/internal/store"
	"github.com/pacrl/pacrl/internal/strictyaml"
	"github.com/pacrl/pacrl/internal/suggest"
)

// Experiment is a checked config, with its mazes and files read. It never changes.
type Experiment struct {
	File   File
	Tasks  []*Task
	Agents []*Agent

	inputs    *inputs
	mazeTexts store.MazeTexts
}

// Load reads the built-in experiment of that name, or else the file at that path.
func Load(names *catalogue.Catalogue, nameOrPath string) (*Experiment, error) {
	if slices.Contains(configs.Names(), nameOrPath) {
		text, err := configs.Text(nameOrPath)
		if err != nil {
			return nil, err
		}
		return newLoader(names, nameOrPath, ".").load(text)
	}
	text, err := store.ReadLimited(nameOrPath, maxConfigBytes)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("no such file, and %w", suggest.Unknown("experiment", nameOrPath, configs.Names()))
	} else if err != nil {
		return nil, err
	}
	e, err := newLoader(names, stem(nameOrPath), filepath.Dir(nameOrPath)).load(text)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", nameOrPath, err)
	}
	return e, nil
}

// Parse reads a config whose paths are relative to the working directory.
func Parse(names *catalogue.Catalogue, text string) (*Experiment, error) {
	return newLoader(names, "experiment", ".").load([]byte(text))
}

// FromManifest reads the config of a results folder. It uses nothing outside the folder.
func FromManifest(names *catalogue.Catalogue, folder store.Folder, m store.Manifest) (*Experiment, error) {
	l := newLoader(names, m.Name, folder.Dir)
	l.inputs.fromFolder, l.mazeTexts = true, m.Mazes
	e, err := l.load(m.Config)
	if err != nil {
		return nil, fmt.Errorf("the config in %s: %w", folder.Path(store.ManifestFile), err)
	}
	return e, nil
}

// Manifest returns the running program's manifest for the experiment.
func (e *Experiment) Manifest() (store.Manifest, error) {
	config, err := PlainJSON(e.File)
	if err != nil {
		return store.Manifest{}, fmt.Errorf("storing the config: %w", err)
	}
	return store.NewManifest(e.File.Name, config, e.mazeTexts)
}

// loader resolves one config. Its Errorf names the line of a key.
type loader struct {
	*strictyaml.Decoder
	catalogue *catalogue.Catalogue
	inputs    *inputs
	mazeTexts store.MazeTexts

	file   File
	tasks  []*Task
	agents []*Agent
}

// newLoader returns a loader for a config whose paths are relative to base.
func newLoader(names *catalogue.Catalogue, defaultName, base string) *loader {
	return &loader{Decoder: newDecoder(), catalogue: names, inputs: newInputs(base), mazeTexts: store.MazeTexts{}, file: defaultFile(defaultName)}
}

func (l *loader) load(text []byte) (*Experiment, error) {
	root, err := strictyaml.Parse(text)
	if err != nil {
		return nil, err
	}
	// A later format may have keys that this one lacks, so the format is the first complaint.
	if err := l.Decode(root, &l.file, ""); l.file.Format != configFormat {
		return nil, l.Errorf("format", "is %d, and this version reads format %d", l.file.Format, configFormat)
	} else if err != nil {
		return nil, err
	}
	if err := l.checkFile(&l.file); err != nil {
		return nil, err
	}
	for _, stage := range []func() error{l.loadTasks, l.loadAgents, l.checkSize} {
		if err := stage(); err != nil {
			return nil, err
		}
	}
	return &Experiment{File: l.file, Tasks: l.tasks, Agents: l.agents, inputs: l.inputs, mazeTexts: l.mazeTexts}, nil
}

// checkSize refuses counts that are each within their limit, but absurd together.
func (l *loader) checkSize() error {
	var trials, games float64
	add := func(a *Agent, runs, episodes int) {
		count := float64(runs) * float64(len(l.tasks))
		trials += count
		games += count * (float64(episodes) + a.Entry.Train.games())
	}
	for _, a := range l.agents {
		add(a, l.file.Runs, l.file.Episodes)
		for range a.Candidates {
			add(a, *a.Entry.Sweep.Runs, *a.Entry.Sweep.Episodes)
		}
	}
	switch {
	case trials > MaxTrials:
		return l.Errorf("runs", "agents, mazes and runs make %.0f trials, and the limit is %d", trials, MaxTrials)
	case games > maxGames:
		return l.Errorf("episodes", "the experiment has %.0f games, and the limit is %d", games, int64(maxGames))
	}
	return nil
}

// stem returns a file's name without its folder and extension.
func stem(path string) string {
	name := filepath.Base(path)
	return cmp.Or(strings.TrimSuffix(name, filepath.Ext(name)), name)
}
