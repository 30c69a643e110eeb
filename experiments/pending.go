package experiments

import (
	"context"
	"errors"

	"github.com/pacrl/pacrl/agents"
	"github.com/pacrl/pacrl/experiments/report"
	"github.com/pacrl/pacrl/pacman"
)

func ghostFromFile(string) (pacman.Behaviour, error) {
	return pacman.Behaviour{}, errors.New("ghosts cannot be read from rule files yet")
}

func (l *loader) resolveBelief(c *contestant, path string) error {
	if c.entry.Belief.IsZero() {
		return nil
	}
	return l.Errorf(path, "is not supported yet")
}

func (c *contestant) withBelief(agent agents.Agent) (agents.Agent, error) { return agent, nil }

func (f *Folder) writeReplays(context.Context, *plan, *report.Results, RunOptions) error { return nil }
