// Package catalogue gives agents and ghosts the names that configs use.
//
// A package that offers an agent describes it with [Define], and so links neither
// the runner nor any other agent. Package builtin has pacrl's own agents, and
// package experiments runs them.
package catalogue

import (
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/pacrl/pacrl/internal/strictyaml"
	"github.com/pacrl/pacrl/internal/suggest"
	"github.com/pacrl/pacrl/pacman"
	"github.com/pacrl/pacrl/pacman/ghosts"
)

// Catalogue has the agents and ghosts that configs can name. The zero value
// has the built-in ghosts and no agents.
type Catalogue struct {
	builtin, added []Kind
	addedGhosts    []pacman.Behaviour
}

// New returns a catalogue whose built-in agents are those given.
func New(builtin []Kind) *Catalogue { return &Catalogue{builtin: slices.Clone(builtin)} }

// Add makes a kind of agent known under its name. It refuses a name that was added
// before or is built in since the first release, and shadows any newer built-in agent.
func (c *Catalogue) Add(kind Kind) error {
	if kind.build == nil || kind.Name == "" {
		return errors.New("a kind of agent must come from Define, and have a name")
	}
	if _, err := c.Kind(kind.Name); err == nil && !c.IsNewAgent(kind.Name) {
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
	c.builtin = slices.DeleteFunc(slices.Clone(c.builtin), named(kind.Name))
	c.added = append(c.added, kind)
	return nil
}

// AddGhost makes a ghost behaviour known under its name. It refuses and shadows as [Catalogue.Add] does.
func (c *Catalogue) AddGhost(ghost pacman.Behaviour) error {
	if ghost.Name == "" || slices.Contains(c.Ghosts(), ghost.Name) && !c.IsNewGhost(ghost.Name) {
		return fmt.Errorf("a ghost needs a name of its own, not %q", ghost.Name)
	}
	c.addedGhosts = append(c.addedGhosts, ghost)
	return nil
}

// Kinds returns the built-in kinds of agent, then the added ones.
func (c *Catalogue) Kinds() []Kind { return slices.Concat(c.builtin, c.added) }

// Kind returns the kind of agent with that name.
func (c *Catalogue) Kind(name string) (Kind, error) {
	kinds := c.Kinds()
	names := make([]string, len(kinds))
	for i, kind := range kinds {
		if names[i] = kind.Name; kind.Name == name {
			return kind, nil
		}
	}
	return Kind{}, suggest.Unknown("agent", name, names)
}

// Ghosts returns the names of the built-in ghosts, then of the added ones.
func (c *Catalogue) Ghosts() (names []string) {
	builtin := slices.DeleteFunc(ghosts.All(), func(ghost pacman.Behaviour) bool { return c.isAddedGhost(ghost.Name) })
	for _, ghost := range slices.Concat(builtin, c.addedGhosts) {
		names = append(names, ghost.Name)
	}
	return names
}

// IsAdded reports whether the agent of that name came from [Catalogue.Add].
func (c *Catalogue) IsAdded(agent string) bool {
	return slices.ContainsFunc(c.added, named(agent))
}

// AddedGhosts returns the behaviours that came from [Catalogue.AddGhost].
func (c *Catalogue) AddedGhosts() []pacman.Behaviour { return slices.Clone(c.addedGhosts) }

func (c *Catalogue) isAddedGhost(name string) bool {
	return slices.ContainsFunc(c.addedGhosts, func(ghost pacman.Behaviour) bool { return ghost.Name == name })
}
