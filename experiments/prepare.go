package experiments

import (
	"cmp"
	"context"
	"fmt"

	"github.com/pacrl/pacrl/experiments/internal/publish"
	"github.com/pacrl/pacrl/experiments/internal/store"
)

// Prepare makes dir the experiment's results folder, and plays nothing yet.
//
// It refuses a folder that holds other results. If the folder has this
// experiment's results from a different config, it keeps the trials, and moves
// the tables and the report to earlier/N.
func (e *Experiment) Prepare(ctx context.Context, dir string, options RunOptions) (*Folder, error) {
	m, err := e.resolved.Manifest()
	if err := cmp.Or(err, options.check()); err != nil {
		return nil, err
	}
	f := &Folder{AllowCommands: true, store: store.Folder{Dir: dir, Disk: e.catalogue.disk}, experiment: e.resolved, manifest: m}
	if _, err := f.claim(options); err != nil { // before the lock leaves a file there
		return nil, err
	}
	if err := f.store.Disk.MkdirAll(dir); err != nil {
		return nil, err
	}
	// Shards that start together take turns here. The first one sets the folder
	// up, and the others find it ready without waiting for that one to finish.
	unlock, err := f.lock(ctx, store.SetupLock(), RunOptions{})
	if err != nil {
		return nil, err
	}
	defer unlock()
	ready, err := f.claim(options)
	if err != nil {
		return nil, err
	}
	if f.experiment, err = f.experiment.CopyInputs(f.store); err != nil {
		return nil, err
	}
	if !ready {
		if err := f.setUp(ctx, options); err != nil {
			return nil, err
		}
	}
	text, err := f.experiment.File.Text()
	if err != nil || ready && f.store.Has(store.ConfigFile) {
		return f, err
	}
	return f, f.store.WriteBytes(store.ConfigFile, text)
}

// claim checks that the folder is free or this experiment's, and reports whether it has the very same manifest.
func (f *Folder) claim(options RunOptions) (same bool, err error) {
	if !f.store.Has(store.ManifestFile) {
		for _, name := range append(publish.Outputs(), store.ConfigFile) {
			if f.store.Has(name) && !f.store.Has(store.ManifestFile) {
				return false, fmt.Errorf("%s already holds %s, and is not a results folder: choose another", f.store.Dir, name)
			}
		}
		return false, nil
	}
	old, err := f.store.ReadManifest()
	if err != nil {
		return false, err
	}
	if old.Name != f.manifest.Name {
		return false, fmt.Errorf("%s holds the results of %q, not of %q: choose another folder", f.store.Dir, old.Name, f.manifest.Name)
	}
	if options.Reuse {
		f.manifest.Program = old.Program
	}
	return f.manifest.Equal(old), nil
}

func (f *Folder) setUp(ctx context.Context, options RunOptions) error {
	unlock, err := f.lock(ctx, store.WorkLock(), options)
	if err != nil {
		return err
	}
	defer unlock()
	if old, err := f.store.ReadManifest(); err == nil {
		if old.Build != f.manifest.Build {
			options.note("another build of the program played the trials in %s, so they are played again (--reuse keeps them, even those of an edited agent)", f.store.Dir)
		}
		archive, err := f.store.Archive(publish.Outputs())
		if err != nil {
			return err
		}
		if archive != "" {
			options.note("the earlier results are now in %s", archive)
		}
	}
	return f.store.WriteManifest(f.manifest)
}
