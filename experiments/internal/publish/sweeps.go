package publish

import (
	"encoding/csv"
	"fmt"
	"io"
	"strconv"

	"github.com/pacrl/pacrl/experiments/internal/config"
	"github.com/pacrl/pacrl/experiments/internal/escape"
	"github.com/pacrl/pacrl/experiments/internal/trial"
	"github.com/pacrl/pacrl/experiments/report"
)

// writeCandidates writes sweep.csv.
func writeCandidates(w io.Writer, results []trial.TuningResult) error {
	records := [][]string{{"agent", "params", "mean_score", "win_rate", "games", "failed", "winner"}}
	for _, r := range results {
		score, winRate := "", ""
		if r.Failure == "" {
			score, winRate = decimal(r.MeanScore()), decimal(r.WinRate())
		}
		records = append(records, []string{
			escape.CSV(r.Candidate.Entry.Name), r.Candidate.Choice, score, winRate,
			strconv.FormatInt(r.Games, 10), strconv.FormatBool(r.Failure != ""), strconv.FormatBool(r.Winner),
		})
	}
	return csv.NewWriter(w).WriteAll(records)
}

// describeSweeps groups the candidates by agent, for the report.
func describeSweeps(results []trial.TuningResult) (sweeps []report.Sweep) {
	for _, r := range results {
		if name := r.Candidate.Entry.Name; len(sweeps) == 0 || sweeps[len(sweeps)-1].Agent != name {
			sweeps = append(sweeps, report.Sweep{Agent: name})
		}
		sweep := &sweeps[len(sweeps)-1]
		sweep.Candidates = append(sweep.Candidates, report.Candidate{
			Params: r.Candidate.Choice, MeanScore: r.MeanScore(), WinRate: r.WinRate(), Winner: r.Winner, Failure: r.Failure,
		})
	}
	return sweeps
}

// writeWinners writes best.yaml: the config with the winners in place of the sweeps.
// A sweep without a winner stays a sweep.
func (p Publisher) writeWinners(w io.Writer, plan *trial.Plan) error {
	best := p.Experiment.File
	best.Name, best.Agents = fmt.Sprintf("%.*s-best", config.MaxNameLength-len("-best"), best.Name), nil
	for i, agent := range plan.TestedAgents() {
		entry := agent.Entry
		switch {
		case entry.Sweep == nil:
		case plan.HasWinner(entry.Name):
			p.Note("the sweep of %s chose %s", entry.Name, agent.Choice)
			entry.Sweep = nil
		default:
			entry = p.Experiment.Agents[i].Entry
		}
		best.Agents = append(best.Agents, entry)
	}
	text, err := best.Text()
	if err == nil {
		_, err = w.Write(text)
	}
	return err
}
