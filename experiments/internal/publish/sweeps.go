package publish

import (
	"encoding/csv"
	"fmt"
	"io"
	"slices"
	"strconv"

	"github.com/pacrl/pacrl/experiments/internal/config"
	"github.com/pacrl/pacrl/experiments/internal/escape"
	"github.com/pacrl/pacrl/experiments/internal/trial"
	"github.com/pacrl/pacrl/experiments/report"
)

// writeCandidates writes sweep.csv.
func writeCandidates(w io.Writer, results []trial.TuningResult, withTeams bool) error {
	records := [][]string{{"agent", "params", "mean_score", "win_rate", "games", "failed", "winner", "team", "catch_rate"}}
	for _, r := range results {
		score, winRate, catchRate := "", "", ""
		if r.Failure == "" {
			score, winRate, catchRate = decimal(r.MeanScore()), decimal(r.WinRate()), decimal(r.CatchRate())
		}
		agent, team := escape.CSV(r.Candidate.Entry.Name), ""
		if r.Candidate.Ghost {
			agent, team = team, agent
		}
		records = append(records, []string{
			agent, r.Candidate.Choice, score, winRate,
			strconv.FormatInt(r.Games, 10), strconv.FormatBool(r.Failure != ""), strconv.FormatBool(r.Winner), team, catchRate,
		})
	}
	for i := 0; !withTeams && i < len(records); i++ {
		records[i] = records[i][:len(records[i])-2]
	}
	return csv.NewWriter(w).WriteAll(records)
}

// describeSweeps groups the candidates by agent, for the report.
func describeSweeps(results []trial.TuningResult) (sweeps []report.Sweep) {
	for _, r := range results {
		name, ghost := r.Candidate.Entry.Name, r.Candidate.Ghost
		if n := len(sweeps); n == 0 || sweeps[n-1].Agent != name || sweeps[n-1].OfTeam != ghost {
			sweeps = append(sweeps, report.Sweep{Agent: name, OfTeam: ghost})
		}
		sweep := &sweeps[len(sweeps)-1]
		sweep.Candidates = append(sweep.Candidates, report.Candidate{
			Params: r.Candidate.Choice, MeanScore: r.MeanScore(), WinRate: r.WinRate(), CatchRate: r.CatchRate(), Winner: r.Winner, Failure: r.Failure,
		})
	}
	return sweeps
}

// writeWinners writes best.yaml: the config with the winners in place of the sweeps.
// A sweep without a winner stays a sweep.
func (p Publisher) writeWinners(w io.Writer, plan *trial.Plan) error {
	best := p.Experiment.File
	best.Name = fmt.Sprintf("%.*s-best", config.MaxNameLength-len("-best"), best.Name)
	best.Agents, best.Teams = slices.Clone(best.Agents), slices.Clone(best.Teams)
	choose := func(entry *config.AgentEntry, tested *config.Agent) {
		if plan.IsWinner(tested) {
			p.Note("the sweep of %s chose %s", entry.Name, tested.Choice)
			*entry = tested.Entry
			entry.Sweep = nil
		}
	}
	for i, agent := range plan.Agents {
		choose(&best.Agents[i], agent)
	}
	for i, team := range plan.Teams {
		choose(&best.Teams[i].AgentEntry, team.Agent)
	}
	text, err := best.Text()
	if err == nil {
		_, err = w.Write(text)
	}
	return err
}
