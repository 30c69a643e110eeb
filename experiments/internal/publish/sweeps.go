package publish

import (
	"encoding/csv"
	"fmt"
	"io"
	"strconv"

	"github.com/pacrl/pacrl/experiments/internal/config"
	"github.com/pacrl/pacrl/experiments/internal/escape"
	"github.com/pacrl/pacrl/experiments/internal/trial"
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

// writeWinners writes best.yaml: the config with the winners in place of the sweeps.
func (p Publisher) writeWinners(w io.Writer, plan *trial.Plan) error {
	best := p.Experiment.File
	best.Name, best.Agents = fmt.Sprintf("%.*s-best", config.MaxNameLength-len("-best"), best.Name), nil
	for _, agent := range plan.TestedAgents() {
		entry := agent.Entry
		if entry.Sweep != nil {
			p.Note("the sweep of %s chose %s", entry.Name, agent.Choice)
		}
		entry.Sweep = nil
		best.Agents = append(best.Agents, entry)
	}
	text, err := best.Text()
	if err == nil {
		_, err = w.Write(text)
	}
	return err
}
