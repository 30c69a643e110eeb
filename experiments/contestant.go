package experiments

import (
	"cmp"
	"context"
	"errors"
	"io"
	"reflect"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/pacrl/pacrl/agents"
	"github.com/pacrl/pacrl/agents/belief"
	"github.com/pacrl/pacrl/internal/strictyaml"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
)

// contestant is a resolved entry of `agents`: a value of the column "agent".
type contestant struct {
	entry   agentEntry
	kind    Kind
	trainOn []*mazes.Maze
	belief  *belief.Options
	// unloadable is why its `load` file cannot be read. It fails this
	// contestant's trials, and leaves the others to finish.
	unloadable error
	// candidates are the settings that a sweep tries, and choice is one of them in words.
	candidates []*contestant
	choice     string
}

func (c *contestant) sight(t *task) pacman.Sight {
	return *cmp.Or(c.entry.Sight, &t.rules.Pacman.Sight)
}

// build returns a new agent, untrained, with options of its own.
func (c *contestant) build(files *inputs) (agents.Agent, error) {
	options := c.kind.defaults()
	if err := newDecoder().Decode(&c.entry.Params.Node, options, "params"); err != nil {
		return nil, err
	}
	for _, key := range c.kind.Files {
		if file := strictyaml.Field(reflect.ValueOf(options).Elem(), key); file.String() != "" {
			file.SetString(files.sources[file.String()])
		}
	}
	return c.kind.build(options)
}

// release closes an agent that holds a process or a file.
func release(agent agents.Agent) error {
	if closer, ok := agent.(io.Closer); ok {
		return closer.Close()
	}
	return nil
}

func (l *loader) loadContestants() error {
	for i := range l.config.Agents {
		entry, path := &l.config.Agents[i], strictyaml.Index("agents", i)
		c, err := l.loadContestant(*entry, path)
		if err != nil {
			return err
		}
		if slices.ContainsFunc(l.contestants, func(other *contestant) bool { return other.entry.Name == c.entry.Name }) {
			return l.Errorf(path, "two agents are named %q: give one another `name`", c.entry.Name)
		}
		if err := l.admit(c, path); err != nil {
			return err
		}
		*entry, l.contestants = c.entry, append(l.contestants, c)
	}
	return nil
}

func (l *loader) loadContestant(entry agentEntry, path string) (*contestant, error) {
	if entry.Agent == "" {
		return nil, l.Errorf(path, "say which agent, as in `{agent: greedy}`")
	}
	kind, err := l.catalogue.Kind(entry.Agent)
	if err != nil && l.inputs.sealed {
		return nil, l.Errorf(path+".agent", "this program has no agent %q: open the folder with the program that made it", entry.Agent)
	} else if err != nil {
		return nil, l.Errorf(path+".agent", "%w", err)
	}
	entry.Name = cmp.Or(entry.Name, entry.Agent)
	c := &contestant{entry: entry, kind: kind}
	if err := cmp.Or(l.checkName(path+".name", entry.Name), l.resolveLearning(c, path), l.resolveBelief(c, path+".belief")); err != nil {
		return nil, err
	}
	if err := l.resolveParams(c, path+".params"); err != nil {
		return nil, err
	}
	if entry.Sweep != nil {
		return c, l.loadCandidates(c, path+".sweep")
	}
	return c, l.tryConstructor(c, path+".params")
}

// resolveParams spells out all of a contestant's options, the defaults too.
func (l *loader) resolveParams(c *contestant, path string) error {
	options := c.kind.defaults()
	if err := l.Decode(&c.entry.Params.Node, options, path); err != nil {
		return err
	}
	for _, key := range c.kind.Files {
		file := strictyaml.Field(reflect.ValueOf(options).Elem(), key)
		stored, err := l.inputs.addOnce(file.String())
		if err != nil {
			return l.Errorf(strictyaml.Join(path, key), "%w", err)
		}
		file.SetString(stored)
	}
	params, err := strictyaml.Encode(options)
	if err != nil {
		return l.Errorf(path, "%w", err)
	}
	c.entry.Params.Node = *params
	return nil
}

// tryConstructor has the agent check its options. A constructor that panics or
// hangs is no mistake in the config, and is left to fail its trials.
func (l *loader) tryConstructor(c *contestant, path string) error {
	if c.kind.RunsCommand && l.inputs.sealed {
		return nil
	}
	err := supervise(context.Background(), l.moveTimeout(), func(context.Context, *pulse) error {
		agent, err := c.build(l.inputs)
		if err != nil {
			return err
		}
		return release(agent)
	})
	if _, crashed := errors.AsType[crash](err); err == nil || crashed {
		return nil
	}
	// Constructors name the option that they refuse, which gives the line.
	for _, word := range strings.FieldsFunc(err.Error(), func(r rune) bool { return strings.ContainsRune(" :,\"`", r) }) {
		if strictyaml.Field(reflect.ValueOf(c.kind.defaults()).Elem(), word).IsValid() {
			return l.Errorf(strictyaml.Join(path, word), "%w", err)
		}
	}
	return l.Errorf(path, "%w", err)
}

func (l *loader) resolveLearning(c *contestant, path string) (err error) {
	entry := &c.entry
	switch {
	case !c.kind.learns && entry.Train != nil:
		return l.Errorf(path+".train", "%s does not learn", entry.Agent)
	case !c.kind.learns && entry.Load != "":
		return l.Errorf(path+".load", "%s does not learn, so there is nothing to load", entry.Agent)
	case entry.Load != "":
		var stored string
		stored, c.unloadable = l.inputs.add(entry.Load)
		entry.Load = cmp.Or(stored, entry.Load)
	case c.kind.learns && entry.Train == nil:
		entry.Train = &training{}
	}
	if entry.Train == nil {
		return nil
	}
	if entry.Train.Mazes != nil {
		if c.trainOn, err = l.loadMazes(entry.Train.Mazes, path+".train.mazes"); err != nil {
			return err
		}
	}
	return l.resolveTraining(entry.Train, c.kind, path+".train")
}

// resolveBelief reads `belief`, which is true, false or the options of the wrapper.
func (l *loader) resolveBelief(c *contestant, path string) error {
	given, options, wanted := c.entry.Belief.Node, belief.DefaultOptions(), true
	var target any = &options
	if given.Kind == yaml.ScalarNode {
		target = &wanted
	}
	c.entry.Belief.Node = yaml.Node{}
	if err := l.Decode(&given, target, path); err != nil || !wanted || given.IsZero() {
		return err
	}
	if c.entry.Train != nil {
		return l.Errorf(path, "a learner trains on what it sees: train it with `sight: full`, then `load` it with a belief")
	}
	if _, err := belief.New(&agents.Random{}, options); err != nil {
		return l.Errorf(path, "%w", err)
	}
	resolved, err := strictyaml.Encode(options)
	if err != nil {
		return err
	}
	c.belief, c.entry.Belief.Node = &options, *resolved
	return nil
}

// admit checks that a contestant can see enough of every task, and sets up its games.
func (l *loader) admit(c *contestant, path string) (err error) {
	for _, t := range l.tasks {
		sight := c.sight(t)
		if c.kind.FullSight && sight != pacman.FullSight && c.belief == nil {
			return l.Errorf(path, "%[1]s needs full sight but has %[2]v sight on %[3]q: write {agent: %[1]s, sight: full}, "+
				"or {agent: %[1]s, belief: true} to let it guess what it cannot see", c.entry.Agent, sight, t.name)
		}
		if t.envs[sight] == nil {
			if t.envs[sight], err = t.newEnv(sight, t.levels...); err != nil {
				return l.Errorf(path+".sight", "%w", err)
			}
		}
	}
	return nil
}
