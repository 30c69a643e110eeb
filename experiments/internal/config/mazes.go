package config

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/pacrl/pacrl/experiments/internal/store"
	"github.com/pacrl/pacrl/internal/strictyaml"
	"github.com/pacrl/pacrl/internal/suggest"
	"github.com/pacrl/pacrl/mazes"
)

// loadMazes returns the mazes of a list of sources, in order.
func (l *loader) loadMazes(sources []MazeSource, path string, pelletsEverywhere bool) ([]*mazes.Maze, error) {
	return l.mazesAt(path, func() (all []*mazes.Maze, err error) {
		for i := range sources {
			found, err := l.loadMaze(&sources[i], strictyaml.Index(path, i), pelletsEverywhere)
			if err != nil {
				return nil, err
			}
			if all = append(all, found...); len(all) > maxMazes {
				return nil, l.Errorf(path, "there are more than %d mazes", maxMazes)
			}
		}
		if len(all) == 0 {
			return nil, l.Errorf(path, "name at least one maze")
		}
		return all, nil
	})
}

// mazesAt returns the mazes that the manifest has for a place in the
// config. Without a manifest it loads them, and notes them for one.
func (l *loader) mazesAt(path string, load func() ([]*mazes.Maze, error)) (found []*mazes.Maze, err error) {
	if !l.inputs.fromFolder {
		found, err = load()
		for _, maze := range found {
			l.mazeTexts[path] = append(l.mazeTexts[path], store.Maze{Name: maze.Name(), Text: maze.String()})
		}
		return found, err
	}
	for _, stored := range l.mazeTexts[path] {
		maze, err := parseStored(stored)
		if err != nil {
			return nil, l.Errorf(path, "%w", err)
		}
		found = append(found, maze)
	}
	if len(found) == 0 {
		return nil, l.Errorf(path, "the manifest lacks the maze's text")
	}
	return found, nil
}

func parseStored(stored store.Maze) (*mazes.Maze, error) {
	maze, err := mazes.ReadOptions{Literal: true}.Parse(stored.Text)
	if err != nil {
		return nil, err
	}
	return maze.WithName(stored.Name), nil
}

func (l *loader) loadMaze(source *MazeSource, path string, pelletsEverywhere bool) ([]*mazes.Maze, error) {
	read := mazes.ReadOptions{Legend: mazes.Legend{}, PelletsEverywhere: pelletsEverywhere}
	if len(source.Start) == 2 {
		read.Start = &mazes.Point{X: source.Start[0], Y: source.Start[1]}
	}
	switch generated := !source.Generate.IsZero(); {
	case generated == (source.Maze != ""):
		return nil, l.Errorf(path, "give either `maze` (a built-in name or a file) or `generate`")
	case source.Start != nil && (generated || read.Start == nil):
		return nil, l.Errorf(path+".start", "give it as [x, y], for a maze that is not generated")
	case generated:
		return l.generateMazes(source, path)
	case source.Count != nil:
		return nil, l.Errorf(path+".count", "only generated mazes have a count")
	case slices.Contains(mazes.Names(), source.Maze):
		maze, err := read.Load(source.Maze)
		if err != nil {
			return nil, l.Errorf(path, "%w", err)
		}
		return []*mazes.Maze{maze}, nil
	}
	stored, err := l.inputs.add(source.Maze)
	if err != nil && !strings.ContainsAny(source.Maze, "./") {
		err = fmt.Errorf("no such file, and %w", suggest.Unknown("maze", source.Maze, mazes.Names()))
	}
	if err != nil {
		return nil, l.Errorf(path, "%w", err)
	}
	maps.Copy(read.Legend, l.file.Legend)
	maps.Copy(read.Legend, source.Legend)
	file := l.inputs.sources[stored]
	if slices.Contains(mazes.Names(), file) {
		file = "./" + file
	}
	maze, err := read.Load(file)
	if err != nil {
		return nil, l.Errorf(path, "%w", err)
	}
	source.Maze = stored
	return []*mazes.Maze{maze}, nil
}

func (l *loader) generateMazes(source *MazeSource, path string) ([]*mazes.Maze, error) {
	const maxCells = 20_000_000
	options, count := mazes.DefaultGenerateOptions(), *cmp.Or(source.Count, new(1))
	if err := cmp.Or(l.Decode(&source.Generate.Node, &options, path+".generate"), l.checkCount(path+".count", count, 1, maxMazes)); err != nil {
		return nil, err
	}
	resolved, err := strictyaml.Encode(options)
	if err != nil {
		return nil, err
	}
	source.Generate.Node = *resolved
	generated := make([]*mazes.Maze, count)
	for i := range generated {
		if generated[i], err = mazes.Generate(options); err != nil {
			return nil, l.Errorf(path+".generate", "%w", err)
		}
		if count*options.Width*options.Height > maxCells {
			return nil, l.Errorf(path+".count", "the mazes would have more than %d cells together", maxCells)
		}
		options.Seed++
	}
	return generated, nil
}
