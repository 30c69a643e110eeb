package serve

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
	"github.com/pacrl/pacrl/pacman/batch"
	"github.com/pacrl/pacrl/pacman/rules"
)

type openRequest struct {
	// Mazes has, for each level, a built-in name, a path or a maze's text.
	Mazes    []string      `json:"mazes"`
	Rules    rules.Spec    `json:"rules"`
	Sight    *pacman.Sight `json:"sight"`
	MaxSteps int           `json:"max_steps"`
	// Episodes draw their mazes from a Part of the Sample, if there is one, in place of Mazes.
	Sample *sample `json:"sample"`
	Part   string  `json:"part"`
	batch.Options
}

type openReply struct {
	Shape  []int    `json:"shape"`
	Low    float32  `json:"low"`
	High   float32  `json:"high"`
	Labels []string `json:"labels"`
	// Mazes has each level's text, so that a copy of the batch needs no files.
	Mazes []string `json:"mazes"`
	// Sample likewise has the mazes' texts, if the request's sample named a folder or files.
	Sample *sample `json:"sample,omitempty"`
	// Requests has the kinds that this server answers, since an unknown one would end it.
	Requests string `json:"requests"`
}

func (s *session) open(data []byte) ([][]byte, error) {
	request := openRequest{Mazes: []string{"classic"}, Options: batch.DefaultOptions()}
	if err := decode(data, &request); err != nil {
		return nil, err
	}
	env, err := request.env()
	if err != nil {
		return nil, err
	}
	request.Incremental, request.IncrementalFinals = true, true
	games, err := batch.New(env, request.Options)
	if err != nil {
		return nil, err
	}
	s.close()
	*s = session{env: env, sticky: request.Variation.Sticky > 0, batch: games, out: games.NewOutput(), workers: request.Workers}
	s.changes.known = make([]float32, len(s.out.Observations))
	reply := openReply{Shape: games.Encoder().Shape(), Labels: games.Encoder().Labels()}
	reply.Requests = string(kindOpen) + string(slices.Sorted(maps.Keys(handlers)))
	for level := range env.Model().Levels() {
		maze := env.Model().Maze(level)
		if level < len(request.Mazes) {
			reply.Mazes = append(reply.Mazes, maze.String())
		}
		s.window = s.window.Union(image.Rect(0, 0, maze.Width(), maze.Height()))
	}
	if set := request.Variation.Mazes; set != nil {
		reply.Sample = request.Sample
		s.window = image.Rect(0, 0, set.Bounds().Width, set.Bounds().Height)
	}
	reply.Low, reply.High = games.Encoder().Bounds()
	text, err := json.Marshal(reply)
	return [][]byte{text}, err
}

func (r *openRequest) env() (*pacman.Env, error) {
	if len(r.Mazes) == 0 || len(r.Mazes) > pacman.MaxLevels {
		return nil, fmt.Errorf("there are %d mazes, but there must be from 1 to %d", len(r.Mazes), pacman.MaxLevels)
	}
	r.Rules.Sight = cmp.Or(r.Sight, r.Rules.Sight)
	game, err := r.Rules.Rules()
	if err != nil {
		return nil, err
	}
	game.MaxSteps = r.MaxSteps
	read := mazes.ReadOptions{PelletsEverywhere: game.Board.PelletsEverywhere}
	if r.Variation.Mazes, err = r.set(read); err != nil {
		return nil, err
	} else if r.Variation.Mazes != nil {
		return pacman.New(game, r.Variation.Mazes.Maze(0))
	}
	levels := make([]*mazes.Maze, len(r.Mazes))
	for i, maze := range r.Mazes {
		if levels[i], err = readMaze(read, maze); err != nil {
			return nil, err
		}
	}
	return pacman.New(game, levels[0], levels[1:]...)
}

// readMaze takes a built-in name, a path or a maze's text.
func readMaze(read mazes.ReadOptions, maze string) (*mazes.Maze, error) {
	if strings.ContainsAny(maze, "\r\n") {
		return read.Parse(maze)
	}
	return read.Load(maze)
}

// decode refuses unknown keys, and words its errors for someone who knows no Go.
func decode(data []byte, request any) error {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	err := decoder.Decode(request)
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		key := cmp.Or(strings.TrimPrefix(wrong.Field, "Options."), "the request")
		return fmt.Errorf("%s must be %s, not this %s", key, cmp.Or(typeNames[wrong.Type.Kind()], "an object"), wrong.Value)
	} else if err != nil {
		return errors.New(strings.Replace(err.Error(), "json: unknown field", "unknown key", 1))
	}
	return nil
}

var typeNames = map[reflect.Kind]string{
	reflect.Bool: "true or false", reflect.Int: "a whole number", reflect.Float64: "a number", reflect.String: "text", reflect.Slice: "a list",
}
