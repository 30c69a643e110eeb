package experiments

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"github.com/pacrl/pacrl/experiments/internal/config"
	"github.com/pacrl/pacrl/experiments/internal/publish"
	"github.com/pacrl/pacrl/experiments/internal/store"
	"github.com/pacrl/pacrl/experiments/internal/trial"
	"github.com/pacrl/pacrl/experiments/report"
)

// ErrRunsCommand is the error for playing, from an opened folder, an agent that runs a command.
var ErrRunsCommand = errors.New("a results folder runs no command unless that is allowed")

// Folder is a results folder. It needs nothing outside itself but the agents' code.
type Folder struct {
	// AllowCommands lets the folder play agents that run a command, such as
	// `external`. Set it only for a folder that you trust.
	AllowCommands bool

	catalogue  *Catalogue
	store      store.Folder
	experiment *config.Experiment
	manifest   store.Manifest
	// prepared says that it comes from a config, whose files are at the paths in sources.
	prepared bool
	sources  []string
}

// Open reads a results folder's manifest. It changes nothing and plays nothing.
func (c *Catalogue) Open(dir string) (_ *Folder, err error) {
	f := &Folder{catalogue: c, store: store.Folder{Dir: dir, Disk: c.disk}}
	if f.manifest, err = f.store.ReadManifest(); err != nil {
		if _, ok := f.store.RecoverManifest(); ok && f.store.HasConfig() && (errors.Is(err, store.ErrNotAManifest) || errors.Is(err, fs.ErrNotExist)) {
			err = fmt.Errorf("%w; `pacrl run %s --out %s` restores it and keeps the trials", err, f.store.Path(store.ConfigFile), dir)
		}
		return nil, err
	}
	if f.experiment, err = config.FromManifest(&c.names, f.store, f.manifest); err != nil {
		return nil, err
	}
	return f, nil
}

// Name returns the experiment's name.
func (f *Folder) Name() string { return f.experiment.File.Name }

// Report builds the tables, the trained agents' files and the report from the
// stored trials, which must all be there. If some of them failed, it returns
// the results together with [ErrTrialsFailed].
func (f *Folder) Report(ctx context.Context, options RunOptions) (*report.Results, error) {
	if err := options.check(); err != nil {
		return nil, err
	}
	unlock, err := f.lockForWork(ctx, store.WorkLock(), options)
	if err != nil {
		return nil, err
	}
	defer unlock()
	plan, err := f.plan()
	if err != nil {
		return nil, err
	}
	if err := f.checkFinished(plan); err != nil {
		return nil, err
	}
	return f.publish(ctx, plan, options)
}

// checkFinished names a trial that is not stored, if there is one.
func (f *Folder) checkFinished(plan *trial.Plan) error {
	missing := slices.DeleteFunc(slices.Collect(trial.Each(plan.All())), func(t trial.Trial) bool {
		_, stored := f.store.Finished(t.ID())
		return stored
	})
	if len(missing) > 0 {
		return fmt.Errorf("%s lacks %d of its trials, such as %v: `pacrl run %[1]s` plays them", f.store.Dir, len(missing), missing[0])
	}
	return nil
}

// Verify plays the whole experiment again from the manifest, without the stored
// trials, and returns an error at the first row of episodes.csv, curves.csv,
// summary.csv or ratings.csv that differs, or the first trained agent. It changes nothing in
// the folder. It returns the number of games that it compared.
func (f *Folder) Verify(ctx context.Context, options RunOptions) (games int, err error) {
	if err := cmp.Or(options.check(), f.mayPlayAll()); err != nil {
		return 0, err
	}
	return f.publisher(options).Verify(ctx, f.player(options))
}

// publish writes all outputs. The caller holds the work lock alone.
func (f *Folder) publish(ctx context.Context, plan *trial.Plan, options RunOptions) (*report.Results, error) {
	if err := f.restoreConfig(); err != nil {
		return nil, err
	}
	results, failed, err := f.publisher(options).Publish(ctx, plan)
	if err != nil {
		return nil, err
	}
	publish.RemovePartial(f.store)
	err = failures(failed)
	if slices.ContainsFunc(plan.TuningResults, func(r trial.TuningResult) bool { return r.Failure != "" }) {
		err = errors.Join(err, fmt.Errorf("tuning %w: sweep.csv shows the candidates", ErrTrialsFailed))
	}
	return results, err
}

func (f *Folder) publisher(options RunOptions) publish.Publisher {
	return publish.Publisher{
		Experiment: f.experiment, Store: f.store, Program: f.manifest.Program,
		Workers: options.workers(), NoReport: options.NoReport, Note: options.note, MayPlay: f.mayPlay,
		Archive: func() error { return f.archive(store.Archive{}, options) },
	}
}

func (f *Folder) plan() (*trial.Plan, error) {
	return trial.NewPlan(f.experiment, f.store, f.manifest.Build)
}

func (f *Folder) lock(ctx context.Context, lock store.Lock, options RunOptions) (unlock func(), err error) {
	return f.store.Lock(ctx, lock, func() { options.note("waiting for another process that is using %s", f.store.Dir) })
}

// lockForWork takes a lock, and checks that no other config took the folder over in the meantime.
func (f *Folder) lockForWork(ctx context.Context, lock store.Lock, options RunOptions) (unlock func(), err error) {
	if unlock, err = f.lock(ctx, lock, options); err != nil {
		return nil, err
	}
	if current, err := f.store.ReadManifest(); err != nil || !current.Equal(f.manifest) {
		unlock()
		return nil, cmp.Or(err, fmt.Errorf("another process has put a different config into %s", f.store.Dir))
	}
	return unlock, nil
}

// mayPlay refuses an agent that runs a command, unless that is allowed. A scripted team's agent is nil.
func (f *Folder) mayPlay(agent *config.Agent) error {
	if agent == nil || !agent.Kind.RunsCommand || f.AllowCommands {
		return nil
	}
	side := "agent"
	if agent.Ghost {
		side = "team"
	}
	return fmt.Errorf("%s %q: %w: read its params in %s, and pass --allow-commands if you trust them",
		side, agent.Entry.Name, ErrRunsCommand, f.store.Path(store.ManifestFile))
}

func (f *Folder) mayPlayAll() (err error) {
	for _, agent := range f.experiment.Agents {
		err = cmp.Or(err, f.mayPlay(agent))
	}
	for _, team := range f.experiment.Teams {
		err = cmp.Or(err, f.mayPlay(team.Agent))
	}
	return err
}
