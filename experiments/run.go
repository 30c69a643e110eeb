package experiments

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/pacrl/pacrl/experiments/internal/config"
	"github.com/pacrl/pacrl/experiments/internal/escape"
	"github.com/pacrl/pacrl/experiments/internal/store"
	"github.com/pacrl/pacrl/experiments/internal/trial"
	"github.com/pacrl/pacrl/experiments/report"
	"github.com/pacrl/pacrl/learn"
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
	// Note, if set, is given remarks for the user, a line at a time. It, Progress
	// and Watch are never called at the same time.
	Note func(string)
	// Watch, if set, is shown every second the trials that are being played, the oldest first.
	Watch func(running []TrialStatus)
}

// TrialStatus is how far a trial has come while it is being played.
type TrialStatus struct {
	// Trial names it, as in "ppo on classic, run 0".
	Trial string
	// Share, from 0 to 1, is that of its training or, if it has none, of its games.
	Share float64
	// Steps counts those of its training, and Games the test games that it has finished.
	Steps, Games int
	// Evaluation is the latest point of its curve, or nil.
	Evaluation *learn.Point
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

func (o RunOptions) watch(running []trial.Status) {
	if o.Watch == nil {
		return
	}
	all := make([]TrialStatus, len(running))
	for i, status := range running {
		all[i] = TrialStatus(status)
		all[i].Trial = escape.Line(status.Trial)
	}
	o.Watch(all)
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
	unlock, err := f.lockForWork(ctx, store.WorkLock(), options)
	if err != nil {
		return nil, err
	}
	defer unlock()
	if err := f.checkConfig(); err != nil {
		return nil, err
	}
	plan, _, err := f.playShard(ctx, Shard{1, 1}, options)
	if err != nil {
		return nil, err
	}
	return f.publish(ctx, plan, options)
}

// playShard plays a shard's tuning trials, then those of its other trials that are
// known and do not wait for another shard's training. It returns the plan as it is then, and counts the failures.
func (f *Folder) playShard(ctx context.Context, shard Shard, options RunOptions) (plan *trial.Plan, failed int, err error) {
	if err := f.checkPlayable(options); err != nil {
		return nil, 0, err
	}
	if plan, err = f.plan(); err != nil {
		return nil, 0, err
	}
	if len(plan.Tuning) > 0 {
		if failed, err = f.playMissing(ctx, "tuning trials", shard.share(plan.Tuning), options); err != nil {
			return nil, 0, err
		}
		if plan, err = f.plan(); err != nil {
			return nil, 0, err
		}
	}
	if err := trial.ShowEvents(f.store, shard.share(plan.Published())); err != nil {
		return nil, 0, err
	}
	for _, round := range plan.TrainingRounds() {
		more, err := f.playMissing(ctx, "trainings", shard.share(round), options)
		if failed += more; err != nil {
			return nil, 0, err
		}
	}
	more, err := f.playMissing(ctx, "trials", shard.share(plan.Testing), options)
	return plan, failed + more, err
}

func (f *Folder) checkPlayable(options RunOptions) error {
	return cmp.Or(options.check(), f.mayPlayAll(), f.checkBuild(options))
}

// checkBuild keeps one build of the program from storing trials under another's keys.
func (f *Folder) checkBuild(options RunOptions) error {
	this, err := store.ThisProgram()
	if err == nil && this.Build != f.manifest.Build && !options.Reuse {
		return fmt.Errorf("%s was set up by another build of the program (%s; this is %s): pass --reuse to add to its trials, or run %s to play them all again",
			f.store.Dir, f.manifest.Build, this.Build, f.store.Path(store.ConfigFile))
	}
	return err
}

func (f *Folder) playMissing(ctx context.Context, what string, trials iter.Seq[trial.Trial], options RunOptions) (failed int, err error) {
	missing, stored := trial.Missing(f.store, trials)
	options.note("%s: %s to play: %d, already stored: %d", f.Name(), what, len(missing), stored)
	ready := slices.DeleteFunc(slices.Clone(missing), func(t trial.Trial) bool { return !t.Ready(f.store) })
	if waiting := len(missing) - len(ready); waiting > 0 {
		options.note("%d of them wait for another shard's training: run this shard again once all have ended", waiting)
	}
	told := map[*config.Agent]bool{}
	done, err := f.player(options).PlayAll(ctx, ready, func(t trial.Trial, failure error) {
		if failed++; !told[t.Agent] {
			told[t.Agent] = true
			for line := range strings.SplitSeq(fmt.Sprintf("%v failed: %v", t, failure), "\n") {
				options.note("%s", line)
			}
		}
	})
	if err != nil {
		return 0, fmt.Errorf("%w (%d of %d %s are stored: run the same command to go on)", err, stored+done, stored+len(missing), what)
	}
	return failed, nil
}

func (f *Folder) player(options RunOptions) trial.Player {
	return trial.Player{
		Store: f.store, Workers: options.workers(), Progress: options.progress, Watch: options.watch,
		CheckpointEvery: cmp.Or(options.CheckpointEvery, 15*time.Second),
	}
}

func failures(failed int) error {
	if failed == 0 {
		return nil
	}
	return fmt.Errorf("%w: %d in all", ErrTrialsFailed, failed)
}
