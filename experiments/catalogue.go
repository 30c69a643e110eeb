package experiments

import (
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/pacrl/pacrl/agents"
	"github.com/pacrl/pacrl/internal/strictyaml"
	"github.com/pacrl/pacrl/internal/suggest"
	"github.com/pacrl/pacrl/learn"
	"github.com/pacrl/pacrl/pacman"
	"github.com/pacrl/pacrl/pacman/ghosts"
)

// Kind is an agent as configs name it. Make one with [Define].
type Kind struct {
	Name    string
	Summary string
	// FullSight says that it must see the whole board, so that a config which
	// shows it less is refused before any work starts.
	FullSight bool
	// Files has the keys of the string options that name files. Such a file is
	// found relative to the config and copied into the results folder, and
	// editing it invalidates the trials that read it.
	Files []string
	// RunsCommand says that its options name a program to run. A results
	// folder plays it only with [Folder.AllowCommands].
	RunsCommand bool
	// TrainEpisodes is how long a learner trains unless the config says. 0 means 1000.
	TrainEpisodes int

	learns   bool
	added    bool       // not built in
	defaults func() any // a pointer to fresh options
	build    func(options any) (agents.Agent, error)
}

// Define describes a kind of agent by its package's DefaultOptions and New. The
// options are a struct, whose yaml tags are the keys of `params` in a config.
// If the agent is a [learn.Learner], configs can train, save and load it.
func Define[O any, A agents.Agent](name, summary string, defaults func() O, build func(O) (A, error)) Kind {
	return Kind{
		Name:     name,
		Summary:  summary,
		learns:   reflect.TypeFor[A]().Implements(reflect.TypeFor[learn.Learner]()),
		defaults: func() any { return new(defaults()) },
		build:    func(options any) (agents.Agent, error) { return build(*options.(*O)) },
	}
}

// Learns reports whether the kind's constructor returns a [learn.Learner].
func (k Kind) Learns() bool { return k.learns }

// Defaults returns the kind's options and their defaults, as `params` in a config.
func (k Kind) Defaults() (string, error) {
	params, err := strictyaml.Encode(k.defaults())
	if err != nil {
		return "", fmt.Errorf("the options of agent %q: %w", k.Name, err)
	}
	return strictyaml.Text(params)
}

// Catalogue has the agents and ghosts that configs can name.
type Catalogue struct {
	kinds     []Kind
	ownGhosts []pacman.Behaviour
}

// NewCatalogue returns a catalogue of the built-in agents and ghosts.
func NewCatalogue() *Catalogue { return &Catalogue{kinds: builtinKinds()} }

// Add makes a kind of agent known under its name.
func (c *Catalogue) Add(kind Kind) error {
	if kind.build == nil || kind.Name == "" {
		return errors.New("a kind of agent must come from Define, and have a name")
	}
	if _, err := c.Kind(kind.Name); err == nil {
		return fmt.Errorf("the catalogue already has an agent %q", kind.Name)
	}
	options := reflect.ValueOf(kind.defaults()).Elem()
	if options.Kind() != reflect.Struct {
		return fmt.Errorf("the options of agent %q must be a struct, not %v", kind.Name, options.Type())
	}
	for _, key := range kind.Files {
		if strictyaml.Field(options, key).Kind() != reflect.String {
			return fmt.Errorf("agent %q has no string option %q to name a file", kind.Name, key)
		}
	}
	if _, err := kind.Defaults(); err != nil {
		return err
	}
	kind.added = true
	c.kinds = append(c.kinds, kind)
	return nil
}

// AddGhost makes a ghost behaviour known under its name.
func (c *Catalogue) AddGhost(ghost pacman.Behaviour) error {
	if ghost.Name == "" || slices.Contains(c.Ghosts(), ghost.Name) {
		return fmt.Errorf("a ghost needs a name of its own, not %q", ghost.Name)
	}
	c.ownGhosts = append(c.ownGhosts, ghost)
	return nil
}

// Kinds returns the built-in kinds of agent, then the added ones.
func (c *Catalogue) Kinds() []Kind { return slices.Clone(c.kinds) }

// Kind returns the kind of agent with that name.
func (c *Catalogue) Kind(name string) (Kind, error) {
	names := make([]string, len(c.kinds))
	for i, kind := range c.kinds {
		if names[i] = kind.Name; kind.Name == name {
			return kind, nil
		}
	}
	return Kind{}, suggest.Unknown("agent", name, names)
}

// Ghosts returns the names of the built-in ghosts, then of the added ones.
func (c *Catalogue) Ghosts() (names []string) {
	for _, ghost := range slices.Concat(ghosts.All(), c.ownGhosts) {
		names = append(names, ghost.Name)
	}
	return names
}
