package experiments

import (
	"bytes"
	"cmp"
	"context"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/pacrl/pacrl/experiments/report"
)

// Verify plays the whole experiment again from the manifest, without the stored
// trials, and returns an error at the first row of episodes.csv, curves.csv or
// summary.csv that differs, or the first trained agent. It changes nothing in
// the folder. It returns the number of games that it compared.
func (f *Folder) Verify(ctx context.Context, options RunOptions) (games int, err error) {
	if err := cmp.Or(options.check(), f.mayPlay(f.experiment.contestants...)); err != nil {
		return 0, err
	}
	var tables [3]*tableCheck
	for i, name := range []string{episodesFile, curvesFile, summaryFile} {
		file, err := os.Open(f.path(name))
		if err != nil {
			return 0, fmt.Errorf("there are no results to verify: %w", err)
		}
		defer file.Close()
		tables[i] = newTableCheck(file)
	}
	episodes, curves, summary := tables[0], tables[1], tables[2]
	summary.tolerance = 1e-6 // statistics may differ in the last digits between processors

	scratch, err := os.MkdirTemp("", "pacrl-verify-")
	if err != nil {
		return 0, err
	}
	defer os.RemoveAll(scratch)
	tab := &tabulator{store: store(scratch), episodes: episodes, curves: curves}
	if err := f.replayInto(ctx, tab, options); err != nil {
		return 0, err
	}
	if stored, err := os.ReadFile(f.path(summaryFile)); err == nil {
		tab.results.UseMethodsOf(stored)
	}
	if err := cmp.Or(episodes.end(), curves.end(), tab.results.WriteCSV(summary), summary.end()); err != nil {
		return 0, err
	}
	return episodes.rows - 1, nil
}

// replayInto plays every trial into the tabulator's store, and tabulates each as soon as its turn comes.
func (f *Folder) replayInto(ctx context.Context, tab *tabulator, options RunOptions) error {
	player := f.player(tab.store, options)
	p, err := f.experiment.plan(tab.store, f.manifest.Build)
	if err != nil {
		return err
	}
	if err := player.playInOrder(ctx, p.tuning, options, func(trial) error { return nil }); err != nil {
		return err
	}
	if p, err = f.experiment.plan(tab.store, f.manifest.Build); err != nil {
		return err
	}
	description, err := f.describe(p)
	if err != nil {
		return err
	}
	if tab.results, err = report.New(description); err != nil {
		return err
	}
	if err := tab.writeHeaders(); err != nil {
		return err
	}
	return player.playInOrder(ctx, p.testing, options, func(t trial) error {
		end, err := tab.add(t)
		if err != nil || end.Agent == "" || !exists(f.trainedPath(t)) {
			return err
		}
		if hash, err := hashFile(f.trainedPath(t)); err != nil || hash != end.Agent {
			return cmp.Or(err, fmt.Errorf("%s differs from the agent that training gives", f.trainedPath(t)))
		}
		return nil
	})
}

// playInOrder plays trials in parallel, and hands them to check in order.
func (p player) playInOrder(ctx context.Context, all []*series, options RunOptions, check func(trial) error) error {
	type job struct {
		trial
		played chan struct{}
	}
	var jobs []job
	for t := range trialsOf(all) {
		jobs = append(jobs, job{t, make(chan struct{})})
	}
	ctx, cancel := context.WithCancelCause(ctx)
	stopped := make(chan struct{})
	defer func() { cancel(nil); <-stopped }()
	go func() {
		defer close(stopped)
		err := inParallel(ctx, options.workers(), jobs, func(ctx context.Context, j job) error {
			_, err := p.play(ctx, j.trial)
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
		options.progress(i, len(jobs))
		select {
		case <-ctx.Done():
			return context.Cause(ctx)
		case <-j.played:
		}
		if err := check(j.trial); err != nil {
			return err
		}
	}
	options.progress(len(jobs), len(jobs))
	return nil
}

// tableCheck is a writer that compares the lines written to it with a CSV file's rows.
type tableCheck struct {
	name      string
	stored    *csv.Reader
	tolerance float64
	header    []string
	rows      int
	partial   []byte
	line      bytes.Reader
	fresh     *csv.Reader // reads line
}

func newTableCheck(file *os.File) *tableCheck {
	c := &tableCheck{name: file.Name(), stored: csv.NewReader(file)}
	c.fresh = csv.NewReader(&c.line)
	c.stored.FieldsPerRecord = -1
	return c
}

func (c *tableCheck) Write(text []byte) (int, error) {
	for piece := range bytes.Lines(text) {
		if c.partial = append(c.partial, piece...); !bytes.HasSuffix(piece, []byte("\n")) {
			break
		}
		c.line.Reset(c.partial)
		if err := c.compareRow(); err != nil {
			return 0, err
		}
		c.partial = c.partial[:0]
	}
	return len(text), nil
}

func (c *tableCheck) compareRow() error {
	fresh, err := c.fresh.Read()
	if err != nil {
		return err
	}
	if c.rows++; c.header == nil {
		c.header = fresh
	}
	stored, err := c.stored.Read()
	if c.rows == 1 && err == nil { // a spreadsheet may have saved it with a byte order mark
		stored[0] = strings.TrimPrefix(stored[0], "\ufeff")
	}
	switch {
	case errors.Is(err, io.EOF):
		return fmt.Errorf("%s ends after line %d, but the rerun goes on with %s", c.name, c.rows-1, strings.Join(fresh, ","))
	case err != nil:
		return fmt.Errorf("%s: %w", c.name, err)
	case slices.EqualFunc(stored, fresh, c.same):
		return nil
	}
	column := 0
	for column < min(len(stored), len(fresh)-1) && c.same(stored[column], fresh[column]) {
		column++
	}
	return fmt.Errorf("%s, line %d, differs in %s:\n  stored: %q\n  rerun:  %q",
		c.name, c.rows, c.header[column], strings.Join(stored, ","), strings.Join(fresh, ","))
}

func (c *tableCheck) same(stored, fresh string) bool {
	if stored == fresh || c.tolerance == 0 {
		return stored == fresh
	}
	a, errA := strconv.ParseFloat(stored, 64)
	b, errB := strconv.ParseFloat(fresh, 64)
	return errA == nil && errB == nil && math.Abs(a-b) <= c.tolerance*max(1, math.Abs(b))
}

func (c *tableCheck) end() error {
	if _, err := c.stored.Read(); !errors.Is(err, io.EOF) {
		return fmt.Errorf("%s, line %d: the rerun has no such row", c.name, c.rows+1)
	}
	return nil
}
