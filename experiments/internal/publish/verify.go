package publish

import (
	"bytes"
	"cmp"
	"context"
	"encoding/csv"
	"fmt"
	"io"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/pacrl/pacrl/experiments/internal/store"
	"github.com/pacrl/pacrl/experiments/internal/trial"
	"github.com/pacrl/pacrl/experiments/report"
	"github.com/pacrl/pacrl/learn"
)

// statisticsTolerance allows for last digits that differ between processors.
const statisticsTolerance = 1e-6

// Verify has the player play every trial again into a temporary folder, and
// compares what would be published with the outputs. It returns the number of games.
func (p Publisher) Verify(ctx context.Context, player trial.Player) (games int, err error) {
	var tables [3]*tableCheck
	for i, name := range []string{episodesFile, curvesFile, summaryFile} {
		file, err := os.Open(p.Store.Path(name))
		if err != nil {
			return 0, fmt.Errorf("there are no results to verify: %w", err)
		}
		defer file.Close()
		tables[i] = newTableCheck(file)
	}
	episodes, curves, summary := tables[0], tables[1], tables[2]
	summary.tolerance = statisticsTolerance

	scratch, err := os.MkdirTemp("", "pacrl-verify-")
	if err != nil {
		return 0, err
	}
	defer os.RemoveAll(scratch)
	player.Store = store.Folder{Dir: scratch}
	tab := p.newTabulator(player.Store)
	tab.episodes, tab.curves = episodes, curves
	if err := p.rerun(ctx, player, tab); err != nil {
		return 0, err
	}
	if err := cmp.Or(episodes.end(), curves.end(), tab.results.WriteCSV(summary), summary.end()); err != nil {
		return 0, err
	}
	if tab.withWalls {
		if err := cmp.Or(p.checkTable(mazesFile, 0, p.writeMazes), p.checkTable(gapsFile, 0, tab.results.WriteGapsCSV)); err != nil {
			return 0, err
		}
	}
	if tab.withTeams {
		if err := p.checkTable(ratingsFile, statisticsTolerance, tab.results.WriteRatingsCSV); err != nil {
			return 0, err
		}
	}
	return episodes.rows - 1, nil
}

// checkTable compares a stored table with what write writes.
func (p Publisher) checkTable(name string, tolerance float64, write func(io.Writer) error) error {
	file, err := os.Open(p.Store.Path(name))
	if err != nil {
		return err
	}
	defer file.Close()
	table := newTableCheck(file)
	table.tolerance = tolerance
	return cmp.Or(write(table), table.end())
}

// rerun plays every trial, and tabulates each as soon as its turn comes.
func (p Publisher) rerun(ctx context.Context, player trial.Player, tab *tabulator) error {
	plan, err := trial.NewPlan(p.Experiment, player.Store, p.Program.Build)
	if err != nil {
		return err
	}
	if err := player.PlayInOrder(ctx, plan.Tuning, func(trial.Trial) error { return nil }); err != nil {
		return err
	}
	if plan, err = trial.NewPlan(p.Experiment, player.Store, p.Program.Build); err != nil {
		return err
	}
	description, err := p.describe(plan)
	if err != nil {
		return err
	}
	description.BootstrapFewRuns = p.storedBootstrapOfFewRuns()
	if tab.results, err = report.New(description); err != nil {
		return err
	}
	if err := tab.writeHeaders(); err != nil {
		return err
	}
	check := func(t trial.Trial) error {
		end, err := tab.add(t)
		if err != nil || end.Agent == "" || !p.Store.Has(trainedName(t)) {
			return err
		}
		return checkTrained(p.Store.Path(trainedName(t)), player.Store.AgentPath(t.ID()), t)
	}
	for _, round := range plan.TrainingRounds() {
		if err := player.PlayInOrder(ctx, round, check); err != nil {
			return err
		}
	}
	return player.PlayInOrder(ctx, plan.Testing, check)
}

// storedBootstrapOfFewRuns reports whether summary.csv has a bootstrap interval for under 10 runs, as the first release wrote.
func (p Publisher) storedBootstrapOfFewRuns() bool {
	summary, _ := os.ReadFile(p.Store.Path(summaryFile)) // comparing the table names any fault in it
	records, _ := csv.NewReader(bytes.NewReader(summary)).ReadAll()
	if len(records) == 0 {
		return false
	}
	runs, method := slices.Index(records[0], "runs"), slices.Index(records[0], "score_interval")
	return min(runs, method) >= 0 && slices.ContainsFunc(records[1:], func(record []string) bool {
		n, err := strconv.Atoi(record[runs])
		return err == nil && n < 10 && strings.Contains(record[method], "bootstrap")
	})
}

// checkTrained compares a trained agent's file with the one that the rerun gave, in the stored one's format.
func checkTrained(storedPath, freshPath string, t trial.Trial) error {
	stored, errStored := os.ReadFile(storedPath)
	fresh, errFresh := os.ReadFile(freshPath)
	if err := cmp.Or(errStored, errFresh); err != nil || bytes.Equal(stored, fresh) {
		return err
	}
	if file, err := learn.ReadFile(bytes.NewReader(fresh)); err == nil {
		var format1 bytes.Buffer
		file.Header = learn.Header{Format: 1, Agent: file.Agent, TrainedOn: learn.Describe(t.Env().Model())}
		if file.Write(&format1) == nil && bytes.Equal(stored, format1.Bytes()) {
			return nil
		}
	}
	return fmt.Errorf("%s differs from the agent that training gives", storedPath)
}
