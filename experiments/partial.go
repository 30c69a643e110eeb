package experiments

import (
	"context"
	"errors"

	"github.com/pacrl/pacrl/experiments/internal/publish"
	"github.com/pacrl/pacrl/experiments/internal/store"
	"github.com/pacrl/pacrl/experiments/internal/trial"
	"github.com/pacrl/pacrl/experiments/report"
)

// ReportSoFar is [Folder.Report] for an experiment that may be unfinished, and
// also returns the folder that it wrote to. If trials are missing, it waits for
// no run and changes no output: it reports on the finished trials and on the
// curves so far, into the subfolder "partial". If nobody is playing the missing
// trials, those results come together with the error that Report gives.
func (f *Folder) ReportSoFar(ctx context.Context, options RunOptions) (_ *report.Results, dir string, err error) {
	plan, err := f.plan()
	if err = errors.Join(err, options.check()); err != nil {
		return nil, "", err
	}
	inProgress := f.store.IsLocked(store.WorkLock())
	if lacking := f.checkFinished(plan); lacking != nil || inProgress && hasFailed(f.store, plan) {
		results, err := f.publisher(options).PublishSoFar(ctx, plan)
		if !inProgress {
			return results, f.store.Path(publish.PartialFolder), errors.Join(lacking, err)
		}
		// A run that ended in the meantime has outdated this report, and may have removed a part of it.
		if plan, _ = f.plan(); plan == nil || f.store.IsLocked(store.WorkLock()) || f.checkFinished(plan) != nil {
			return results, f.store.Path(publish.PartialFolder), err
		}
	}
	results, err := f.Report(ctx, options)
	return results, f.store.Dir, err
}

// hasFailed reports whether a run on a folder that has all its trials has some to play again.
func hasFailed(folder store.Folder, plan *trial.Plan) bool {
	failed, _ := trial.Missing(folder, trial.Each(plan.All()))
	return len(failed) > 0
}
