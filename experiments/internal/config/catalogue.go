package config

import (
	"fmt"
	"slices"

	"github.com/pacrl/pacrl/catalogue"
	"github.com/pacrl/pacrl/internal/suggest"
	"github.com/pacrl/pacrl/pacman"
	"github.com/pacrl/pacrl/pacman/ghosts"
)

// Catalogue has the agents, teams and ghosts that configs can name. The zero value
// has only the built-in ghosts.
type Catalogue struct {
	builtin, added           []catalogue.Kind
	builtinTeams, addedTeams []catalogue.Kind
	addedGhosts              []pacman.Behaviour
}

// NewCatalogue returns a catalogue whose built-in agents and teams are those given.
func NewCatalogue(builtin []catalogue.Kind, teams ...catalogue.Kind) *Catalogue {
	return &Catalogue{builtin: slices.Clone(builtin), builtinTeams: slices.Clone(teams)}
}

// Add makes a kind of agent known under its name. It refuses a name that was added
// before or is built in since the first release, and shadows any newer built-in agent.
func (c *Catalogue) Add(kind catalogue.Kind) error {
	if err := kind.Validate(); err != nil {
		return err
	}
	if _, err := c.Kind(kind.Name); err == nil && !c.isNewAgent(kind.Name) {
		return fmt.Errorf("the catalogue already has an agent %q", kind.Name)
	}
	c.builtin = slices.DeleteFunc(slices.Clone(c.builtin), named(kind.Name))
	c.added = append(c.added, kind)
	return nil
}

// AddTeam makes a kind of team known under its name. It refuses a name that was added before, and shadows a built-in team.
func (c *Catalogue) AddTeam(kind catalogue.Kind) error {
	if err := kind.Validate(); err != nil {
		return err
	}
	if slices.ContainsFunc(c.addedTeams, named(kind.Name)) {
		return fmt.Errorf("the catalogue already has a team %q", kind.Name)
	}
	c.builtinTeams = slices.DeleteFunc(slices.Clone(c.builtinTeams), named(kind.Name))
	c.addedTeams = append(c.addedTeams, kind)
	return nil
}

// AddGhost makes a ghost behaviour known under its name. It refuses and shadows as [Catalogue.Add] does.
func (c *Catalogue) AddGhost(ghost pacman.Behaviour) error {
	if ghost.Name == "" || slices.Contains(c.Ghosts(), ghost.Name) && !c.isNewGhost(ghost.Name) {
		return fmt.Errorf("a ghost needs a name of its own, not %q", ghost.Name)
	}
	c.addedGhosts = append(c.addedGhosts, ghost)
	return nil
}

// Kinds returns the built-in kinds of agent, then the added ones.
func (c *Catalogue) Kinds() []catalogue.Kind { return slices.Concat(c.builtin, c.added) }

// Kind returns the kind of agent with that name.
func (c *Catalogue) Kind(name string) (catalogue.Kind, error) {
	return findKind("agent", name, c.Kinds())
}

// Teams returns the built-in kinds of team, then the added ones.
func (c *Catalogue) Teams() []catalogue.Kind { return slices.Concat(c.builtinTeams, c.addedTeams) }

// misplacedTeam returns an error if a name that was given for an agent or a ghost is a team's.
func (c *Catalogue) misplacedTeam(name string) error {
	if !slices.ContainsFunc(c.Teams(), named(name)) {
		return nil
	}
	return fmt.Errorf("%s is a team of ghosts: a config names it in `teams: [%[1]s]`", name)
}

func findKind(what, name string, kinds []catalogue.Kind) (catalogue.Kind, error) {
	names := make([]string, len(kinds))
	for i, kind := range kinds {
		if names[i] = kind.Name; kind.Name == name {
			return kind, nil
		}
	}
	return catalogue.Kind{}, suggest.Unknown(what, name, names)
}

// Ghosts returns the names of the built-in ghosts, then of the added ones.
func (c *Catalogue) Ghosts() (names []string) {
	builtin := slices.DeleteFunc(ghosts.All(), func(ghost pacman.Behaviour) bool { return c.isAddedGhost(ghost.Name) })
	for _, ghost := range slices.Concat(builtin, c.addedGhosts) {
		names = append(names, ghost.Name)
	}
	return names
}

// isAdded reports whether the agent of that name came from [Catalogue.Add].
func (c *Catalogue) isAdded(agent string) bool {
	return slices.ContainsFunc(c.added, named(agent))
}

func (c *Catalogue) isAddedGhost(name string) bool {
	return slices.ContainsFunc(c.addedGhosts, func(ghost pacman.Behaviour) bool { return ghost.Name == name })
}
