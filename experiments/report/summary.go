package report

import (
	"cmp"
	"encoding/csv"
	"io"
	"math"
	"slices"
	"strconv"

	"github.com/pacrl/pacrl/experiments/internal/escape"
	"github.com/pacrl/pacrl/experiments/stats"
	"github.com/pacrl/pacrl/internal/pacbotrank"
)

// A Standing sums up one agent on one task, from the runs that did not fail.
// Its figures are NaN if there is no such run. Intervals are at 95%.
type Standing struct {
	Agent, Task, Sight string
	Rank               int // from 1 within the task and shared by equals; 0 without a run

	Score   stats.Estimate // the mean of the runs' mean scores
	IQM     stats.Estimate // their interquartile mean
	WinRate stats.Estimate

	Runs, FailedRuns, Episodes int
	RunsAgree                  bool // several runs, all with the same mean score

	TimeoutRate, Steps, Ticks, Lives float64 // means over the games

	// Team is empty without teams. CatchRate is the share of games that were neither won nor timed out.
	Team      string
	CatchRate stats.Estimate

	row          *Row
	bootstrapped bool
}

// Summary returns a standing for each row: by task and team, then in the agents' order.
func (r *Results) Summary() []Standing {
	var all []Standing
	for _, ranking := range r.rankings() {
		slices.SortFunc(ranking, func(a, b Standing) int { return cmp.Compare(a.row.order, b.row.order) })
		all = append(all, ranking...)
	}
	return all
}

// rankings returns each task's standings, the best first.
func (r *Results) rankings() [][]Standing {
	rankings := make([][]Standing, len(r.rows))
	for t, rows := range r.rows {
		ranking := make([]Standing, len(rows))
		for i, row := range rows {
			ranking[i] = r.standing(row)
		}
		slices.SortStableFunc(ranking, compareStandings)
		for i := range ranking {
			switch {
			case ranking[i].Runs == 0:
			case i > 0 && compareStandings(ranking[i-1], ranking[i]) == 0:
				ranking[i].Rank = ranking[i-1].Rank
			default:
				ranking[i].Rank = i + 1
			}
		}
		rankings[t] = ranking
	}
	return rankings
}

// compareStandings puts the better first. Rows with a failure come after all the
// others, or an agent could raise its mean by crashing in its bad runs.
func compareStandings(a, b Standing) int {
	order := cmp.Or(
		cmp.Compare(count(a.Runs == 0), count(b.Runs == 0)),
		cmp.Compare(count(a.FailedRuns > 0), count(b.FailedRuns > 0)),
	)
	if a.row.task.TieBreak {
		return cmp.Or(order, pacbotrank.Compare(a.means(), b.means()))
	}
	return cmp.Or(order, cmp.Compare(b.Score.Value, a.Score.Value))
}

func (s Standing) means() pacbotrank.Result {
	return pacbotrank.Result{Score: s.Score.Value, Lives: s.Lives, Ticks: s.Ticks}
}

func (r *Results) standing(row *Row) Standing {
	s := Standing{Agent: row.agent.Name, Task: row.maze, Team: row.teamName(), Sight: row.agent.Sight, row: row}
	total := sumOfRuns(row)
	for _, run := range row.runs {
		if run.finished() {
			s.Runs++
		} else if run.failed {
			s.FailedRuns++
		}
	}
	games := float64(total.games)
	s.Episodes = int(total.games)
	s.TimeoutRate, s.Steps = float64(total.timeouts)/games, float64(total.steps)/games
	s.Ticks, s.Lives = float64(total.ticks)/games, float64(total.lives)/games

	scores := row.perRun(run.meanScore)
	s.bootstrapped = r.bootstraps(s.Runs)
	s.RunsAgree = s.Runs > 1 && slices.Min(scores) == slices.Max(scores)
	s.Score, s.IQM = r.mean(stats.Scores{scores}), r.iqm(stats.Scores{scores})
	if total.games == int64(s.Runs)*mostGames(row) {
		// The same figure without rounding, so that equal totals tie.
		s.Score.Value = total.meanScore()
	}
	if s.RunsAgree {
		s.Score.Low, s.Score.High = s.Score.Value, s.Score.Value
	}
	s.WinRate, s.CatchRate = winRate(row), catchRate(row)
	return s
}

func mostGames(row *Row) int64 {
	var most int64
	for _, run := range row.runs {
		if run.finished() {
			most = max(most, run.games)
		}
	}
	return most
}

// WriteCSV writes the [Results.Summary] as summary.csv. The same games give the
// same bytes. An unknown figure, such as the interval of one run, is empty.
func (r *Results) WriteCSV(w io.Writer) error {
	records := [][]string{append(r.nameColumns(),
		"sight", "mean_score", "score_low", "score_high", "win_rate", "win_low", "win_high",
		"rank", "runs", "failed_runs", "episodes", "runs_agree", "iqm", "iqm_low", "iqm_high",
		"timeout_rate", "mean_steps", "mean_ticks", "mean_lives", "score_interval", "win_interval",
	)}
	summary := r.Summary()
	for _, s := range summary {
		records = append(records, slices.Concat(
			append(s.row.names(), escape.CSV(s.Sight)),
			csvNumbers(s.Score.Value, s.Score.Low, s.Score.High, s.WinRate.Value, s.WinRate.Low, s.WinRate.High),
			[]string{rank(s), strconv.Itoa(s.Runs), strconv.Itoa(s.FailedRuns), strconv.Itoa(s.Episodes), strconv.FormatBool(s.RunsAgree)},
			csvNumbers(s.IQM.Value, s.IQM.Low, s.IQM.High, s.TimeoutRate, s.Steps, s.Ticks, s.Lives),
			[]string{scoreMethod(s), winMethod(s)},
		))
	}
	if len(r.experiment.Teams) > 0 {
		records[0] = append(records[0], "catch_rate", "catch_low", "catch_high")
		for i, s := range summary {
			records[i+1] = append(records[i+1], csvNumbers(s.CatchRate.Value, s.CatchRate.Low, s.CatchRate.High)...)
		}
	}
	if slices.ContainsFunc(summary, func(s Standing) bool { return s.row.agent.MayForfeit || s.row.team != nil && s.row.team.MayForfeit }) {
		records[0] = append(records[0], "forfeits", "reason")
		for i, s := range summary {
			records[i+1] = append(records[i+1], strconv.Itoa(s.row.forfeits), escape.CSV(escape.Brief(cmp.Or(s.row.allReasons()...))))
		}
	}
	return csv.NewWriter(w).WriteAll(records)
}

func csvNumbers(numbers ...float64) []string {
	fields := make([]string, len(numbers))
	for i, x := range numbers {
		if !math.IsNaN(x) {
			fields[i] = strconv.FormatFloat(x, 'g', 12, 64)
		}
	}
	return fields
}

func rank(s Standing) string {
	if s.Rank == 0 {
		return ""
	}
	return strconv.Itoa(s.Rank)
}

func scoreMethod(s Standing) string {
	switch {
	case !s.Score.HasInterval():
		return ""
	case !s.bootstrapped:
		return "95% Student over runs"
	}
	return "95% expanded bootstrap over runs"
}

func winMethod(s Standing) string {
	switch {
	case !s.WinRate.HasInterval():
		return ""
	case s.row.agent.Learns:
		return "95% Wilson over runs"
	}
	return "95% Wilson over games"
}
