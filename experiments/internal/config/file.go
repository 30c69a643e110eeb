package config

import (
	"cmp"
	"encoding/json"
	"reflect"
	"strings"
	"time"
	"unicode/utf8"

	"go.yaml.in/yaml/v4"

	"github.com/pacrl/pacrl/experiments/internal/escape"
	"github.com/pacrl/pacrl/internal/strictyaml"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
	"github.com/pacrl/pacrl/pacman/rules"
)

// configFormat is also the format of a config that names none.
const configFormat = 1

// The limits of a config.
const (
	maxConfigBytes = 4 << 20
	MaxNameLength  = 100
	maxAgents      = 200
	maxTeams       = 200
	maxMazes       = 1000
	maxRuns        = 100_000
	MaxEpisodes    = 100_000_000
	maxSteps       = 100_000_000
	maxEvaluations = 10_000 // in one run
	maxCandidates  = 10_000 // in one sweep
	MaxTrials      = 300_000
	maxGames       = 10_000_000_000
	maxMoveTimeout = 7 * 24 * 60 * 60
)

// File is a config file. Loading resolves it: defaults are filled in, and
// paths point to the copies in the results folder.
type File struct {
	Format      int          `yaml:"format"`
	Name        string       `yaml:"name"`
	Description string       `yaml:"description,omitempty"`
	Rules       rules.Spec   `yaml:"rules,flow"`
	Legend      mazes.Legend `yaml:"legend,omitempty,flow"`
	Mazes       []MazeEntry  `yaml:"mazes"`
	Seed        uint64       `yaml:"seed"`
	Runs        int          `yaml:"runs"`
	Episodes    int          `yaml:"episodes"`
	MaxSteps    int          `yaml:"max_steps"`
	MoveTimeout float64      `yaml:"move_timeout"` // seconds
	Agents      []AgentEntry `yaml:"agents"`
	Teams       []TeamEntry  `yaml:"teams,omitempty"`
}

func defaultFile(name string) File {
	return File{
		Format: configFormat, Name: name, Mazes: []MazeEntry{{MazeSource: MazeSource{Maze: "classic"}}},
		Seed: 1, Runs: 10, Episodes: 20, MaxSteps: 5000, MoveTimeout: 120,
	}
}

// MazeEntry is an entry of `mazes`: a task, or with a count several.
type MazeEntry struct {
	Name        string `yaml:"name,omitempty"`
	MazeSource  `yaml:",inline"`
	Levels      []MazeSource `yaml:"levels,omitempty"`
	Sample      *Sample      `yaml:"sample,omitempty"`
	Rules       *rules.Spec  `yaml:"rules,omitempty,flow"`
	Sticky      float64      `yaml:"sticky,omitempty"`
	RandomStart bool         `yaml:"random_start,omitempty"`
}

// MazeSource says where a maze comes from.
type MazeSource struct {
	Maze     string              `yaml:"maze,omitempty"`
	Legend   mazes.Legend        `yaml:"legend,omitempty,flow"`
	Start    []int               `yaml:"start,omitempty,flow"` // x and y
	Generate strictyaml.Fragment `yaml:"generate,omitempty"`
	// Count is the number of mazes to generate, from consecutive seeds.
	Count *int `yaml:"count,omitempty"`
}

// AgentEntry is an entry of `agents`.
type AgentEntry struct {
	Agent  string              `yaml:"agent,omitempty"`
	Name   string              `yaml:"name,omitempty"`
	Sight  *pacman.Sight       `yaml:"sight,omitempty"`
	Params strictyaml.Fragment `yaml:"params,omitempty"`
	Belief strictyaml.Fragment `yaml:"belief,omitempty"`
	Load   string              `yaml:"load,omitempty"`
	// LoadEach has a file for each run. The loader fills it in from a Load that holds {run}.
	LoadEach []string  `yaml:"load_each,omitempty"`
	Train    *Training `yaml:"train,omitempty,flow"`
	Sweep    *Sweep    `yaml:"sweep,omitempty"`
	// Forfeit makes a fault in a test game cost that game, and not the run.
	Forfeit bool `yaml:"forfeit,omitempty"`
}

// TeamEntry is an entry of `teams`. It has either Ghosts or an Agent, of which each ghost gets one.
type TeamEntry struct {
	AgentEntry `yaml:",inline"`
	Ghosts     rules.Names `yaml:"ghosts,omitempty,flow"`
	// Driven plays the Ghosts as agents, so that Pac-Man's model does not know them.
	Driven   bool  `yaml:"driven,omitempty"`
	Share    *bool `yaml:"share,omitempty"`
	Delay    *int  `yaml:"delay,omitempty"`
	Reverses *bool `yaml:"reverses,omitempty"`
}

// Timeout returns move_timeout as a duration.
func (f File) Timeout() time.Duration { return time.Duration(f.MoveTimeout * float64(time.Second)) }

// Text returns the config as YAML.
func (f File) Text() ([]byte, error) { return yaml.Dump(f, yaml.WithLineWidth(-1)) }

// PlainJSON returns a value's YAML form as JSON with sorted keys, so that equal values give equal bytes.
func PlainJSON(value any) (json.RawMessage, error) {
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

func newDecoder() *strictyaml.Decoder {
	return &strictyaml.Decoder{Advice: map[reflect.Type]string{
		reflect.TypeFor[File]():       "changes to the game go under `rules`, as in `rules: {base: berkeley, lives: 3}`",
		reflect.TypeFor[AgentEntry](): "an agent with options is written `{agent: expectimax, params: {depth: 2}}`",
		reflect.TypeFor[TeamEntry]():  "a team is written `{name: two, ghosts: [blinky, pinky]}` or `{agent: pack, delay: 2}`",
		reflect.TypeFor[Sweep]():      "the options to try go under `grid` or `random`, as in `sweep: {grid: {gamma: [0.8, 0.9]}}`",
	}, Lists: map[reflect.Type]string{
		reflect.TypeFor[Training](): "Stages",
	}, Shorthand: map[reflect.Type]string{
		reflect.TypeFor[rules.Spec](): "base",
		reflect.TypeFor[MazeEntry]():  "maze",
		reflect.TypeFor[MazeSource](): "maze",
		reflect.TypeFor[AgentEntry](): "agent",
		reflect.TypeFor[TeamEntry]():  "agent",
	}}
}

func (l *loader) checkFile(c *File) error {
	switch {
	case len(c.Agents) == 0:
		return l.Errorf("agents", "name at least one agent, as in `agents: [greedy]`")
	case len(c.Mazes) == 0:
		return l.Errorf("mazes", "name at least one maze, or leave the key out for classic")
	case len(c.Agents) > maxAgents:
		return l.Errorf("agents", "there are %d, and the limit is %d", len(c.Agents), maxAgents)
	case len(c.Teams) > maxTeams:
		return l.Errorf("teams", "there are %d, and the limit is %d", len(c.Teams), maxTeams)
	case c.MoveTimeout < 0.001 || c.MoveTimeout > maxMoveTimeout:
		return l.Errorf("move_timeout", "is %v, but must be from 0.001 to %d seconds", c.MoveTimeout, maxMoveTimeout)
	}
	if err := c.Legend.Validate(); err != nil {
		return l.Errorf("legend", "%w", err)
	}
	return cmp.Or(
		l.checkName("name", c.Name),
		l.checkCount("runs", c.Runs, 1, maxRuns),
		l.checkCount("episodes", c.Episodes, 1, MaxEpisodes),
		l.checkCount("max_steps", c.MaxSteps, 1, maxSteps),
	)
}

func (l *loader) checkCount(path string, count, least, most int) error {
	if count < least || count > most {
		return l.Errorf(path, "is %d, but must be from %d to %d", count, least, most)
	}
	return nil
}

func (l *loader) checkName(path, name string) error {
	switch {
	case strings.TrimSpace(name) == "":
		return l.Errorf(path, "must not be blank")
	case utf8.RuneCountInString(name) > MaxNameLength:
		return l.Errorf(path, "is longer than %d characters", MaxNameLength)
	case escape.Line(name) != name:
		return l.Errorf(path, "%q holds a line break or another control character", name)
	}
	return nil
}
