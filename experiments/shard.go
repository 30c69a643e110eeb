package experiments

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// Shard is one of several even shares of an experiment's trials.
type Shard struct {
	// Index runs from 1 to Count.
	Index, Count int
}

// ParseShard reads a shard in the form "2/8".
func ParseShard(text string) (Shard, error) {
	before, after, _ := strings.Cut(text, "/")
	index, badIndex := strconv.Atoi(before)
	count, badCount := strconv.Atoi(after)
	if badIndex != nil || badCount != nil {
		return Shard{}, fmt.Errorf("%q is not a shard: write I/N, as in 2/8", text)
	}
	return Shard{index, count}, Shard{index, count}.check()
}

func (s Shard) check() error {
	if s.Index < 1 || s.Index > s.Count || s.Count > maxTrials {
		return fmt.Errorf("there is no shard %d/%d: they run from 1/N to N/N, and N up to %d", s.Index, s.Count, maxTrials)
	}
	return nil
}

// share yields the shard's trials. Which they are does not depend on what is stored.
func (s Shard) share(all []*series) iter.Seq[trial] {
	return func(yield func(trial) bool) {
		for t := range trialsOf(distinct(all)) {
			if t.shard(s.Count) == s.Index && !yield(t) {
				return
			}
		}
	}
}

// shard deals the trials out in turn, so each shard gets its part of a slow agent's runs.
func (t trial) shard(count int) int { return (t.first+t.run)%count + 1 }

// RunShard plays the shard's trials that are missing or failed, and writes no
// tables: [Folder.Report] does once all shards are done. Any number of shards
// may use one folder at once. With a sweep, the winner's test trials are known
// only when all tuning trials are stored, so the shards run twice.
func (f *Folder) RunShard(ctx context.Context, shard Shard, options RunOptions) error {
	if err := shard.check(); err != nil {
		return err
	}
	leave, err := f.occupy(ctx, shared, options)
	if err != nil {
		return err
	}
	defer leave()
	failed, err := f.playShard(ctx, shard, options)
	return cmp.Or(err, failures(failed, nil))
}

// Backlog tells a scheduler which of count shards still have trials to play. It
// lists their indexes for each round, and a round must end before the next one
// starts. There is none if all is done, and two if a sweep is unfinished.
func (f *Folder) Backlog(count int, options RunOptions) (rounds [][]int, err error) {
	if err := cmp.Or(Shard{1, count}.check(), f.checkPlayable(options)); err != nil {
		return nil, err
	}
	p, err := f.plan()
	if err != nil {
		return nil, err
	}
	tuning, _ := f.store().missing(trialsOf(distinct(p.tuning)))
	testing, _ := f.store().missing(trialsOf(distinct(p.testing)))
	busy := map[int]bool{}
	for _, t := range slices.Concat(tuning, testing) {
		busy[t.shard(count)] = true
	}
	if len(busy) > 0 {
		rounds = append(rounds, slices.Sorted(maps.Keys(busy)))
	}
	if e := f.experiment; len(tuning) > 0 {
		all := make([]int, min(count, len(e.contestants)*len(e.tasks)*e.config.Runs))
		for i := range all {
			all[i] = i + 1
		}
		rounds = append(rounds, all)
	}
	return rounds, nil
}

// Import copies into the folder the trials that it lacks and that the folder
// dir has, and counts them. It serves shards that shared no file system.
func (f *Folder) Import(ctx context.Context, dir string, options RunOptions) (int, error) {
	other, err := readManifest(dir)
	if err != nil {
		return 0, err
	}
	if other.Build != f.manifest.Build && !options.Reuse {
		return 0, fmt.Errorf("%s and %s come from different builds of the program: pass --reuse to merge them all the same", f.dir, dir)
	}
	theirBuild := other.Build
	if other.program = f.manifest.program; !other.equal(f.manifest) {
		return 0, fmt.Errorf("%s and %s come from different configs", f.dir, dir)
	}
	leave, err := f.occupy(ctx, shared, options)
	if err != nil {
		return 0, err
	}
	defer leave()
	theirs, err := f.experiment.plan(store(dir), theirBuild)
	if err != nil {
		return 0, err
	}
	copied := 0
	for _, s := range distinct(theirs.all()) {
		count, err := f.importSeries(s, store(dir))
		if copied += count; err != nil {
			return copied, err
		}
	}
	return copied, nil
}

func (f *Folder) importSeries(theirs *series, from store) (copied int, err error) {
	ours := *theirs
	if ours.key, err = f.experiment.key(&ours, f.manifest.Build); err != nil {
		return 0, err
	}
	for run := range theirs.runs {
		source, target := trial{theirs, run}, trial{&ours, run}
		offered, ok := from.finished(source)
		if own, stored := f.store().finished(target); !ok || stored && (own.Failure == "" || offered.Failure != "") {
			continue
		}
		if offered.Agent != "" {
			if err := copyFile(f.dir, from.path(source, agentFile), f.store().path(target, agentFile)); err != nil {
				return copied, err
			}
		}
		if err := copyFile(f.dir, from.path(source, gamesFile), f.store().path(target, gamesFile)); err != nil {
			return copied, err
		}
		copied++
	}
	return copied, nil
}
