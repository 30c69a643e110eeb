package trial

import (
	"cmp"
	"context"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"
)

// PlayAll plays trials in parallel, and returns how many it stored. It calls
// failed, from one goroutine at a time, for each trial that is stored as failed.
func (p Player) PlayAll(ctx context.Context, trials []Trial, failed func(Trial, error)) (done int, err error) {
	// Taking the agents in turn shows a broken one early, and keeps the progress bar's pace even.
	trials = slices.SortedStableFunc(slices.Values(trials), func(a, b Trial) int { return cmp.Compare(a.Run, b.Run) })
	var mutex sync.Mutex
	p.Progress(0, len(trials))
	defer p.startWatching(&mutex)()
	err = InParallel(ctx, p.Workers, trials, func(ctx context.Context, t Trial) error {
		failure, err := p.play(ctx, t)
		if err != nil {
			return err
		}
		mutex.Lock()
		defer mutex.Unlock()
		if failure != nil {
			failed(t, failure)
		}
		done++
		p.Progress(done, len(trials))
		return nil
	})
	return done, err
}

// PlayInOrder plays trials in parallel, and hands each to check as soon as all before it are done.
func (p Player) PlayInOrder(ctx context.Context, all []*Series, check func(Trial) error) error {
	type job struct {
		Trial
		played chan struct{}
	}
	var jobs []job
	for t := range Each(all) {
		jobs = append(jobs, job{t, make(chan struct{})})
	}
	var mutex sync.Mutex
	progress := func(done int) {
		mutex.Lock()
		defer mutex.Unlock()
		p.Progress(done, len(jobs))
	}
	progress(0)
	defer p.startWatching(&mutex)()
	ctx, cancel := context.WithCancelCause(ctx)
	stopped := make(chan struct{})
	defer func() { cancel(nil); <-stopped }()
	go func() {
		defer close(stopped)
		err := InParallel(ctx, p.Workers, jobs, func(ctx context.Context, j job) error {
			_, err := p.play(ctx, j.Trial)
			if err == nil {
				close(j.played)
			}
			return err
		})
		if err != nil {
			cancel(err)
		}
	}()
	for i, j := range jobs {
		select {
		case <-ctx.Done():
			return context.Cause(ctx)
		case <-j.played:
		}
		if err := check(j.Trial); err != nil {
			return err
		}
		progress(i + 1)
	}
	return nil
}

// InParallel does the work for each item, starting them in order, until one returns an error.
func InParallel[T any](ctx context.Context, workers int, items []T, work func(context.Context, T) error) error {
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
