package experiments

import (
	"context"
	"errors"

	"github.com/pacrl/pacrl/experiments/report"
	"github.com/pacrl/pacrl/pacman"
)

func ghostFromFile(string) (pacman.Behaviour, error) {
	return pacman.Behaviour{}, errors.New("ghosts cannot be read from rule files yet")
}

func (f *Folder) writeReplays(context.Context, *plan, *report.Results, RunOptions) error { return nil }
