package experiments

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/pacrl/pacrl/experiments/internal/escape"
	"github.com/pacrl/pacrl/experiments/report"
)

// Report builds the tables, the trained agents' files and the report from the
// stored trials, which must all be there. If some of them failed, it returns
// the results together with [ErrTrialsFailed].
func (f *Folder) Report(ctx context.Context, options RunOptions) (*report.Results, error) {
	if err := options.check(); err != nil {
		return nil, err
	}
	leave, err := f.occupy(ctx, exclusive, options)
	if err != nil {
		return nil, err
	}
	defer leave()
	p, err := f.plan()
	if err != nil {
		return nil, err
	}
	if err := f.checkComplete(p); err != nil {
		return nil, err
	}
	return f.publish(ctx, options)
}

func (f *Folder) checkComplete(p *plan) error {
	var missing []trial
	for t := range trialsOf(p.all()) {
		if _, ok := f.store().finished(t); !ok {
			missing = append(missing, t)
		}
	}
	if len(missing) > 0 {
		return fmt.Errorf("%s lacks %d of its trials, such as %v: `pacrl run %[1]s` plays them", f.dir, len(missing), missing[0])
	}
	return nil
}

// publish writes all outputs. The caller holds the work lock alone.
func (f *Folder) publish(ctx context.Context, options RunOptions) (*report.Results, error) {
	defer os.RemoveAll(f.path(scratchFolder)) // with whatever killed processes left there
	p, err := f.plan()
	if err != nil {
		return nil, err
	}
	description, err := f.describe(p)
	if err != nil {
		return nil, err
	}
	if !options.NoReport {
		f.addOptima(ctx, &description)
	}
	tab := &tabulator{store: f.store()}
	if tab.results, err = report.New(description); err != nil {
		return nil, err
	}
	if err := f.writeTables(ctx, p, tab); err != nil {
		return nil, err
	}
	if err := f.writeSweeps(p, options); err != nil {
		return nil, err
	}
	if !options.NoReport {
		if err := f.writeReplays(ctx, p, tab.results, options); err != nil {
			return nil, err
		}
		if err := tab.results.WriteReport(f.dir); err != nil {
			return nil, err
		}
	}
	return tab.results, failures(tab.failed, p.verdicts)
}

func failures(failed int, verdicts []verdict) (err error) {
	if failed > 0 {
		err = fmt.Errorf("%w: %d in all", ErrTrialsFailed, failed)
	}
	if slices.ContainsFunc(verdicts, func(v verdict) bool { return v.failed }) {
		err = errors.Join(err, fmt.Errorf("tuning %w: %s shows the candidates", ErrTrialsFailed, sweepFile))
	}
	return err
}

func (f *Folder) writeTables(ctx context.Context, p *plan, tab *tabulator) error {
	err := writeFile(f.dir, f.path(episodesFile), func(episodes io.Writer) error {
		return writeFile(f.dir, f.path(curvesFile), func(curves io.Writer) error {
			tab.episodes, tab.curves = episodes, curves
			return f.tabulate(ctx, p, tab)
		})
	})
	if err != nil {
		return err
	}
	return writeFile(f.dir, f.path(summaryFile), tab.results.WriteCSV)
}

func (f *Folder) tabulate(ctx context.Context, p *plan, tab *tabulator) error {
	if err := tab.writeHeaders(); err != nil {
		return err
	}
	for t := range trialsOf(p.testing) {
		end, err := tab.add(t)
		if err == nil && end.Agent != "" {
			err = copyFile(f.dir, f.store().path(t, agentFile), f.trainedPath(t))
		}
		if err = cmp.Or(err, context.Cause(ctx)); err != nil {
			return err
		}
	}
	return nil
}

func (f *Folder) trainedPath(t trial) string {
	return f.path(trainedFolder, fmt.Sprintf("%s_%d.json", t.fileName(), t.run))
}

func (s *series) fileName() string {
	return escape.FileName(s.entry.Name) + "_" + escape.FileName(s.task.name)
}

// writeSweeps writes how each candidate did, and the config with the winners in place of the sweeps.
func (f *Folder) writeSweeps(p *plan, options RunOptions) error {
	if len(p.verdicts) == 0 {
		return nil
	}
	best := f.experiment.config
	best.Name, best.Agents = fmt.Sprintf("%.*s-best", maxNameLength-len("-best"), best.Name), nil
	for _, c := range f.finalists(p) {
		entry := c.entry
		if entry.Sweep != nil {
			options.note("the sweep of %s chose %s", entry.Name, c.choice)
		}
		entry.Sweep = nil
		best.Agents = append(best.Agents, entry)
	}
	text, err := best.text()
	if err != nil {
		return err
	}
	return cmp.Or(
		writeBytes(f.dir, f.path(winnerFile), text),
		writeFile(f.dir, f.path(sweepFile), func(w io.Writer) error { return writeVerdicts(w, p.verdicts) }),
	)
}

// finalists returns the contestants that play the test seeds.
func (f *Folder) finalists(p *plan) (all []*contestant) {
	for onEachTask := range slices.Chunk(p.testing, len(f.experiment.tasks)) {
		all = append(all, onEachTask[0].contestant)
	}
	return all
}
