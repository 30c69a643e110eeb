package experiments

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"time"

	"github.com/gofrs/flock"
)

// What a results folder holds besides its manifest, input files and trials.
const (
	configFile    = "config.yaml"
	episodesFile  = "episodes.csv"
	curvesFile    = "curves.csv"
	summaryFile   = "summary.csv"
	sweepFile     = "sweep.csv"
	winnerFile    = "best.yaml"
	trainedFolder = "trained"
	replaysFolder = "replays"
	earlierFolder = "earlier"
)

// outputs returns the names of all that is made from the trials.
func outputs() []string {
	return []string{
		episodesFile, curvesFile, summaryFile, sweepFile, winnerFile, trainedFolder,
		"report.html", "tables.md", "tables.tex", "plots", replaysFolder,
	}
}

// ErrRunsCommand is the error for playing, from an opened folder, an agent that runs a command.
var ErrRunsCommand = errors.New("a results folder runs no command unless that is allowed")

// Folder is a results folder. It needs nothing outside itself but the agents' code.
type Folder struct {
	// AllowCommands lets the folder play agents that run a command, such as
	// `external`. Set it only for a folder that you trust.
	AllowCommands bool

	dir        string
	experiment *Experiment
	manifest   manifest
}

// Open reads a results folder's manifest. It changes nothing and plays nothing.
func (c *Catalogue) Open(dir string) (*Folder, error) {
	m, err := readManifest(dir)
	if err != nil {
		return nil, err
	}
	files := newInputs(dir)
	files.sealed = true
	e, err := c.load(m.Config, m.Name, files, m.Mazes)
	if err != nil {
		return nil, fmt.Errorf("the config in %s: %w", filepath.Join(dir, manifestFile), err)
	}
	return &Folder{dir: dir, experiment: e, manifest: m}, nil
}

// Name returns the experiment's name.
func (f *Folder) Name() string { return f.experiment.Name() }

// Prepare makes dir the experiment's results folder, and plays nothing yet.
//
// It refuses a folder that holds other results. If the folder has this
// experiment's results from a different config, it keeps the trials, and moves
// the tables and the report to earlier/N.
func (e *Experiment) Prepare(ctx context.Context, dir string, options RunOptions) (*Folder, error) {
	m, err := e.newManifest()
	if err := cmp.Or(err, options.check()); err != nil {
		return nil, err
	}
	own := *e
	f := &Folder{AllowCommands: true, dir: dir, experiment: &own, manifest: m}
	if _, err := f.claim(options); err != nil { // before the lock leaves a file there
		return nil, err
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, err
	}
	// Shards that start together take turns here. The first one sets the folder
	// up, and the others find it ready without waiting for that one to finish.
	unlock, err := f.lock(ctx, setupLock, exclusive, RunOptions{})
	if err != nil {
		return nil, err
	}
	defer unlock()
	ready, err := f.claim(options)
	if err != nil {
		return nil, err
	}
	if !ready {
		if err := f.setUp(ctx, options); err != nil {
			return nil, err
		}
	}
	if own.inputs, err = e.inputs.copyInto(dir); err != nil {
		return nil, err
	}
	text, err := e.config.text()
	if err != nil || ready && exists(f.path(configFile)) {
		return f, err
	}
	return f, writeBytes(dir, f.path(configFile), text)
}

// claim checks that the folder is free or this experiment's, and reports whether it has the very same manifest.
func (f *Folder) claim(options RunOptions) (same bool, err error) {
	if !exists(f.path(manifestFile)) {
		for _, name := range append(outputs(), configFile) {
			if exists(f.path(name)) && !exists(f.path(manifestFile)) {
				return false, fmt.Errorf("%s already holds %s, and is not a results folder: choose another", f.dir, name)
			}
		}
		return false, nil
	}
	old, err := readManifest(f.dir)
	if err != nil {
		return false, err
	}
	if old.Name != f.manifest.Name {
		return false, fmt.Errorf("%s holds the results of %q, not of %q: choose another folder", f.dir, old.Name, f.manifest.Name)
	}
	if options.Reuse {
		f.manifest.program = old.program
	}
	return f.manifest.equal(old), nil
}

func (m manifest) equal(other manifest) bool {
	a, errA := m.text()
	b, errB := other.text()
	return errA == nil && errB == nil && bytes.Equal(a, b)
}

func (f *Folder) setUp(ctx context.Context, options RunOptions) error {
	unlock, err := f.lock(ctx, workLock, exclusive, options)
	if err != nil {
		return err
	}
	defer unlock()
	if old, err := readManifest(f.dir); err == nil {
		if old.Build != f.manifest.Build {
			options.note("another build of the program played the trials in %s, so they are played again (--reuse keeps them, even those of an edited agent)", f.dir)
		}
		if err := f.shelveOutputs(options); err != nil {
			return err
		}
	}
	text, err := f.manifest.text()
	if err != nil {
		return err
	}
	return writeBytes(f.dir, f.path(manifestFile), text)
}

// shelveOutputs moves aside what an earlier config made, so that it is neither lost nor taken for the new results.
func (f *Folder) shelveOutputs(options RunOptions) error {
	made := slices.DeleteFunc(append(outputs(), configFile), func(name string) bool { return !exists(f.path(name)) })
	if len(made) == 0 {
		return nil
	}
	shelf := ""
	for n := 1; shelf == "" || exists(shelf); n++ {
		shelf = f.path(earlierFolder, strconv.Itoa(n))
	}
	if err := copyFile(f.dir, f.path(manifestFile), filepath.Join(shelf, manifestFile)); err != nil {
		return err
	}
	for _, name := range made {
		if err := os.Rename(f.path(name), filepath.Join(shelf, name)); err != nil {
			return err
		}
	}
	options.note("the earlier results are now in %s", shelf)
	return nil
}

const (
	setupLock = ".setup.lock"
	// workLock is shared by shards, and held alone by whoever writes the tables.
	workLock = ".lock"

	exclusive, shared = true, false
)

// lock waits for one of the folder's locks. The system frees it if the process is killed.
func (f *Folder) lock(ctx context.Context, name string, alone bool, options RunOptions) (unlock func(), err error) {
	lock := flock.New(f.path(name), flock.SetFlag(os.O_CREATE|os.O_RDWR), flock.SetPermissions(0o666))
	try, wait := lock.TryRLock, lock.TryRLockContext
	if alone {
		try, wait = lock.TryLock, lock.TryLockContext
	}
	held, err := try()
	if err == nil && !held {
		options.note("waiting for another process that is using %s", f.dir)
		_, err = wait(ctx, 20*time.Millisecond)
	}
	// Some cluster file systems have no locks. Every file is still written whole.
	if err != nil && !errors.Is(err, errors.ErrUnsupported) {
		return nil, fmt.Errorf("locking %s: %w", f.dir, err)
	}
	return func() { _ = lock.Unlock() }, nil
}

// occupy takes the work lock, and checks that no other config took the folder over in the meantime.
func (f *Folder) occupy(ctx context.Context, alone bool, options RunOptions) (leave func(), err error) {
	unlock, err := f.lock(ctx, workLock, alone, options)
	if err != nil {
		return nil, err
	}
	if current, err := readManifest(f.dir); err != nil || !current.equal(f.manifest) {
		unlock()
		return nil, cmp.Or(err, fmt.Errorf("another process has put a different config into %s", f.dir))
	}
	return unlock, nil
}

// mayPlay refuses the contestants that run a command, unless that is allowed.
func (f *Folder) mayPlay(contestants ...*contestant) error {
	for _, c := range contestants {
		if c.kind.RunsCommand && !f.AllowCommands {
			return fmt.Errorf("agent %q: %w: read its params in %s, and pass --allow-commands if you trust them",
				c.entry.Name, ErrRunsCommand, f.path(manifestFile))
		}
	}
	return nil
}

func (f *Folder) path(names ...string) string {
	return filepath.Join(append([]string{f.dir}, names...)...)
}

func (f *Folder) store() store { return store(f.dir) }

func (f *Folder) plan() (*plan, error) { return f.experiment.plan(f.store(), f.manifest.Build) }
