package config

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"reflect"

	"github.com/pacrl/pacrl/experiments/internal/store"
	"github.com/pacrl/pacrl/internal/mazefiles"
	"github.com/pacrl/pacrl/internal/strictyaml"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman/variation"
)

// Sample is the `sample` block of a maze entry: a set of mazes in three parts.
// Loading turns a folder into the list of its files.
type Sample struct {
	Generate strictyaml.Fragment `yaml:"generate,omitempty"`
	Folder   string              `yaml:"folder,omitempty"`
	Files    []string            `yaml:"files,omitempty,flow"`
	Train    *int                `yaml:"train"`
	Validate *int                `yaml:"validate"`
	Test     *int                `yaml:"test"`
}

// loadSample adds the task whose episodes draw their mazes from the entry's set.
func (l *loader) loadSample(t Task, entry *MazeEntry, path string) (err error) {
	s, at := entry.Sample, path+".sample"
	others := entry.MazeSource
	if others.Legend = nil; entry.Levels != nil || !reflect.ValueOf(others).IsZero() {
		return l.Errorf(path, "`sample` names the mazes, so leave out maze, generate, count, start and levels")
	}
	counts, err := l.sampleCounts(s, at)
	if err != nil {
		return err
	}
	switch generated := !s.Generate.IsZero(); {
	case l.inputs.fromFolder:
		t.Split, err = l.storedSample(counts, at)
	case generated == (s.Folder != "" || s.Files != nil), s.Folder != "" && s.Files != nil:
		err = l.Errorf(at, "give one of `generate`, `folder` and `files`, as in `sample: {generate: {width: 21, height: 15}}`")
	case generated:
		t.Split, err = l.generateSample(s, counts, at)
	default:
		t.Split, err = l.readSample(entry, counts, t.Rules.Board.PelletsEverywhere, at)
	}
	if err != nil {
		return err
	}
	s.Train, s.Validate, s.Test = new(t.Split[variation.Train].Len()), new(t.Split[variation.Validate].Len()), new(t.Split[variation.Test].Len())
	if !l.inputs.fromFolder {
		l.storeSample(t.Split, at)
	}
	if err := l.addTask(t, cmp.Or(entry.Name, "sample"), []*mazes.Maze{t.Split[variation.Test].Maze(0)}, path); err != nil {
		return err
	}
	task := l.tasks[len(l.tasks)-1]
	for _, part := range variation.Parts() {
		if _, err := task.Games(task.Rules.Pacman.Sight, part); err != nil {
			return l.Errorf(at, "%w", err)
		}
	}
	return nil
}

// sampleCounts returns the counts that are given, and 0 for the others.
func (l *loader) sampleCounts(s *Sample, path string) (counts variation.Counts, err error) {
	take := func(part string, given *int) int {
		if given == nil {
			return 0
		}
		err = cmp.Or(err, l.checkCount(path+"."+part, *given, 1, variation.MaxMazes))
		return *given
	}
	counts.Train, counts.Validate, counts.Test = take(variation.Train, s.Train), take(variation.Validate, s.Validate), take(variation.Test, s.Test)
	return counts, err
}

func (l *loader) generateSample(s *Sample, counts variation.Counts, path string) (variation.Split, error) {
	options := variation.DefaultGenerateOptions()
	if err := l.Decode(&s.Generate.Node, &options, path+".generate"); err != nil {
		return nil, err
	}
	resolved, err := strictyaml.Encode(options)
	if err != nil {
		return nil, err
	}
	s.Generate.Node = *resolved
	split, err := counts.Generate(options)
	if err != nil {
		return nil, l.Errorf(path, "%w", err)
	}
	return split, nil
}

func (l *loader) readSample(entry *MazeEntry, counts variation.Counts, pelletsEverywhere bool, path string) (variation.Split, error) {
	s := entry.Sample
	if s.Folder != "" {
		found, err := mazefiles.List(l.inputs.path(s.Folder))
		if err != nil {
			return nil, l.Errorf(path+".folder", "%w", err)
		}
		for _, file := range found {
			s.Files = append(s.Files, filepath.Join(s.Folder, filepath.Base(file)))
		}
	}
	counts, err := mazefiles.FillCounts(counts, len(s.Files))
	if err != nil {
		return nil, l.Errorf(path, "%w", err)
	}
	s.Folder, s.Files = "", s.Files[:counts.Total()]
	var unreadable error // it names the key already
	split, err := counts.Divide(func(i int) (*mazes.Maze, error) {
		source := MazeSource{Maze: s.Files[i], Legend: entry.Legend}
		var found []*mazes.Maze
		if found, unreadable = l.loadMaze(&source, strictyaml.Index(path+".files", i), pelletsEverywhere); unreadable != nil {
			return nil, unreadable
		}
		s.Files[i] = source.Maze
		return found[0], nil
	})
	if err != nil {
		return nil, cmp.Or(unreadable, l.Errorf(path, "%w", err))
	}
	return split, nil
}

// storeSample notes the mazes for the manifest, in the order in which they were dealt out.
func (l *loader) storeSample(split variation.Split, path string) {
	for _, part := range []string{variation.Test, variation.Validate, variation.Train} {
		for i := range split[part].Len() {
			l.mazeTexts[path] = append(l.mazeTexts[path], store.Maze{Name: split[part].Name(i), Text: split[part].Text(i)})
		}
	}
}

func (l *loader) storedSample(counts variation.Counts, path string) (variation.Split, error) {
	split, err := counts.Divide(func(i int) (*mazes.Maze, error) {
		if i >= len(l.mazeTexts[path]) {
			return nil, errors.New("the manifest lacks a maze's text")
		}
		return parseStored(l.mazeTexts[path][i])
	})
	if err != nil {
		return nil, l.Errorf(path, "%w", err)
	}
	return split, nil
}

// checkUnseen looks for the walls of an agent's training mazes among those that
// it is tested on. A set refuses them. Any other task only gets a remark, since
// the first release played such configs.
func (l *loader) checkUnseen(a *Agent, stage *Stage, path string) error {
	trained := map[string]string{}
	for _, maze := range stage.Mazes {
		trained[variation.Walls(maze)] = maze.Name()
	}
	var seen []string
	for _, t := range l.tasks {
		for _, part := range []string{variation.Validate, variation.Test} {
			for i := 0; t.Split != nil && i < t.Split[part].Len(); i++ {
				if name, ok := trained[t.Split[part].Walls(i)]; ok {
					return l.Errorf(path, "%q has the walls of %q, which %q keeps for its part %s", name, t.Split[part].Name(i), t.Name, part)
				}
			}
		}
		// A maze that is trained and tested on under one name is meant to be seen.
		if name, ok := trained[variation.Walls(t.Levels[0])]; ok && (t.generated || name != t.Levels[0].Name()) {
			seen = append(seen, t.Name)
		}
	}
	if len(seen) > 0 {
		which := fmt.Sprintf("%q", seen[0])
		if len(seen) > 1 {
			which += fmt.Sprintf(" and %d more of the %d mazes", len(seen)-1, len(l.tasks))
		}
		l.caveat(a, "it trains on the very walls of %s, so its test there is not on unseen mazes; `sample` keeps them apart", which)
	}
	return nil
}
