package report

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/pacrl/pacrl/experiments/stats"
)

const scaleNote = "Scores are scaled on each maze so that the worst run of any agent is 0 and the best is 1."

// scaledAgent holds an agent's runs on every task, on one scale.
type scaledAgent struct {
	agent  Agent
	order  int
	scores stats.Scores
}

// scaledScores returns the agents that finished runs on every task and failed
// none, the best first.
func (r *Results) scaledScores() []scaledAgent {
	var agents []scaledAgent
	for a, agent := range r.experiment.Agents {
		s := scaledAgent{agent: agent, order: a}
		var own []*Row
		for _, rows := range r.rows {
			own = append(own, rows[a])
			runs := rows[a].perRun(run.meanScore)
			if len(runs) > 0 && !slices.ContainsFunc(rows[a].runs, func(r run) bool { return r.failed }) {
				s.scores = append(s.scores, runs)
			}
		}
		s.agent.Sight = sightsOf(own)
		if len(s.scores) == len(r.rows) {
			agents = append(agents, s)
		}
	}
	for task := range r.rows {
		low, high := math.Inf(1), math.Inf(-1)
		for _, s := range agents {
			low, high = min(low, slices.Min(s.scores[task])), max(high, slices.Max(s.scores[task]))
		}
		if low == high {
			low = high - 1 // every run is the best
		}
		for _, s := range agents {
			for i, score := range s.scores[task] {
				s.scores[task][i] = (score - low) / (high - low)
			}
		}
	}
	slices.SortStableFunc(agents, func(a, b scaledAgent) int { return cmp.Compare(stats.Mean(b.scores), stats.Mean(a.scores)) })
	return agents
}

// sightsOf names the sights that an agent has in its rows.
func sightsOf(rows []*Row) string {
	var sights []string
	for _, row := range rows {
		sights = append(sights, row.agent.Sight)
	}
	slices.SortFunc(sights, compareSights)
	return strings.Join(slices.Compact(sights), " or ")
}

func (r *Results) overallTable(agents []scaledAgent) table {
	t := table{
		Title: "Over " + plural(len(r.rows), "maze"),
		Columns: []column{
			{Header: "#"}, {Header: "agent", Text: true}, {Header: "sight", Text: true},
			{Header: "mean scaled score"}, {Header: "95% interval"}, {Header: "win rate"}, {Header: "95% interval"}, {Header: "IQM"},
		},
		Note: scaleNote + " Score intervals: " + r.meanMethod(mostRuns(agents[0].scores)) + ". " +
			"Win intervals: Wilson over the games of fixed agents and over the runs of learners.",
	}
	if len(agents) < len(r.experiment.Agents) {
		t.Note += " Agents with a failed or missing run are left out."
	}
	place := 0
	for i, s := range agents {
		if i == 0 || stats.Mean(s.scores) < stats.Mean(agents[i-1].scores) {
			place = i + 1
		}
		var own []*Row
		for _, rows := range r.rows {
			own = append(own, rows[s.order])
		}
		mean, wins := r.mean(s.scores), winRate(own...)
		if s.agent.Learns && mostRuns(s.scores) == 1 {
			wins = stats.Point(wins.Value)
		}
		spread := interval(mean, hundredths)
		if mean.Low == mean.High {
			spread = "all runs agree"
		}
		t.addRow(strconv.Itoa(place), s.agent.Name, s.agent.Sight,
			hundredths(mean.Value), spread, percent(wins.Value), interval(wins, percent),
			withInterval(r.iqm(s.scores), hundredths))
	}
	return t
}
