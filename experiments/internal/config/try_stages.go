package config

import (
	"cmp"
	"context"
	"errors"

	"github.com/pacrl/pacrl/agents"
	"github.com/pacrl/pacrl/internal/strictyaml"
	"github.com/pacrl/pacrl/learn"
	"github.com/pacrl/pacrl/learn/input"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
	"github.com/pacrl/pacrl/pacman/variation"
)

// tryStages refuses a training whose games cannot be played, or whose knowledge cannot serve in the task.
func (l *loader) tryStages(a *Agent, t *Task, path string) error {
	if a.Kind.OneMaze && (t.Split != nil || t.RandomStart) {
		return l.Errorf(path, "what %s learns serves in one maze from one start, but %q has `sample` or `random_start`: use a learner such as linear-q", a.Entry.Agent, t.Name)
	}
	for _, s := range a.Stages {
		if a.Entry.Train.Budget() == 0 {
			break
		}
		if a.Kind.OneMaze {
			if err := l.checkOneMaze(a, t, s); err != nil {
				return err
			}
		}
		if _, err := s.Games(a, s.Task(t)); err != nil {
			return l.Errorf(s.path, "for %q: %w", t.Name, err)
		}
		if a.Kind.FullSight && a.Sight(cmp.Or(s.tasks[t], t)) != pacman.FullSight {
			return l.Errorf(s.path+".rules", "%s needs full sight", a.Entry.Agent)
		}
	}
	if !a.Kind.Neural() {
		return nil
	}
	var err error
	for _, tried := range a.variants() { // a sweep goes ahead if one candidate can play
		if err = l.checkInputSize(tried, t, path); err == nil {
			break
		}
	}
	return err
}

// checkOneMaze refuses to train a tabular learner on a game whose states differ from the task's.
func (l *loader) checkOneMaze(a *Agent, t *Task, s *Stage) error {
	if s.Options(t).RandomStart {
		return l.Errorf(s.path+".random_start", "what %s learns serves from one start: use a learner such as linear-q", a.Entry.Agent)
	}
	tested := t.Env(a.Sight(t))
	if len(l.teams) > 0 { // it then meets only the teams
		tested = s.Task(t).Env(a.Sight(t))
	}
	for _, maze := range s.Mazes {
		env, err := s.Env(a, t, maze)
		if err != nil {
			return l.Errorf(s.path+".mazes", "%s: %w", maze.Name(), err)
		}
		if learn.Describe(env.Model()).Layout != learn.Describe(tested.Model()).Layout {
			return l.Errorf(s.path+".mazes", "what %s learns on %q cannot serve on %q: train it on the maze that it plays, or use a learner such as linear-q",
				a.Entry.Agent, maze.Name(), t.Name)
		}
	}
	if s.Entry.Rules != nil || s.partner != nil {
		if err := l.tryTable(a, t, s, tested); err != nil {
			return l.Errorf(s.path+".rules", "%w", err)
		}
	}
	for _, team := range l.teams {
		if err := l.tryTable(a, t, s, team.Task(t).Env(a.Sight(t))); err != nil {
			return l.Errorf(s.path, "what %s learns cannot serve against %q: use a learner such as linear-q (%w)", a.Entry.Agent, team.Entry.Name, err)
		}
	}
	return nil
}

// tryTable has a tabular learner learn one step of a stage, and then start in the tested game.
func (l *loader) tryTable(a *Agent, t *Task, s *Stage, tested *pacman.Env) error {
	return l.try(func(ctx context.Context) error {
		env, err := s.Env(a, s.Task(t))
		if err != nil {
			return err
		}
		learner, err := a.variants()[0].build(l.inputs)
		if err != nil {
			return err
		}
		defer func() { _ = Close(learner) }()
		enough := errors.New("one step ties a table to its game")
		if _, err := agents.Play(ctx, env, learner, 0, agents.OnStep(func(step agents.Step) error {
			return cmp.Or(learner.(learn.Learner).Learn(step), enough)
		})); !errors.Is(err, enough) {
			return err
		}
		return learner.Start(ctx, agents.NewEpisode(tested, pacman.Pacman, 0))
	})
}

// checkInputSize refuses mazes for which a network would need another number of inputs than for the task's first.
func (l *loader) checkInputSize(a *Agent, t *Task, path string) error {
	name := strictyaml.Lookup(&a.Entry.Params.Node, "input")
	if name == nil || a.Added { // a user's network may have an input of its own
		return nil
	}
	encoding, err := input.Named(name.Value)
	if err != nil {
		return l.Errorf(path, "%w", err)
	}
	first := t.Levels[0]
	check := func(key string, all []*mazes.Maze) error {
		for _, maze := range all {
			if encoding.Size(maze) != encoding.Size(first) {
				return l.Errorf(key, "one network with input %q cannot play both %s and %s", encoding.Name, describeMaze(first), describeMaze(maze))
			}
		}
		return nil
	}
	err = check(path, t.eachSize())
	for _, s := range a.Stages {
		err = cmp.Or(err, check(s.path+".mazes", s.Mazes))
	}
	return err
}

// eachSize returns a maze of each size in each part of the task's set, if it has one.
func (t *Task) eachSize() (all []*mazes.Maze) {
	for _, part := range variation.Parts() {
		if set := t.Split[part]; set != nil {
			seen := map[mazes.Point]bool{}
			for i := range set.Len() {
				if size := set.Size(i); !seen[size] {
					seen[size], all = true, append(all, set.Maze(i))
				}
			}
		}
	}
	return all
}
