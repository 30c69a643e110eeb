package experiments

import (
	"github.com/pacrl/pacrl/agents"
	"github.com/pacrl/pacrl/catalogue"
	"github.com/pacrl/pacrl/catalogue/builtin"
	"github.com/pacrl/pacrl/experiments/internal/config"
	"github.com/pacrl/pacrl/internal/atomicfile"
	"github.com/pacrl/pacrl/pacman"
)

// Kind is an agent as configs name it. Make one with [Define].
type Kind = catalogue.Kind

// Define is [catalogue.Define]. A package that only offers an agent should call
// that one, which links far less.
func Define[O any, A agents.Agent](name, summary string, defaults func() O, build func(O) (A, error)) Kind {
	return catalogue.Define(name, summary, defaults, build)
}

// Catalogue has the agents, teams and ghosts that configs can name.
type Catalogue struct {
	names config.Catalogue
	disk  atomicfile.Disk // tests make it fail
}

// NewCatalogue returns a catalogue of the built-in agents, teams and ghosts.
func NewCatalogue() *Catalogue {
	return &Catalogue{names: *config.NewCatalogue(builtin.Kinds(), builtin.Teams()...)}
}

// Add makes a kind of agent known under its name. It refuses a name that was added
// before or is built in since the first release, and shadows any newer built-in agent.
func (c *Catalogue) Add(kind Kind) error { return c.names.Add(kind) }

// AddTeam makes a kind of ghost team known under its name. Each ghost gets an agent of that
// kind. It refuses a name that was added before, and shadows a built-in team.
func (c *Catalogue) AddTeam(kind Kind) error { return c.names.AddTeam(kind) }

// AddGhost makes a ghost behaviour known under its name. It refuses and shadows as [Catalogue.Add] does.
func (c *Catalogue) AddGhost(ghost pacman.Behaviour) error { return c.names.AddGhost(ghost) }

// Kinds returns the built-in kinds of agent, then the added ones.
func (c *Catalogue) Kinds() []Kind { return c.names.Kinds() }

// Kind returns the kind of agent with that name.
func (c *Catalogue) Kind(name string) (Kind, error) { return c.names.Kind(name) }

// Teams returns the built-in kinds of team, then the added ones.
func (c *Catalogue) Teams() []Kind { return c.names.Teams() }

// Ghosts returns the names of the built-in ghosts, then of the added ones.
func (c *Catalogue) Ghosts() (names []string) { return c.names.Ghosts() }
