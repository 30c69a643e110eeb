package config

import (
	"cmp"
	"fmt"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"github.com/pacrl/pacrl/agents/rulebased"
	"github.com/pacrl/pacrl/internal/check"
	"github.com/pacrl/pacrl/internal/strictyaml"
	"github.com/pacrl/pacrl/internal/suggest"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
	"github.com/pacrl/pacrl/pacman/rules"
	"github.com/pacrl/pacrl/pacman/variation"
)

// Task is one game that every agent plays: a value of the column "maze".
type Task struct {
	Name   string
	Levels []*mazes.Maze
	Spec   rules.Spec
	Rules  pacman.Rules

	Sticky      float64
	RandomStart bool
	// Split is set if episodes draw their mazes. Levels then has only the first test maze.
	Split variation.Split

	generated bool
	// If a team's ghosts replace the rules' own, base is the task with the rules' own.
	// Several teams may share the task, and team is the first of them.
	team *Team
	base *Task
	// ownGhosts are the behaviours, not built in, that the spec may name.
	ownGhosts []pacman.Behaviour
	// envs has the game under each sight that an agent has.
	envs map[pacman.Sight]*pacman.Env
}

// Env returns the game under a sight, or nil if neither the rules nor an agent have that sight.
func (t *Task) Env(sight pacman.Sight) *pacman.Env { return t.envs[sight] }

// Base returns the task with the rules' own ghosts.
func (t *Task) Base() *Task { return cmp.Or(t.base, t) }

// Varies reports whether the task has sticky actions, random starts or a set of mazes.
func (t *Task) Varies() bool { return t.Sticky > 0 || t.RandomStart || t.Split != nil }

// Games returns the task's episodes under a sight, on a part of its set if it has one.
func (t *Task) Games(sight pacman.Sight, part string) (*variation.Games, error) {
	return variation.New(t.Env(sight), variation.Options{Sticky: t.Sticky, RandomStart: t.RandomStart, Mazes: t.Split[part]})
}

// NewEnv returns the task's rules on some mazes, as an agent with that sight meets them.
func (t *Task) NewEnv(sight pacman.Sight, levels ...*mazes.Maze) (*pacman.Env, error) {
	r := t.Rules
	r.Pacman.Sight = sight
	return pacman.New(r, levels[0], levels[1:]...)
}

func (l *loader) loadTasks() error {
	shared := Task{Spec: l.file.Rules, ownGhosts: slices.Clone(l.catalogue.addedGhosts)}
	if err := l.resolveRules(&shared, &l.file.Rules, "rules"); err != nil {
		return err
	}
	l.file.Rules.Base = shared.Rules.Name
	for i := range l.file.Mazes {
		if err := l.loadMazeEntry(shared, &l.file.Mazes[i], strictyaml.Index("mazes", i)); err != nil {
			return err
		}
	}
	return nil
}

func (l *loader) loadMazeEntry(t Task, entry *MazeEntry, path string) error {
	if entry.Rules != nil {
		if err := l.resolveRules(&t, entry.Rules, path+".rules"); err != nil {
			return err
		}
	}
	if err := check.Sticky(entry.Sticky); err != nil {
		return l.Errorf(path+".sticky", "%w", err)
	}
	t.Sticky, t.RandomStart, t.generated = entry.Sticky, entry.RandomStart, !entry.Generate.IsZero()
	if entry.Sample != nil {
		return l.loadSample(t, entry, path)
	}
	if entry.Levels != nil {
		if !reflect.ValueOf(entry.MazeSource).IsZero() {
			return l.Errorf(path, "`levels` names the mazes, so maze, generate, count, legend and start belong inside it")
		}
		levels, err := l.loadMazes(entry.Levels, path+".levels", t.Rules.Board.PelletsEverywhere)
		if err != nil {
			return err
		}
		names := make([]string, len(levels))
		for i, maze := range levels {
			names[i] = maze.Name()
		}
		return l.addTask(t, cmp.Or(entry.Name, strings.Join(names, "+")), levels, path)
	}
	found, err := l.mazesAt(path, func() ([]*mazes.Maze, error) {
		return l.loadMaze(&entry.MazeSource, path, t.Rules.Board.PelletsEverywhere)
	})
	if err != nil {
		return err
	}
	for i, maze := range found {
		name := cmp.Or(entry.Name, maze.Name())
		if entry.Name != "" && entry.Count != nil {
			name = fmt.Sprintf("%s-%d", entry.Name, i+1)
		}
		if err := l.addTask(t, name, found[i:i+1], path); err != nil {
			return err
		}
	}
	return nil
}

func (l *loader) addTask(t Task, name string, levels []*mazes.Maze, path string) error {
	if err := l.checkName(path+".name", name); err != nil {
		return err
	}
	if slices.ContainsFunc(l.tasks, func(other *Task) bool { return other.Name == name }) {
		return l.Errorf(path, "two mazes are named %q: give one another `name`", name)
	}
	if len(l.tasks) == maxMazes {
		return l.Errorf(path, "there are more than %d mazes", maxMazes)
	}
	t.Name, t.Levels = name, levels
	if err := t.resetEnvs(); err != nil {
		return l.Errorf(path, "%w", err)
	}
	l.tasks = append(l.tasks, &t)
	return nil
}

// resetEnvs leaves the task with one game: that under the rules' own sight.
func (t *Task) resetEnvs() error {
	env, err := t.NewEnv(t.Rules.Pacman.Sight, t.Levels...)
	t.envs = map[pacman.Sight]*pacman.Env{t.Rules.Pacman.Sight: env}
	return err
}

// String names the task in a message.
func (t *Task) String() string {
	if t.team != nil {
		return fmt.Sprintf("%q against %q", t.Name, t.team.Entry.Name)
	}
	return fmt.Sprintf("%q", t.Name)
}

// resolveRules applies changes to a task's rules. Changes that name a base start afresh from it.
func (l *loader) resolveRules(t *Task, changes *rules.Spec, path string) (err error) {
	if _, err := (rules.Spec{Base: changes.Base}).Rules(); err != nil {
		return l.Errorf(path+".base", "%w", err)
	}
	for i, name := range changes.Ghosts {
		if slices.Contains(l.catalogue.Ghosts(), name) {
			if err := l.checkOrigin("ghost", name, l.catalogue.isNewGhost(name)); err != nil {
				return l.Errorf(strictyaml.Index(path+".ghosts", i), "%w", err)
			}
			continue
		}
		if !strings.ContainsAny(name, "./") {
			return l.Errorf(strictyaml.Index(path+".ghosts", i), "%w", cmp.Or(l.catalogue.misplacedTeam(name), suggest.Unknown("ghost", name, l.catalogue.Ghosts())))
		}
		ghost, err := l.loadGhost(name)
		if err != nil {
			return l.Errorf(strictyaml.Index(path+".ghosts", i), "%w", err)
		}
		changes.Ghosts[i], t.ownGhosts = ghost.Name, append(slices.Clip(t.ownGhosts), ghost)
	}
	if changes.Base != "" {
		t.Spec = rules.Spec{}
	}
	for field, value := range reflect.ValueOf(*changes).Fields() {
		if !value.IsZero() {
			reflect.ValueOf(&t.Spec).Elem().FieldByIndex(field.Index).Set(value)
		}
	}
	if t.Rules, err = t.Spec.Rules(t.ownGhosts...); err != nil {
		return l.Errorf(path, "%w", err)
	}
	t.Spec.Base, t.Rules.MaxSteps = t.Rules.Name, l.file.MaxSteps
	return nil
}

// loadGhost reads a ghost's rule file. The behaviour takes the file's stored name.
func (l *loader) loadGhost(name string) (pacman.Behaviour, error) {
	stored, err := l.inputs.add(name)
	if err != nil {
		return pacman.Behaviour{}, err
	}
	ghost, err := rulebased.NewGhost(rulebased.Options{File: l.inputs.sources[stored]})
	ghost.Name = stored
	return ghost, err
}

// GhostNames returns the behaviour of each ghost.
func (t *Task) GhostNames() []string {
	team, count := t.Rules.Ghosts.Team, 0
	if len(team) == 0 {
		return nil
	}
	for _, maze := range t.Levels {
		count = max(count, len(maze.GhostStarts()))
	}
	if t.Split != nil {
		count = t.Split[variation.Test].Bounds().Ghosts
	}
	names := make([]string, count)
	for i := range names {
		names[i] = filepath.Base(team[i%len(team)].Name)
	}
	return names
}
