package config

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/pacrl/pacrl/internal/check"
	"github.com/pacrl/pacrl/internal/strictyaml"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
	"github.com/pacrl/pacrl/pacman/variation"
)

const maxStages = 100

// Stage is a resolved `train` block, or one entry of a curriculum.
type Stage struct {
	Entry   *Training
	Mazes   []*mazes.Maze
	Shaping *variation.Shaping
	// Against is empty for the rules' own ghosts, and in self-play.
	Against []Opponent

	partner *Partner
	path    string
	set     *variation.Set
	// tasks has each task with the stage's rules, if it changes them.
	tasks map[*Task]*Task
}

// IsPlain reports whether the stage has no shaping, rules, sticky actions or random starts. It may name mazes.
func (s *Stage) IsPlain(t *Task) bool {
	return s.Shaping == nil && s.tasks == nil && s.Options(t) == variation.Options{Mazes: s.set}
}

// Options returns the stage's variations, which are the task's unless it has its own.
func (s *Stage) Options(t *Task) variation.Options {
	return variation.Options{
		Sticky: *cmp.Or(s.Entry.Sticky, &t.Sticky), RandomStart: *cmp.Or(s.Entry.RandomStart, &t.RandomStart),
		Mazes: cmp.Or(s.set, t.Split[variation.Train]),
	}
}

// Env returns the stage's rules on some mazes: by default its first, or else the task's.
func (s *Stage) Env(a *Agent, t *Task, levels ...*mazes.Maze) (*pacman.Env, error) {
	if changed := s.tasks[t.Base()]; changed != nil {
		t = t.team.withGhosts(changed)
	}
	if len(levels) == 0 && len(s.Mazes) > 0 {
		levels = s.Mazes[:1]
	} else if len(levels) == 0 {
		levels = t.Levels
	}
	return t.NewEnv(a.Sight(t), levels...)
}

// Games returns the episodes that the agent trains on for the task.
func (s *Stage) Games(a *Agent, t *Task) (*variation.Games, error) {
	env, err := s.Env(a, t)
	if err != nil {
		return nil, err
	}
	return variation.New(env, s.Options(t))
}

// TrainsOnSet reports whether a stage of the agent plays the training part of the task's set.
func (a *Agent) TrainsOnSet(t *Task) bool {
	return t.Split != nil && slices.ContainsFunc(a.Stages, func(s *Stage) bool { return s.set == nil })
}

// resolveCurriculum resolves each stage, and gives the whole training their total budget.
func (l *loader) resolveCurriculum(a *Agent, path string) error {
	whole := a.Entry.Train
	if len(whole.Stages) == 0 || len(whole.Stages) > maxStages {
		return l.Errorf(path, "has %d stages, but must have from 1 to %d", len(whole.Stages), maxStages)
	}
	total := 0
	for i := range whole.Stages {
		t, at := &whole.Stages[i], strictyaml.Index(path, i)
		switch {
		case t.Stages != nil:
			return l.Errorf(at, "a stage cannot be a list")
		case (t.Steps == nil) == (t.Episodes == nil):
			return l.Errorf(at, "give the stage either `episodes` or `steps`")
		case (t.Steps == nil) != (whole.Stages[0].Steps == nil):
			return l.Errorf(at+"."+t.unit(), "the first stage counts %s, and so must every other", whole.Stages[0].unit())
		case t.TargetWinRate != 0 && i < len(whole.Stages)-1:
			return l.Errorf(at+".target_win_rate", "ends the whole training, so only the last stage may have it")
		case t.EvalEpisodes != nil && whole.EvalEpisodes != nil && *t.EvalEpisodes != *whole.EvalEpisodes:
			return l.Errorf(at+".eval_episodes", "an earlier stage has %d, and a curve has the same games at every point", *whole.EvalEpisodes)
		}
		if err := cmp.Or(l.checkCount(at+"."+t.unit(), t.Budget(), 1, t.most()-total), l.resolveStage(a, t, at)); err != nil {
			return err
		}
		total, whole.EvalEpisodes = total+t.Budget(), cmp.Or(t.EvalEpisodes, whole.EvalEpisodes)
	}
	last := &whole.Stages[len(whole.Stages)-1]
	if whole.TargetWinRate = last.TargetWinRate; last.Steps != nil {
		whole.Steps = &total
	} else {
		whole.Episodes = &total
	}
	whole.EvalEvery = new(max(1, (whole.Spent(a.Loaded(0).Progress)+total)/pointsOnCurve))
	for _, stage := range a.Stages {
		t := stage.Entry
		t.EvalEvery, t.EvalEpisodes = cmp.Or(t.EvalEvery, whole.EvalEvery), whole.EvalEpisodes
		if err := l.resolveTraining(a, t, stage.path); err != nil {
			return err
		}
	}
	whole.EvalEpisodes = last.EvalEpisodes
	return nil
}

// resolveStage reads what a `train` block, or a stage, says of its games and rewards.
func (l *loader) resolveStage(a *Agent, t *Training, path string) (err error) {
	s := &Stage{Entry: t, path: path}
	a.Stages = append(a.Stages, s)
	if t.Sticky != nil {
		if err := check.Sticky(*t.Sticky); err != nil {
			return l.Errorf(path+".sticky", "%w", err)
		}
	}
	if err := cmp.Or(l.checkAgainst(a, t, path), l.resolveShaping(a, s), l.resolveStageRules(s)); err != nil || t.Mazes == nil {
		return err
	}
	filled := !slices.ContainsFunc(l.tasks, func(t *Task) bool { return !cmp.Or(s.tasks[t], t).Rules.Board.PelletsEverywhere })
	if s.Mazes, err = l.loadMazes(t.Mazes, path+".mazes", filled); err != nil {
		return err
	}
	s.set = new(variation.Set)
	for _, maze := range s.Mazes {
		if err := s.set.Add(maze); err != nil {
			return l.Errorf(path+".mazes", "%w", err)
		}
	}
	return l.checkUnseen(a, s, path+".mazes")
}

func defaultShaping() *variation.Shaping { return &variation.Shaping{Points: 1} }

func (l *loader) resolveShaping(a *Agent, s *Stage) error {
	given, path := &s.Entry.Shaping.Node, s.path+".shaping"
	if given.IsZero() {
		return nil
	}
	s.Shaping = defaultShaping()
	if err := l.Decode(given, s.Shaping, path); err != nil {
		return err
	}
	if err := s.Shaping.Validate(); err != nil {
		return l.Errorf(path, "%w", err)
	}
	resolved, err := l.spellOut(s.Shaping, defaultShaping(), given)
	if err != nil {
		return err
	}
	if len(given.Content) < len(resolved.Content) && strictyaml.Lookup(given, "death") != nil && s.Shaping.Death == 0 {
		l.note(a, "a shaping with `death: 0` leaves the learner's own cost of a death; `params: {death_cost: 0}` removes that")
	}
	*given = *resolved
	return nil
}

// resolveStageRules applies the stage's changes to the rules of every task.
func (l *loader) resolveStageRules(s *Stage) error {
	if s.Entry.Rules == nil {
		return nil
	}
	given := *s.Entry.Rules
	s.tasks = map[*Task]*Task{}
	for _, t := range l.tasks {
		changed := *t
		s.Entry.Rules.Ghosts = slices.Clone(given.Ghosts) // resolving renames the files among them
		if err := l.resolveRules(&changed, s.Entry.Rules, s.path+".rules"); err != nil {
			return err
		}
		s.tasks[t] = &changed
	}
	return nil
}

// describeMaze words a maze and its size for a message.
func describeMaze(maze *mazes.Maze) string {
	return fmt.Sprintf("the %dx%d maze %q", maze.Width(), maze.Height(), maze.Name())
}
