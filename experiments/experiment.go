package experiments

import (
	"github.com/pacrl/pacrl/experiments/internal/config"
	"github.com/pacrl/pacrl/experiments/internal/store"
)

// Experiment is a checked config, with its mazes and files read. It never changes.
type Experiment struct {
	resolved  *config.Experiment
	catalogue *Catalogue
}

// Load reads the built-in experiment of that name, or else the YAML or JSON
// file at that path. An error names the line and the key of the mistake.
func (c *Catalogue) Load(nameOrPath string) (*Experiment, error) {
	return c.experiment(config.Load(&c.names, nameOrPath))
}

// Parse reads a config from text. Its paths are relative to the working directory.
func (c *Catalogue) Parse(text string) (*Experiment, error) {
	return c.experiment(config.Parse(&c.names, text))
}

func (c *Catalogue) experiment(resolved *config.Experiment, err error) (*Experiment, error) {
	if err != nil {
		return nil, err
	}
	return &Experiment{resolved, c}, nil
}

// Name returns the config's name, which defaults to that of its file.
func (e *Experiment) Name() string { return e.resolved.File.Name }

// Version returns the version of pacrl in the running program, as manifests
// name it. It is "(devel)" if the build recorded none.
func Version() string { return store.Version() }
