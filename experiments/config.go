package experiments

import (
	"cmp"
	"reflect"
	"strings"
	"unicode/utf8"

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
	maxNameLength  = 100
	maxAgents      = 200
	maxMazes       = 1000
	maxRuns        = 100_000
	maxEpisodes    = 100_000_000
	maxSteps       = 100_000_000
	maxEvaluations = 10_000 // in one run
	maxCandidates  = 10_000 // in one sweep
	maxTrials      = 300_000
	maxGames       = 10_000_000_000
	maxMoveTimeout = 7 * 24 * 60 * 60
)

// config is a config file. Loading resolves it: defaults are filled in, and
// paths point to the copies in the results folder.
type config struct {
	Format      int          `yaml:"format"`
	Name        string       `yaml:"name"`
	Description string       `yaml:"description,omitempty"`
	Rules       rules.Spec   `yaml:"rules,flow"`
	Legend      mazes.Legend `yaml:"legend,omitempty,flow"`
	Mazes       []mazeEntry  `yaml:"mazes"`
	Seed        uint64       `yaml:"seed"`
	Runs        int          `yaml:"runs"`
	Episodes    int          `yaml:"episodes"`
	MaxSteps    int          `yaml:"max_steps"`
	MoveTimeout float64      `yaml:"move_timeout"` // seconds
	Agents      []agentEntry `yaml:"agents"`
}

func defaultConfig(name string) config {
	return config{
		Format: configFormat, Name: name, Mazes: []mazeEntry{{mazeSource: mazeSource{Maze: "classic"}}},
		Seed: 1, Runs: 10, Episodes: 20, MaxSteps: 5000, MoveTimeout: 120,
	}
}

// mazeEntry is an entry of `mazes`: a task, or with a count several.
type mazeEntry struct {
	Name       string `yaml:"name,omitempty"`
	mazeSource `yaml:",inline"`
	Levels     []mazeSource `yaml:"levels,omitempty"`
	Rules      *rules.Spec  `yaml:"rules,omitempty,flow"`
}

// mazeSource says where a maze comes from.
type mazeSource struct {
	Maze     string              `yaml:"maze,omitempty"`
	Legend   mazes.Legend        `yaml:"legend,omitempty,flow"`
	Generate strictyaml.Fragment `yaml:"generate,omitempty"`
	// Count generates so many mazes, from consecutive seeds.
	Count *int `yaml:"count,omitempty"`
}

// agentEntry is an entry of `agents`.
type agentEntry struct {
	Agent  string              `yaml:"agent"`
	Name   string              `yaml:"name,omitempty"`
	Sight  *pacman.Sight       `yaml:"sight,omitempty"`
	Params strictyaml.Fragment `yaml:"params,omitempty"`
	Belief strictyaml.Fragment `yaml:"belief,omitempty"`
	Load   string              `yaml:"load,omitempty"`
	Train  *training           `yaml:"train,omitempty,flow"`
	Sweep  *sweep              `yaml:"sweep,omitempty"`
}

// training is an agent's `train` block.
type training struct {
	Episodes      *int         `yaml:"episodes"`
	EvalEvery     *int         `yaml:"eval_every"`
	EvalEpisodes  *int         `yaml:"eval_episodes"`
	TargetWinRate float64      `yaml:"target_win_rate,omitempty"`
	Mazes         []mazeSource `yaml:"mazes,omitempty"`
}

func newDecoder() *strictyaml.Decoder {
	return &strictyaml.Decoder{Advice: map[reflect.Type]string{
		reflect.TypeFor[config]():     "changes to the game go under `rules`, as in `rules: {base: berkeley, lives: 3}`",
		reflect.TypeFor[agentEntry](): "an agent with options is written `{agent: expectimax, params: {depth: 2}}`",
		reflect.TypeFor[sweep]():      "the options to try go under `grid` or `random`, as in `sweep: {grid: {gamma: [0.8, 0.9]}}`",
	}, Shorthand: map[reflect.Type]string{
		reflect.TypeFor[rules.Spec](): "base",
		reflect.TypeFor[mazeEntry]():  "maze",
		reflect.TypeFor[mazeSource](): "maze",
		reflect.TypeFor[agentEntry](): "agent",
	}}
}

func (l *loader) checkConfig(c *config) error {
	switch {
	case len(c.Agents) == 0:
		return l.Errorf("agents", "name at least one agent, as in `agents: [greedy]`")
	case len(c.Mazes) == 0:
		return l.Errorf("mazes", "name at least one maze, or leave the key out for classic")
	case len(c.Agents) > maxAgents:
		return l.Errorf("agents", "there are %d, and the limit is %d", len(c.Agents), maxAgents)
	case c.MoveTimeout < 0.001 || c.MoveTimeout > maxMoveTimeout:
		return l.Errorf("move_timeout", "is %v, but must be from 0.001 to %d seconds", c.MoveTimeout, maxMoveTimeout)
	}
	if err := c.Legend.Validate(); err != nil {
		return l.Errorf("legend", "%w", err)
	}
	return cmp.Or(
		l.checkName("name", c.Name),
		l.checkCount("runs", c.Runs, 1, maxRuns),
		l.checkCount("episodes", c.Episodes, 1, maxEpisodes),
		l.checkCount("max_steps", c.MaxSteps, 1, maxSteps),
	)
}

// resolveTraining fills in the defaults of a `train` block and checks it.
func (l *loader) resolveTraining(t *training, kind Kind, path string) error {
	const pointsOnCurve = 20
	t.Episodes = cmp.Or(t.Episodes, new(cmp.Or(kind.TrainEpisodes, 1000)))
	t.EvalEvery = cmp.Or(t.EvalEvery, new(max(1, *t.Episodes/pointsOnCurve)))
	t.EvalEpisodes = cmp.Or(t.EvalEpisodes, new(20))
	if err := cmp.Or(
		l.checkCount(path+".episodes", *t.Episodes, 0, maxEpisodes),
		l.checkCount(path+".eval_every", *t.EvalEvery, 0, maxEpisodes),
		l.checkCount(path+".eval_episodes", *t.EvalEpisodes, 0, maxEpisodes),
	); err != nil {
		return err
	}
	switch evaluates := *t.EvalEvery > 0 && *t.EvalEpisodes > 0; {
	case evaluates && *t.Episodes / *t.EvalEvery > maxEvaluations:
		return l.Errorf(path+".eval_every", "makes %d evaluations in a run, and the limit is %d", *t.Episodes / *t.EvalEvery, maxEvaluations)
	case t.TargetWinRate < 0 || t.TargetWinRate > 1:
		return l.Errorf(path+".target_win_rate", "is %v, but must be from 0 to 1", t.TargetWinRate)
	case t.TargetWinRate > 0 && !evaluates:
		return l.Errorf(path+".target_win_rate", "needs eval_every and eval_episodes above 0")
	}
	return nil
}

// games returns the most episodes that the training plays, evaluations included.
func (t *training) games() float64 {
	if t == nil {
		return 0
	}
	evaluations := 2
	if *t.EvalEvery > 0 {
		evaluations += *t.Episodes / *t.EvalEvery
	}
	return float64(*t.Episodes) + float64(evaluations)*float64(*t.EvalEpisodes)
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
	case utf8.RuneCountInString(name) > maxNameLength:
		return l.Errorf(path, "is longer than %d characters", maxNameLength)
	case escape.Line(name) != name:
		return l.Errorf(path, "%q holds a line break or another control character", name)
	}
	return nil
}
