package experiments

import (
	"context"

	"github.com/pacrl/pacrl/experiments/report"
)

func (f *Folder) writeReplays(context.Context, *plan, *report.Results, RunOptions) error { return nil }
