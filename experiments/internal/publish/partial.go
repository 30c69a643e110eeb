package publish

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/pacrl/pacrl/experiments/internal/store"
	"github.com/pacrl/pacrl/experiments/internal/trial"
	"github.com/pacrl/pacrl/experiments/report"
	"github.com/pacrl/pacrl/internal/atomicfile"
)

// PartialFolder has the outputs of an unfinished experiment, apart from the final ones.
const PartialFolder = "partial"

// partialMark says what the folder is, and tells it from a user's own of that name.
const partialMark = "PARTIAL.txt"

// PublishSoFar writes the tables and the report of the stored trials, with the
// curves of the checkpoints, into [PartialFolder]. It plays nothing and needs no lock.
func (p Publisher) PublishSoFar(ctx context.Context, plan *trial.Plan) (_ *report.Results, err error) {
	out := store.Folder{Dir: p.Store.Path(PartialFolder), Disk: p.Store.Disk}
	if slices.ContainsFunc(Outputs(), out.Has) && !out.Has(partialMark) {
		return nil, fmt.Errorf("%s holds files that are not a partial report: move it away", out.Dir)
	}
	if len(plan.Agents) == 0 {
		return nil, errors.New("every agent is still being tuned: there is nothing to report until a sweep is finished")
	} else if len(plan.Testing) == 0 {
		return nil, errors.New("every team is still being tuned: there is nothing to report until a sweep is finished")
	}
	description, err := p.describe(plan)
	if err != nil {
		return nil, err
	}
	finished, total := map[store.ID]bool{}, p.Experiment.TestTrials()
	done := 0
	for t := range trial.Each(plan.Published()) {
		if _, finished[t.ID()] = p.Store.Finished(t.ID()); finished[t.ID()] && t.Episodes > 0 {
			done++
		}
	}
	description.Command = ""
	description.Partial = fmt.Sprintf("Partial results: %d of %d trials are finished. "+
		"Scores are from those alone, and curves go as far as training has been saved.", done, total)
	if tuning := len(p.Experiment.Agents) - len(plan.Agents); tuning > 0 {
		description.Partial += fmt.Sprintf(" Agents that are still being tuned are left out: %d.", tuning)
	}
	if tuning := len(p.Experiment.Teams) - len(plan.Teams); tuning > 0 {
		description.Partial += fmt.Sprintf(" Teams that are still being tuned are left out: %d.", tuning)
	}
	if err := out.WriteBytes(partialMark, []byte(description.Partial+"\n")); err != nil {
		return nil, err
	}
	tab := p.newTabulator(p.Store)
	if tab.results, err = report.New(description); err != nil {
		return nil, err
	}
	var files [3]*atomicfile.File
	for i, name := range []string{episodesFile, curvesFile, summaryFile} {
		if files[i], err = out.Create(name); err != nil {
			return nil, err
		}
		defer files[i].Discard()
	}
	tab.episodes, tab.curves = files[0], files[1]
	if err := tab.addSoFar(ctx, plan, finished); err != nil {
		return nil, err
	}
	if err := tab.results.WriteCSV(files[2]); err != nil {
		return nil, err
	}
	if err := cmp.Or(files[0].Commit(), files[1].Commit(), files[2].Commit()); err != nil || p.NoReport {
		return tab.results, err
	}
	return tab.results, tab.results.WriteReport(out.Dir)
}

// addSoFar adds the finished trials, and the curves of the others.
func (tab *tabulator) addSoFar(ctx context.Context, plan *trial.Plan, finished map[store.ID]bool) error {
	err := tab.writeHeaders()
	for t := range trial.Each(plan.Published()) {
		if err = cmp.Or(err, context.Cause(ctx)); err != nil {
			break
		}
		if finished[t.ID()] {
			_, err = tab.add(t)
		} else {
			err = tab.addUnfinished(t)
		}
	}
	return err
}

func (tab *tabulator) addUnfinished(t trial.Trial) error {
	row, prefix, err := tab.row(t)
	if err != nil {
		return err
	}
	return cmp.Or(row.MarkUnfinished(t.Run), tab.addCurve(prefix, t, store.Footer{Curve: tab.store.CurveSoFar(t.ID())}, row))
}

// RemovePartial removes a partial report that is out of date. One that stays does no harm, since it says what it is.
func RemovePartial(folder store.Folder) {
	mark := filepath.Join(PartialFolder, partialMark)
	if !folder.Has(mark) {
		return
	}
	for _, name := range Outputs() {
		if os.RemoveAll(folder.Path(PartialFolder, name)) != nil {
			return
		}
	}
	_ = folder.Disk.Remove(folder.Path(mark))
	_ = folder.Disk.Remove(folder.Path(PartialFolder)) // only if it is empty
}
