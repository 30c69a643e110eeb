// Package publish makes a results folder's outputs from its stored trials: the
// CSV files, the trained agents, the report and the replays.
//
// A new output has its name in [Outputs], and is written by [Publisher.Publish].
package publish

import (
	"cmp"
	"context"
	"path/filepath"
	"strings"

	"github.com/pacrl/pacrl/experiments/internal/config"
	"github.com/pacrl/pacrl/experiments/internal/store"
	"github.com/pacrl/pacrl/experiments/internal/trial"
	"github.com/pacrl/pacrl/experiments/report"
	"github.com/pacrl/pacrl/internal/atomicfile"
)

const (
	episodesFile  = "episodes.csv"
	curvesFile    = "curves.csv"
	summaryFile   = "summary.csv"
	mazesFile     = "mazes.csv"
	gapsFile      = "gaps.csv"
	ratingsFile   = "ratings.csv"
	sweepFile     = "sweep.csv"
	winnerFile    = "best.yaml"
	reportFile    = "report.html"
	trainedFolder = "trained"
	replaysFolder = "replays"
)

// Outputs returns the names of all the files and folders that are made from the trials.
func Outputs() []string {
	return []string{
		episodesFile, curvesFile, summaryFile, sweepFile, winnerFile, trainedFolder,
		reportFile, "tables.md", "tables.tex", "plots", replaysFolder,
	}
}

// Publisher writes and verifies the outputs of one results folder.
type Publisher struct {
	Experiment *config.Experiment
	Store      store.Folder
	// Program is the one that played the trials.
	Program store.Program

	Workers int
	// NoReport leaves out the page, the tables, the plots and the replays.
	NoReport bool
	Note     func(format string, args ...any)
	// MayPlay refuses an agent whose games must not be played again.
	MayPlay func(*config.Agent) error
	// Archive moves all outputs aside.
	Archive func() error
}

// Publish writes all outputs, and counts the failed test trials. Every trial of
// the plan must be stored, and the caller must hold the work lock alone.
func (p Publisher) Publish(ctx context.Context, plan *trial.Plan) (_ *report.Results, failed int, err error) {
	p.Store.RemoveTemporaries(append(Outputs(), mazesFile, gapsFile, ratingsFile))
	description, err := p.describe(plan)
	if err != nil {
		return nil, 0, err
	}
	if !p.NoReport {
		p.addOptima(ctx, &description)
	}
	tab := p.newTabulator(p.Store)
	if tab.results, err = report.New(description); err != nil {
		return nil, 0, err
	}
	if err := p.writeTables(ctx, plan, tab); err != nil {
		return nil, 0, err
	}
	if err := trial.ShowEvents(p.Store, trial.Each(plan.Published())); err != nil {
		return nil, 0, err
	}
	if !p.NoReport {
		if err := p.writeReplays(ctx, plan, tab.results); err != nil {
			return nil, 0, err
		}
		if err := tab.results.WriteReport(p.Store.Dir); err != nil {
			return nil, 0, err
		}
	}
	return tab.results, tab.failed, nil
}

// writeTables writes the CSV files, best.yaml and the trained agents.
func (p Publisher) writeTables(ctx context.Context, plan *trial.Plan, tab *tabulator) (err error) {
	names := []string{episodesFile, curvesFile, summaryFile}
	if len(plan.TuningResults) > 0 {
		names = append(names, sweepFile, winnerFile)
	}
	if tab.withWalls {
		names = append(names, mazesFile, gapsFile)
	}
	if tab.withTeams {
		names = append(names, ratingsFile)
	}
	files := map[string]*atomicfile.File{}
	for _, name := range names {
		if files[name], err = p.Store.Create(name); err != nil {
			return err
		}
		defer files[name].Discard()
	}
	tab.episodes, tab.curves = files[episodesFile], files[curvesFile]
	trained, err := tabulate(ctx, plan, tab)
	if err != nil {
		return err
	}
	if err := tab.results.WriteCSV(files[summaryFile]); err != nil {
		return err
	}
	if len(plan.TuningResults) > 0 {
		if err := cmp.Or(writeCandidates(files[sweepFile], plan.TuningResults, tab.withTeams), p.writeWinners(files[winnerFile], plan)); err != nil {
			return err
		}
	}
	if tab.withWalls {
		if err := cmp.Or(p.writeMazes(files[mazesFile]), tab.results.WriteGapsCSV(files[gapsFile])); err != nil {
			return err
		}
	}
	if tab.withTeams {
		if err := tab.results.WriteRatingsCSV(files[ratingsFile]); err != nil {
			return err
		}
	}
	if err := p.archiveIfOutdated(files); err != nil {
		return err
	}
	for _, name := range names {
		if err := files[name].Commit(); err != nil {
			return err
		}
	}
	for _, t := range trained {
		if err := cmp.Or(p.Store.Copy(p.Store.AgentPath(t.ID()), trainedName(t)), context.Cause(ctx)); err != nil {
			return err
		}
	}
	return nil
}

// archiveIfOutdated moves the outputs aside if the new tables, which are not yet
// committed, would contradict any that stay, as when a failed trial has since succeeded.
func (p Publisher) archiveIfOutdated(tables map[string]*atomicfile.File) error {
	outdated := p.Store.HasPendingArchive()
	deciding := []string{episodesFile, curvesFile, sweepFile}
	if p.NoReport && p.Store.Has(reportFile) {
		deciding = append(deciding, summaryFile)
	}
	for _, name := range deciding {
		if outdated || tables[name] == nil || !p.Store.Has(name) {
			continue
		}
		if err := tables[name].Flush(); err != nil {
			return err
		}
		fresh, err := store.HashFile(tables[name].TempPath())
		if err != nil {
			return err
		}
		stored, _ := store.HashFile(p.Store.Path(name))
		outdated = fresh != stored
	}
	if !outdated {
		return nil
	}
	return p.Archive()
}

// tabulate adds every trial but those that tune to the tabulator, and returns those that have a trained agent.
func tabulate(ctx context.Context, plan *trial.Plan, tab *tabulator) (trained []trial.Trial, err error) {
	if err := tab.writeHeaders(); err != nil {
		return nil, err
	}
	for t := range trial.Each(plan.Published()) {
		end, err := tab.add(t)
		if err = cmp.Or(err, context.Cause(ctx)); err != nil {
			return nil, err
		}
		if end.Agent != "" {
			trained = append(trained, t)
		}
	}
	return trained, nil
}

// Sides is [trial.Trial.Sides] with the folder's trained files.
func (p Publisher) Sides(t trial.Trial) (*trial.Sides, error) {
	if err := p.mayPlay(t.Series); err != nil {
		return nil, err
	}
	return t.Sides(func(trainer trial.Trial) string {
		if end, ok := p.Store.Finished(trainer.ID()); ok && end.Agent != "" {
			return p.Store.AgentPath(trainer.ID())
		}
		return p.Store.Path(trainedName(trainer))
	})
}

func (p Publisher) mayPlay(s *trial.Series) error {
	if s.Team == nil {
		return p.MayPlay(s.Agent)
	}
	return cmp.Or(p.MayPlay(s.Agent), p.MayPlay(s.Team.Agent))
}

// trainedName returns the name of a trial's file in the folder trained/.
func trainedName(t trial.Trial) string {
	extension := "json"
	if t.Agent.Kind.Neural() {
		extension = "safetensors"
	}
	if t.Agent.Ghost {
		return filepath.Join(trainedFolder, "teams", strings.TrimPrefix(t.FileStem(), "team_")+"."+extension)
	}
	return filepath.Join(trainedFolder, t.FileStem()+"."+extension)
}
