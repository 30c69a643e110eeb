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
	f := &Folder{
		AllowCommands: true, catalogue: e.catalogue, store: store.Folder{Dir: dir, Disk: e.catalogue.disk},
		experiment: e.resolved, manifest: m, sources: e.resolved.Sources(), prepared: true,
	}
	if _, _, err := f.claim(); err != nil { // before the lock leaves a file there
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
	if err := f.setUp(ctx, options); err != nil {
		return nil, err
	}
	for _, note := range e.resolved.Notes {
		options.note("%s", note)
	}
	return f, nil
}

// claim checks that the folder is free or this experiment's, and returns its
// manifest. If the manifest is missing or damaged, sound is false and old has only what could be recovered.
func (f *Folder) claim() (old store.Manifest, sound bool, err error) {
	old, err = f.store.ReadManifest()
	missing := errors.Is(err, fs.ErrNotExist)
	if sound = err == nil; missing || errors.Is(err, store.ErrNotAManifest) {
		if recovered, ok := f.store.RecoverManifest(); ok {
			old, err = recovered, nil
			old.Program = f.manifest.Program
		} else if missing {
			return store.Manifest{}, false, f.checkFree()
		}
	}
	if err == nil && old.Name != "" && old.Name != f.manifest.Name {
		err = fmt.Errorf("%s holds the results of %q, not of %q: choose another folder", f.store.Dir, old.Name, f.manifest.Name)
	}
	return old, sound, err
}

// checkFree refuses a folder in which the user's files would be overwritten.
func (f *Folder) checkFree() error {
	for _, name := range slices.Concat(publish.Outputs(), publish.OptionalOutputs(f.experiment, f.store), []string{store.ConfigFile}) {
		if f.store.Has(name) && !f.store.Has(store.ManifestFile) { // another shard may have set it up just now
			return fmt.Errorf("%s already holds %s, and is not a results folder: choose another", f.store.Dir, name)
		}
	}
	return nil
}

// setUp gives the folder its inputs, manifest and config. The order lets the
// same command go on after an interruption at any point: the inputs are secured
// before anything moves, and an old manifest stays until its results are archived.
func (f *Folder) setUp(ctx context.Context, options RunOptions) error {
	old, sound, err := f.claim()
	if err != nil {
		return err
	}
	if options.Reuse && sound {
		f.manifest.Program = old.Program
	}
	older := slices.DeleteFunc(append(f.store.EarlierManifests(), old), func(m store.Manifest) bool { return m.Build != f.manifest.Build })
	omitted, err := config.OmitAddedOptions(&f.catalogue.names, &f.manifest, older)
	if err != nil {
		return err
	}
	ready := sound && f.manifest.Equal(old)
	if !ready {
		unlock, err := f.lock(ctx, store.WorkLock(), options)
		if err != nil {
			return err
		}
		defer unlock()
	}
	if f.experiment, err = f.experiment.CopyInputs(f.store); err == nil && omitted {
		f.experiment, err = config.FromManifest(&f.catalogue.names, f.store, f.manifest)
	}
	switch {
	case err != nil:
		return err
	case ready && f.store.ConfigDiffers(f.manifest):
		options.note("%v", f.errConfigEdited())
	case !ready:
		if err := f.replaceManifest(old, sound, options); err != nil {
			return err
		}
	}
	return f.restoreConfig()
}

func (f *Folder) replaceManifest(old store.Manifest, sound bool, options RunOptions) error {
	isNew, sameConfig := old.Build == "", f.store.HasConfig() && !f.store.ConfigDiffers(f.manifest)
	if !isNew && old.Build != f.manifest.Build {
		options.note("another build of the program played the trials in %s, so they are played again (--reuse keeps them, even those of an edited agent)", f.store.Dir)
	}
	if !isNew && (sound || !sameConfig) {
		userEdited := !sameConfig && f.store.ConfigDiffers(old)
		if err := f.archive(store.Archive{Outputs: f.store.EventFolders(), Keys: f.storedKeys(), Always: userEdited || !sound}, options); err != nil {
			return err
		}
		if err := f.writeConfig(); err != nil {
			return err
		}
	}
	publish.RemovePartial(f.store)
	return f.store.WriteManifest(f.manifest)
}

// storedKeys returns the keys of the trials that the manifest on disk names, if this program can read it.
func (f *Folder) storedKeys() (keys []string) {
	old, err := f.catalogue.Open(f.store.Dir)
	if err != nil {
		return nil
	}
	plan, err := old.plan()
	if err != nil {
		return nil
	}
	for _, series := range trial.Distinct(plan.All()) {
		keys = append(keys, series.Key)
	}
	return keys
}

// archive moves the outputs to earlier/N, so that they are neither lost nor taken for new results.
func (f *Folder) archive(a store.Archive, options RunOptions) error {
	a.Outputs, a.Keep = slices.Concat(publish.Outputs(), publish.OptionalOutputs(f.experiment, f.store), a.Outputs), f.sources
	path, err := f.store.Archive(a)
	if err == nil && path != "" {
		options.note("the earlier results are now in %s", path)
	}
	return err
}

// restoreConfig writes config.yaml if the folder has none.
func (f *Folder) restoreConfig() error {
	if f.store.HasConfig() {
		return nil
	}
	return f.writeConfig()
}

func (f *Folder) writeConfig() error {
	text, err := f.experiment.File.Text()
	if err != nil {
		return err
	}
	return f.store.WriteConfig(text)
}

// checkConfig refuses to go on with an opened folder whose config.yaml was edited, since the edit would be ignored.
func (f *Folder) checkConfig() error {
	if !f.prepared && f.store.ConfigDiffers(f.manifest) {
		return f.errConfigEdited()
	}
	return nil
}

func (f *Folder) errConfigEdited() error {
	return fmt.Errorf("%s differs from the folder's manifest, and is not used: `pacrl run %[1]s --out %s` runs it, and deleting it undoes the edit",
		f.store.Path(store.ConfigFile), f.store.Dir)
}
