package config

import (
	"fmt"
	"path"
	"path/filepath"
	"strings"

	"github.com/pacrl/pacrl/experiments/internal/store"
)

// inputs are the files that a config names. Each gets a stored name,
// files/HASH/NAME, under which the results folder keeps a copy. The resolved
// config uses the stored names, so what a file holds is part of a trial's key.
type inputs struct {
	base string // the folder that the config's paths are relative to
	// fromFolder says that the config is a manifest's, which may name only the folder's own copies.
	fromFolder bool
	sources    map[string]string // from stored name to path
}

func newInputs(base string) *inputs { return &inputs{base: base, sources: map[string]string{}} }

// add takes in a file as the config names it, and returns its stored name.
func (in *inputs) add(name string) (string, error) {
	if in.fromFolder && (!filepath.IsLocal(name) || !strings.HasPrefix(path.Clean(name), store.InputsFolder+"/")) {
		return "", fmt.Errorf("the results folder has no copy of %s", name)
	}
	source := in.path(name)
	stored, err := storedName(source)
	if err != nil {
		return "", err
	}
	if in.fromFolder && stored != name {
		return "", fmt.Errorf("%s has changed since the experiment was run", source)
	}
	in.sources[stored] = source
	return stored, nil
}

// path returns where a file is that the config names.
func (in *inputs) path(name string) string {
	if filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(in.base, name)
}

// addOnce calls add, unless the name is empty or is a stored name already.
func (in *inputs) addOnce(name string) (string, error) {
	if _, known := in.sources[name]; known || name == "" {
		return name, nil
	}
	return in.add(name)
}

// Sources returns the paths of the files that the config names.
func (e *Experiment) Sources() (paths []string) {
	for _, source := range e.inputs.sources {
		if paths = append(paths, source); store.IsDir(source) {
			names, _ := store.InputFiles(source) // copying it reports the error
			for _, name := range names {
				paths = append(paths, filepath.Join(source, name))
			}
		}
	}
	return paths
}

// CopyInputs gives a results folder its copies of the files that the config
// names, and returns the experiment as one that reads them.
func (e *Experiment) CopyInputs(folder store.Folder) (*Experiment, error) {
	copied := *e
	copied.inputs = newInputs(folder.Dir)
	for stored, source := range e.inputs.sources {
		target := folder.Path(stored)
		copied.inputs.sources[stored] = target
		if name, err := storedName(target); err == nil && name == stored {
			continue
		}
		if err := folder.CopyInput(source, stored); err != nil {
			return nil, err
		}
		if name, err := storedName(target); err != nil || name != stored {
			return nil, fmt.Errorf("%s has changed since the config was read", source)
		}
	}
	return &copied, nil
}

func storedName(source string) (string, error) {
	hash, err := store.HashInput(source)
	if abs, err := filepath.Abs(source); err == nil {
		source = abs // "." has a name too
	}
	return fmt.Sprintf("%s/%.16s/%s", store.InputsFolder, hash, filepath.Base(source)), err
}
