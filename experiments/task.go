package experiments

import (
	"cmp"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/pacrl/pacrl/agents/rulebased"
	"github.com/pacrl/pacrl/internal/strictyaml"
	"github.com/pacrl/pacrl/internal/suggest"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
	"github.com/pacrl/pacrl/pacman/rules"
)

// task is one game that every agent plays: a value of the column "maze".
type task struct {
	name   string
	levels []*mazes.Maze
	spec   rules.Spec
	rules  pacman.Rules
	// ownGhosts are the behaviours, not built in, that the spec may name.
	ownGhosts []pacman.Behaviour
	// envs has the game under each sight that an agent has.
	envs map[pacman.Sight]*pacman.Env
}

// newEnv returns the task's rules on some mazes, as an agent with that sight meets them.
func (t *task) newEnv(sight pacman.Sight, levels ...*mazes.Maze) (*pacman.Env, error) {
	r := t.rules
	r.Pacman.Sight = sight
	return pacman.New(r, levels[0], levels[1:]...)
}

func (l *loader) loadTasks() error {
	shared := task{spec: l.config.Rules, ownGhosts: l.catalogue.ownGhosts}
	if err := l.resolveRules(&shared, &l.config.Rules, "rules"); err != nil {
		return err
	}
	l.config.Rules.Base = shared.rules.Name
	for i := range l.config.Mazes {
		if err := l.loadMazeEntry(shared, &l.config.Mazes[i], strictyaml.Index("mazes", i)); err != nil {
			return err
		}
	}
	return nil
}

func (l *loader) loadMazeEntry(t task, entry *mazeEntry, path string) error {
	if entry.Rules != nil {
		if err := l.resolveRules(&t, entry.Rules, path+".rules"); err != nil {
			return err
		}
	}
	if entry.Levels != nil {
		if !reflect.ValueOf(entry.mazeSource).IsZero() {
			return l.Errorf(path, "`levels` names the mazes, so maze, generate, count and legend belong inside it")
		}
		levels, err := l.loadMazes(entry.Levels, path+".levels")
		if err != nil {
			return err
		}
		names := make([]string, len(levels))
		for i, maze := range levels {
			names[i] = maze.Name()
		}
		return l.addTask(t, cmp.Or(entry.Name, strings.Join(names, "+")), levels, path)
	}
	found, err := l.remembered(path, func() ([]*mazes.Maze, error) { return l.loadMaze(&entry.mazeSource, path) })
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

func (l *loader) addTask(t task, name string, levels []*mazes.Maze, path string) error {
	if err := l.checkName(path+".name", name); err != nil {
		return err
	}
	if slices.ContainsFunc(l.tasks, func(other *task) bool { return other.name == name }) {
		return l.Errorf(path, "two mazes are named %q: give one another `name`", name)
	}
	if len(l.tasks) == maxMazes {
		return l.Errorf(path, "there are more than %d mazes", maxMazes)
	}
	t.name, t.levels = name, levels
	env, err := t.newEnv(t.rules.Pacman.Sight, levels...)
	if err != nil {
		return l.Errorf(path, "%w", err)
	}
	t.envs = map[pacman.Sight]*pacman.Env{t.rules.Pacman.Sight: env}
	l.tasks = append(l.tasks, &t)
	return nil
}

// resolveRules applies changes to a task's rules. Changes that name a base start afresh from it.
func (l *loader) resolveRules(t *task, changes *rules.Spec, path string) (err error) {
	if _, err := (rules.Spec{Base: changes.Base}).Rules(); err != nil {
		return l.Errorf(path+".base", "%w", err)
	}
	for i, name := range changes.Ghosts {
		if slices.Contains(l.catalogue.Ghosts(), name) {
			continue
		}
		if !strings.ContainsAny(name, "./") {
			return l.Errorf(strictyaml.Index(path+".ghosts", i), "%w", suggest.Unknown("ghost", name, l.catalogue.Ghosts()))
		}
		ghost, err := l.loadGhost(name)
		if err != nil {
			return l.Errorf(strictyaml.Index(path+".ghosts", i), "%w", err)
		}
		changes.Ghosts[i], t.ownGhosts = ghost.Name, append(slices.Clip(t.ownGhosts), ghost)
	}
	if changes.Base != "" {
		t.spec = rules.Spec{}
	}
	for field, value := range reflect.ValueOf(*changes).Fields() {
		if !value.IsZero() {
			reflect.ValueOf(&t.spec).Elem().FieldByIndex(field.Index).Set(value)
		}
	}
	if t.rules, err = t.spec.Rules(t.ownGhosts...); err != nil {
		return l.Errorf(path, "%w", err)
	}
	t.spec.Base, t.rules.MaxSteps = t.rules.Name, l.config.MaxSteps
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

// loadMazes returns the mazes of a list of sources, in order.
func (l *loader) loadMazes(sources []mazeSource, path string) ([]*mazes.Maze, error) {
	return l.remembered(path, func() (all []*mazes.Maze, err error) {
		for i := range sources {
			found, err := l.loadMaze(&sources[i], strictyaml.Index(path, i))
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

// remembered returns the mazes that the manifest has for a place in the
// config. Without a manifest it loads them, and notes them for one.
func (l *loader) remembered(path string, load func() ([]*mazes.Maze, error)) (found []*mazes.Maze, err error) {
	if !l.inputs.sealed {
		found, err = load()
		for _, maze := range found {
			l.mazeTexts[path] = append(l.mazeTexts[path], storedMaze{maze.Name(), maze.String()})
		}
		return found, err
	}
	for _, stored := range l.mazeTexts[path] {
		maze, err := mazes.Parse(stored.Text)
		if err != nil {
			return nil, l.Errorf(path, "%w", err)
		}
		found = append(found, maze.WithName(stored.Name))
	}
	if len(found) == 0 {
		return nil, l.Errorf(path, "the manifest lacks the maze's text")
	}
	return found, nil
}

func (l *loader) loadMaze(source *mazeSource, path string) ([]*mazes.Maze, error) {
	switch generated := !source.Generate.IsZero(); {
	case generated == (source.Maze != ""):
		return nil, l.Errorf(path, "give either `maze` (a built-in name or a file) or `generate`")
	case generated:
		return l.generateMazes(source, path)
	case source.Count != nil:
		return nil, l.Errorf(path+".count", "only generated mazes have a count")
	case slices.Contains(mazes.Names(), source.Maze):
		maze, err := mazes.Builtin(source.Maze)
		return []*mazes.Maze{maze}, err
	}
	stored, err := l.inputs.add(source.Maze)
	if err != nil && !strings.ContainsAny(source.Maze, "./") {
		err = fmt.Errorf("no such file, and %w", suggest.Unknown("maze", source.Maze, mazes.Names()))
	}
	if err != nil {
		return nil, l.Errorf(path, "%w", err)
	}
	legend := mazes.Legend{}
	maps.Copy(legend, l.config.Legend)
	maps.Copy(legend, source.Legend)
	file := l.inputs.sources[stored]
	if slices.Contains(mazes.Names(), file) {
		file = "./" + file
	}
	maze, err := legend.Load(file)
	if err != nil {
		return nil, l.Errorf(path, "%w", err)
	}
	source.Maze = stored
	return []*mazes.Maze{maze}, nil
}

func (l *loader) generateMazes(source *mazeSource, path string) ([]*mazes.Maze, error) {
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
