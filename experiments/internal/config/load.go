package config

import (
	"cmp"
	"maps"
	"os"
	"reflect"
	"slices"

	"github.com/pacrl/pacrl/internal/strictyaml"
	"github.com/pacrl/pacrl/learn"
	"github.com/pacrl/pacrl/pacman"
)

// resolveLoad takes in an agent's `load` file, and reads its header.
func (l *loader) resolveLoad(a *Agent, path string) error {
	given := a.Entry.Load
	stored, err := l.inputs.add(given)
	if a.Entry.Load = cmp.Or(stored, given); err != nil && l.inputs.fromFolder {
		a.unloadable = err
		return nil
	} else if err != nil {
		return l.Errorf(path, "%w", err)
	}
	file, err := ReadTrained(l.inputs.sources[stored])
	if file.IsNetwork() { // more training is a warm start, with a curve of its own
		file.Progress = learn.Progress{}
	}
	switch a.Loaded = file.Header; {
	case l.inputs.fromFolder: // its trials say what is wrong
	case err != nil:
		return l.Errorf(path, "%s: %w", given, err)
	case file.Options == nil:
		l.note(a, "%s does not hold the options that it was trained with, so repeat any `params`", given)
	}
	return nil
}

// applyLoadedOptions changes options to those that the agent's `load` file was
// trained with. A manifest's options have that done already.
func (l *loader) applyLoadedOptions(a *Agent, options any) {
	if l.inputs.fromFolder || a.Loaded.Options == nil {
		return
	}
	root, err := strictyaml.Parse(a.Loaded.Options)
	var saved map[string]strictyaml.Fragment
	if err != nil || newDecoder().Decode(root, &saved, "") != nil {
		l.note(a, "the options in its `load` file cannot be read, so repeat any `params`")
		return
	}
	// The file may come from another kind with the same knowledge, or from a later version.
	for _, key := range slices.Sorted(maps.Keys(saved)) {
		if a.Kind.Inherits != nil && a.Loaded.Agent != a.Kind.Name && !slices.Contains(a.Kind.Inherits, key) {
			continue
		}
		value, field := saved[key].Node, strictyaml.Field(reflect.ValueOf(options).Elem(), key)
		namesFile := slices.Contains(a.Kind.Files, key) && value.Value != ""
		if !namesFile && field.IsValid() && newDecoder().Decode(&value, field.Addr().Interface(), key) == nil {
			continue
		}
		if strictyaml.Lookup(&a.Entry.Params.Node, key) == nil {
			l.note(a, "its `load` file was trained with the option %q, which is not carried over", key)
		}
	}
}

// ReadTrained reads a trained agent's file.
func ReadTrained(path string) (learn.File, error) {
	file, err := os.Open(path)
	if err != nil {
		return learn.File{}, err
	}
	defer file.Close()
	return learn.ReadFile(file)
}

// LoadLearner reads a trained agent's file into a learner.
func LoadLearner(path string, learner learn.Learner, model pacman.Model) error {
	file, err := ReadTrained(path)
	if err != nil {
		return err
	}
	return file.Load(learner, model)
}
