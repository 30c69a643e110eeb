package experiments

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"runtime"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/pacrl/pacrl/experiments/internal/escape"
	"github.com/pacrl/pacrl/experiments/report"
)

const maxWorkers = 4096

// ErrTrialsFailed comes with the results of an experiment in which an agent
// failed: it returned an error, panicked, hung or could not be loaded.
var ErrTrialsFailed = errors.New("trials failed")

// RunOptions say how to do the work. None of them changes a game. The zero value is ready to use.
type RunOptions struct {
	// Workers is how many trials are played at once. 0 means one for each processor.
	Workers int
	// NoReport writes the CSV files and trained agents, but no page, plots or replays.
	NoReport bool
	// Reuse keeps the trials that another build of the program stored. Without
	// it they are played again, because the agents' code may have changed.
	Reuse bool
	// CheckpointEvery is the time between checkpoints of a training. 0 means 15 seconds.
	CheckpointEvery time.Duration
	// Progress, if set, is told how many trials of a batch are done. Tuning and
	// testing are separate batches.
	Progress func(done, total int)
	// Note, if set, is given remarks for the user, a line at a time. It and
	// Progress are never called at the same time.
	Note func(string)
}

func (o RunOptions) check() error {
	if o.Workers < 0 || o.Workers > maxWorkers {
		return fmt.Errorf("there cannot be %d workers: choose from 1 to %d, or 0 for one a processor", o.Workers, maxWorkers)
	}
	return nil
}

func (o RunOptions) workers() int { return cmp.Or(o.Workers, runtime.GOMAXPROCS(0)) }

func (o RunOptions) note(format string, args ...any) {
	if o.Note != nil {
		o.Note(escape.Line(fmt.Sprintf(format, args...)))
	}
}

func (o RunOptions) progress(done, total int) {
	if o.Progress != nil {
		o.Progress(done, total)
	}
}

// Run is [Experiment.Prepare] and then [Folder.Run].
func (e *Experiment) Run(ctx context.Context, dir string, options RunOptions) (*report.Results, error) {
	f, err := e.Prepare(ctx, dir, options)
	if err != nil {
		return nil, err
	}
	return f.Run(ctx, options)
}

// Run plays the trials that are missing or failed, then does what
// [Folder.Report] does. After an interruption of any kind, call it again.
func (f *Folder) Run(ctx context.Context, options RunOptions) (*report.Results, error) {
	leave, err := f.occupy(ctx, exclusive, options)
	if err != nil {
		return nil, err
	}
	defer leave()
	if _, err := f.playShard(ctx, Shard{1, 1}, options); err != nil {
		return nil, err
	}
	return f.publish(ctx, options)
}

// playShard plays a shard's tuning trials, then those of its test trials that are known, and counts the failures.
func (f *Folder) playShard(ctx context.Context, shard Shard, options RunOptions) (failed int, err error) {
	if err := f.checkPlayable(options); err != nil {
		return 0, err
	}
	p, err := f.plan()
	if err != nil {
		return 0, err
	}
	if len(p.tuning) > 0 {
		if failed, err = f.playMissing(ctx, "tuning trials", shard.share(p.tuning), options); err != nil {
			return 0, err
		}
		if p, err = f.plan(); err != nil {
			return 0, err
		}
	}
	more, err := f.playMissing(ctx, "trials", shard.share(p.testing), options)
	return failed + more, err
}

func (f *Folder) checkPlayable(options RunOptions) error {
	return cmp.Or(options.check(), f.mayPlay(f.experiment.contestants...), f.checkBuild(options))
}

// checkBuild keeps one program from adding trials under another's name.
func (f *Folder) checkBuild(options RunOptions) error {
	this, err := thisProgram()
	if err == nil && this.Build != f.manifest.Build && !options.Reuse {
		return fmt.Errorf("%s was set up by another build of the program (%s; this is %s): pass --reuse to add to its trials, or run %s to play them all again",
			f.dir, f.manifest.Build, this.Build, f.path(configFile))
	}
	return err
}

// missing returns the trials that are not stored or that failed, and counts the others.
func (s store) missing(trials iter.Seq[trial]) (missing []trial, stored int) {
	for t := range trials {
		if end, ok := s.finished(t); ok && end.Failure == "" {
			stored++
		} else {
			missing = append(missing, t)
		}
	}
	return missing, stored
}

func (f *Folder) playMissing(ctx context.Context, what string, trials iter.Seq[trial], options RunOptions) (failed int, err error) {
	missing, stored := f.store().missing(trials)
	options.note("%s: %s to play: %d, already stored: %d", f.Name(), what, len(missing), stored)
	// Taking the agents in turn shows a broken one early, and keeps the progress bar's pace even.
	slices.SortStableFunc(missing, func(a, b trial) int { return cmp.Compare(a.run, b.run) })

	var mutex sync.Mutex
	done, told := 0, map[*contestant]bool{}
	options.progress(0, len(missing))
	p := f.player(f.store(), options)
	err = inParallel(ctx, options.workers(), missing, func(ctx context.Context, t trial) error {
		failure, err := p.play(ctx, t)
		if err != nil {
			return err
		}
		mutex.Lock()
		defer mutex.Unlock()
		if failure != nil {
			if failed++; !told[t.contestant] {
				told[t.contestant] = true
				options.note("%v failed: %v", t, failure)
			}
		}
		done++
		options.progress(done, len(missing))
		return nil
	})
	if err != nil {
		return 0, fmt.Errorf("%w (%d of %d %s are stored: run the same command to go on)", err, stored+done, stored+len(missing), what)
	}
	return failed, nil
}

func (f *Folder) player(s store, options RunOptions) player {
	return player{s, f.experiment.inputs, f.experiment.moveTimeout(), cmp.Or(options.CheckpointEvery, 15*time.Second)}
}

// inParallel does the work for each item, starting them in order, until one returns an error.
func inParallel[T any](ctx context.Context, workers int, items []T, work func(context.Context, T) error) error {
	group, working := errgroup.WithContext(ctx)
	group.SetLimit(workers)
	for _, item := range items {
		if working.Err() != nil {
			break
		}
		group.Go(func() error { return work(working, item) })
	}
	return cmp.Or(group.Wait(), context.Cause(ctx))
}
