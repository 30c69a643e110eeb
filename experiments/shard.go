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

	"github.com/pacrl/pacrl/experiments/internal/config"
	"github.com/pacrl/pacrl/experiments/internal/store"
	"github.com/pacrl/pacrl/experiments/internal/trial"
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
	if s.Index < 1 || s.Index > s.Count || s.Count > config.MaxTrials {
		return fmt.Errorf("there is no shard %d/%d: they run from 1/N to N/N, and N up to %d", s.Index, s.Count, config.MaxTrials)
	}
	return nil
}

// share yields the shard's trials. Which they are does not depend on what is stored.
func (s Shard) share(all []*trial.Series) iter.Seq[trial.Trial] {
	return func(yield func(trial.Trial) bool) {
		for t := range trial.Each(trial.Distinct(all)) {
			if t.Shard(s.Count) == s.Index && !yield(t) {
				return
			}
		}
	}
}

// RunShard plays the shard's trials that are missing or failed, and writes no
// tables: [Folder.Report] does once all shards are done. Any number of shards
// may use one folder at once. With a sweep, the winner's test trials are known
// only when all tuning trials are stored, so the shards run twice. With teams,
// a learner's games wait for its training, which takes one more round.
func (f *Folder) RunShard(ctx context.Context, shard Shard, options RunOptions) error {
	if err := shard.check(); err != nil {
		return err
	}
	unlock, err := f.lockForWork(ctx, store.SharedWorkLock(), options)
	if err != nil {
		return err
	}
	defer unlock()
	if err := f.checkConfig(); err != nil {
		options.note("%v", err) // a queued job should not be lost to an edit
	}
	_, failed, err := f.playShard(ctx, shard, options)
	return cmp.Or(err, failures(failed))
}

// Backlog tells a scheduler which of count shards still have trials to play. It
// lists their indexes for each round, and a round must end before the next one
// starts. There is none if all is done. An unfinished sweep adds one, and so does
// each training that a later trial waits for.
func (f *Folder) Backlog(count int, options RunOptions) (rounds [][]int, err error) {
	if err := cmp.Or(Shard{1, count}.check(), f.checkConfig(), f.checkPlayable(options)); err != nil {
		return nil, err
	}
	p, err := f.plan()
	if err != nil {
		return nil, err
	}
	tuning, _ := trial.Missing(f.store, trial.Each(trial.Distinct(p.Tuning)))
	others, _ := trial.Missing(f.store, trial.Each(trial.Distinct(p.Published())))
	// busy has the shards of each round. A trial's round follows those of the missing trials that it needs.
	busy, next := []map[int]bool{{}}, map[store.ID]int{}
	for _, t := range slices.Concat(tuning, others) {
		round := 0
		for _, needed := range t.Needs() {
			round = max(round, next[trial.Trial{Series: needed, Run: t.Run}.ID()])
		}
		if next[t.ID()] = round + 1; round == len(busy) {
			busy = append(busy, map[int]bool{})
		}
		busy[round][t.Shard(count)] = true
	}
	if e := f.experiment; len(tuning) > 0 { // which trials follow is not known yet
		all := make([]int, min(count, max(e.TestTrials(), e.TrainingPlaces())))
		for i := range all {
			all[i] = i + 1
		}
		return append([][]int{slices.Sorted(maps.Keys(busy[0]))}, slices.Repeat([][]int{all}, 1+e.TrainingRounds())...), nil
	}
	for _, shards := range busy {
		if len(shards) > 0 {
			rounds = append(rounds, slices.Sorted(maps.Keys(shards)))
		}
	}
	return rounds, nil
}

// Import copies into the folder the trials that it lacks and that the folder
// dir has, and counts them. It serves shards that shared no file system.
func (f *Folder) Import(ctx context.Context, dir string, options RunOptions) (int, error) {
	from := store.Folder{Dir: dir}
	other, err := from.ReadManifest()
	if err != nil {
		return 0, err
	}
	if other.Build != f.manifest.Build && !options.Reuse {
		return 0, fmt.Errorf("%s and %s come from different builds of the program: pass --reuse to merge them all the same", f.store.Dir, dir)
	}
	theirBuild := other.Build
	if other.Program = f.manifest.Program; !other.Equal(f.manifest) {
		return 0, fmt.Errorf("%s and %s come from different configs", f.store.Dir, dir)
	}
	unlock, err := f.lockForWork(ctx, store.SharedWorkLock(), options)
	if err != nil {
		return 0, err
	}
	defer unlock()
	theirs, err := trial.NewPlan(f.experiment, from, theirBuild)
	if err != nil {
		return 0, err
	}
	copied := 0
	for _, series := range trial.Distinct(theirs.All()) {
		count, err := f.importSeries(series, from)
		if copied += count; err != nil {
			return copied, err
		}
	}
	return copied, nil
}

func (f *Folder) importSeries(theirs *trial.Series, from store.Folder) (copied int, err error) {
	key, err := theirs.KeyFor(f.manifest.Build)
	if err != nil {
		return 0, err
	}
	for t := range trial.Each([]*trial.Series{theirs}) {
		ours := t.ID()
		ours.Key = key
		took, err := f.store.Import(ours, from, t.ID())
		if err != nil {
			return copied, err
		}
		if took {
			copied++
		}
	}
	return copied, nil
}
