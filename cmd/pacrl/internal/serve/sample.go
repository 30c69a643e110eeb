package serve

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/pacrl/pacrl/internal/mazefiles"
	"github.com/pacrl/pacrl/internal/suggest"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman/variation"
)

// sample is a set of mazes in three parts, as in a config.
type sample struct {
	Generate json.RawMessage `json:"generate,omitempty"`
	Folder   string          `json:"folder,omitempty"`
	// Files has built-in names, paths or texts.
	Files []string `json:"files,omitempty"`
	variation.Counts
}

// set returns the mazes that episodes draw, or nil if there is no sample.
func (r *openRequest) set(read mazes.ReadOptions) (*variation.Set, error) {
	if r.Sample == nil && r.Part != "" {
		return nil, errors.New("part needs a sample")
	} else if r.Sample == nil {
		return nil, nil
	}
	part := cmp.Or(r.Part, variation.Train)
	if err := suggest.OneOf("part", part, variation.Parts()...); err != nil {
		return nil, err
	}
	split, err := r.Sample.split(read)
	if err != nil {
		return nil, fmt.Errorf("sample: %w", err)
	}
	return split[part], nil
}

// split returns the sample's three parts. It replaces a folder or files in s by the mazes' texts.
func (s *sample) split(read mazes.ReadOptions) (_ variation.Split, err error) {
	switch generated := s.Generate != nil; {
	case generated == (s.Folder != "" || s.Files != nil), s.Folder != "" && s.Files != nil:
		return nil, errors.New("give one of generate, folder and files")
	case generated:
		options := variation.DefaultGenerateOptions()
		if err := decode(s.Generate, &options); err != nil {
			return nil, fmt.Errorf("generate: %w", err)
		}
		return s.Counts.Generate(options)
	case s.Folder != "":
		if s.Files, err = mazefiles.List(s.Folder); err != nil {
			return nil, err
		}
	}
	if s.Counts, err = mazefiles.FillCounts(s.Counts, len(s.Files)); err != nil {
		return nil, err
	}
	s.Folder, s.Files = "", s.Files[:s.Total()]
	return s.Divide(func(i int) (*mazes.Maze, error) {
		maze, err := readMaze(read, s.Files[i])
		if err == nil {
			s.Files[i] = maze.String()
		}
		return maze, err
	})
}
