package config

import (
	"bytes"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/pacrl/pacrl/internal/strictyaml"
	"github.com/pacrl/pacrl/learn"
	"github.com/pacrl/pacrl/pacman"
)

// runMark stands, in the name of a `load` file, for the number of the run.
const runMark = "{run}"

// Loaded is a `load` file.
type Loaded struct {
	learn.Header
	stored string
	// unreadable is why a results folder's file cannot be read. It fails this
	// agent's trials, and leaves the rest of the folder readable.
	unreadable error
}

// Loaded returns the file that a run loads, which is zero if there is none. A
// sweep with more runs than there are files goes round again.
func (a *Agent) Loaded(run int) Loaded {
	if len(a.loads) == 0 {
		return Loaded{}
	}
	return a.loads[run%len(a.loads)]
}

// resolveLoads takes in an agent's `load` file, or one for each run.
func (l *loader) resolveLoads(a *Agent, path string) (err error) {
	entry, key := &a.Entry, path+".load"
	_, missing := os.Stat(l.inputs.path(entry.Load))
	switch {
	case entry.LoadEach != nil && entry.Load != "":
		return l.Errorf(key, "give either `load` or `load_each`, not both")
	case entry.LoadEach != nil:
		if key += "_each"; len(entry.LoadEach) < l.file.Runs {
			return l.Errorf(key, "has %d files for %d runs", len(entry.LoadEach), l.file.Runs)
		}
	case strings.Contains(entry.Load, runMark) && missing != nil && !l.inputs.fromFolder:
		for run := range l.file.Runs {
			entry.LoadEach = append(entry.LoadEach, strings.ReplaceAll(entry.Load, runMark, strconv.Itoa(run)))
		}
		entry.Load = ""
	default:
		entry.Load, err = l.resolveLoad(a, entry.Load, key)
		return err
	}
	for run, given := range entry.LoadEach {
		if entry.LoadEach[run], err = l.resolveLoad(a, given, key); err != nil {
			return err
		}
		if !l.inputs.fromFolder && !bytes.Equal(a.loads[run].Options, a.loads[0].Options) {
			return l.Errorf(key, "%s was trained with other options than the file of run 0", given)
		}
	}
	return nil
}

// resolveLoad takes in a file, reads its header, and returns its stored name.
func (l *loader) resolveLoad(a *Agent, given, path string) (string, error) {
	stored, err := l.inputs.add(given)
	if err != nil && l.inputs.fromFolder {
		a.loads = append(a.loads, Loaded{stored: given, unreadable: err})
		return given, nil
	} else if err != nil {
		return "", l.Errorf(path, "%w%s", err, suggestTrained(l.inputs.path(given)))
	}
	file, err := ReadTrained(l.inputs.sources[stored])
	if err == nil {
		err = file.CheckSide(a.Ghost)
	}
	if file.IsNetwork() { // more training is a warm start, with a curve of its own
		file.Progress = learn.Progress{}
	}
	switch a.loads = append(a.loads, Loaded{Header: file.Header, stored: stored}); {
	case l.inputs.fromFolder: // a results folder must still open; the agent's trials report any error
	case err != nil:
		return "", l.Errorf(path, "%s: %w", given, err)
	case file.Options == nil && len(a.loads) == 1:
		l.note(a, "%s does not hold the options that it was trained with, so repeat any `params`", given)
	}
	return stored, nil
}

// suggestTrained names the file that a missing one likely stands for, since
// people cannot guess the hash that a name such as "Big maze" gains in trained/.
func suggestTrained(missing string) string {
	hashOrPunctuation := regexp.MustCompile(`-?[0-9a-f]{8}_|[^a-z0-9]`)
	plain := func(name string) string {
		return hashOrPunctuation.ReplaceAllString(strings.ToLower(strings.TrimSuffix(name, filepath.Ext(name))), "")
	}
	dir, wanted := filepath.Split(missing)
	entries, _ := os.ReadDir(filepath.Clean(dir))
	for _, entry := range entries {
		if entry.Name() != wanted && plain(entry.Name()) == plain(wanted) {
			return fmt.Sprintf(": did you mean %q?", entry.Name())
		}
	}
	return ""
}

// applyLoadedOptions changes options to those that the agent's `load` file was
// trained with. A manifest's options have that done already.
func (l *loader) applyLoadedOptions(a *Agent, options any) {
	if l.inputs.fromFolder || a.Loaded(0).Options == nil {
		return
	}
	root, err := strictyaml.Parse(a.Loaded(0).Options)
	var saved map[string]strictyaml.Fragment
	if err != nil || newDecoder().Decode(root, &saved, "") != nil {
		l.note(a, "the options in its `load` file cannot be read, so repeat any `params`")
		return
	}
	// The file may come from another kind with the same knowledge, or from a later version.
	for _, key := range slices.Sorted(maps.Keys(saved)) {
		if a.Kind.Inherits != nil && a.Loaded(0).Agent != a.Kind.Name && !slices.Contains(a.Kind.Inherits, key) {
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
