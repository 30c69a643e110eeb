package report

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/olekukonko/tablewriter/pkg/twwidth"

	"github.com/pacrl/pacrl/experiments/stats"
)

const (
	ratingsNote = "Bradley-Terry ratings in log-odds: a team rated d above an agent catches it with odds of e^d to 1. The agents' mean is 0. " +
		"Intervals: the jackknife over runs (none from one run), or Wald's where that is wider. A team's ms/move is for all its ghosts together."
	faultMark = "*"
)

// tournament shows every agent against every team, over all tasks. Both sides are in the order of their ratings.
type tournament struct {
	results       *Results
	agents, teams []player
}

// tournament is nil without teams.
func (r *Results) tournament() *tournament {
	if len(r.experiment.Teams) == 0 {
		return nil
	}
	t := &tournament{results: r}
	t.agents, t.teams = r.players()
	return t
}

// A crossing is what the cells of a cross-table hold.
type crossing struct {
	file, title, note string
	format            func(float64) string
	// of estimates a cell from its rows, one for each task.
	of func(rows []*Row) stats.Estimate
	// danger is 1 if a higher value is worse for Pac-Man, and -1 if it is better.
	danger float64
}

func (t *tournament) crossings() []crossing {
	meanScore := func(rows []*Row) stats.Estimate {
		var scores stats.Scores
		for _, row := range rows {
			if runs := row.perRun(run.meanScore); len(runs) > 0 {
				scores = append(scores, runs)
			}
		}
		if scores == nil {
			return stats.Point(math.NaN())
		}
		return t.results.mean(scores)
	}
	return []crossing{
		{"catches", "How often each team catches each agent", "A catch takes Pac-Man's last life: a time-out is no catch.", percent,
			func(rows []*Row) stats.Estimate { return catchRate(rows...) }, 1},
		{"score", "Each agent's mean score against each team", "", func(x float64) string { return decimals(x, 0) }, meanScore, -1},
	}
}

// mark returns the faultMark if the rows' figures leave out a run or count a forfeit.
func mark(rows []*Row) string {
	if slices.ContainsFunc(rows, func(row *Row) bool {
		return row.forfeits > 0 || slices.ContainsFunc(row.runs, func(r run) bool { return r.failed || r.unfinished })
	}) {
		return faultMark
	}
	return ""
}

// markNote explains the faultMark, if there is one.
func (t *tournament) markNote() string {
	if mark(slices.Concat(t.results.rows...)) == "" {
		return ""
	}
	return " " + faultMark + " marks figures that leave out failed or unfinished runs, or count a forfeit as lost by the side at fault."
}

// size says how many games a cell has at most.
func (t *tournament) size() string {
	var most int64
	for _, agent := range t.agents {
		for _, team := range t.teams {
			most = max(most, sumOfRuns(t.results.meetings(agent.order, team.order)...).games)
		}
	}
	tasks := t.results.experiment.Tasks
	where := tasks[0].Name
	if len(tasks) > 1 {
		where = plural(len(tasks), "maze")
	}
	return " (" + plural(int(most), "game") + " a cell, on " + where + ")"
}

// crossTable has a row for each team and a column for each agent. The brief form has no intervals.
func (t *tournament) crossTable(c crossing, brief bool) table {
	out := table{Title: c.title + t.size(), Columns: []column{{Header: "#"}, {Header: "team", Text: true}}, Note: c.note}
	for _, agent := range t.agents {
		out.Columns = append(out.Columns, column{Header: agent.name})
	}
	for i, team := range t.teams {
		cells := []string{place(t.teams, i), team.name}
		for _, agent := range t.agents {
			rows := t.results.meetings(agent.order, team.order)
			e := c.of(rows)
			if brief {
				e = stats.Point(e.Value)
			}
			cells = append(cells, withInterval(e, c.format)+mark(rows))
		}
		out.addRow(cells...)
	}
	if !brief {
		out.Note += " All cells have the same seeds. The 95% intervals are made as in the rankings."
	}
	out.Note = strings.TrimSpace(out.Note + t.markNote())
	return out
}

// place returns the rank of the player at an index, which equals share. It is empty for one without games.
func place(players []player, i int) string {
	if math.IsNaN(players[i].rating.Value) {
		return ""
	}
	first, _ := slices.BinarySearchFunc(players, players[i], stronger)
	return strconv.Itoa(first + 1)
}

// ratingTables returns the teams' table and the agents'.
func (t *tournament) ratingTables() []table {
	teams := t.ratingTable("team", "catches", t.teams, len(t.agents), func(row *Row) (time.Duration, int64) { return row.teamThinking, row.teamSteps })
	agents := t.ratingTable("agent", "caught", t.agents, len(t.teams), func(row *Row) (time.Duration, int64) { return row.thinking, row.moves })
	sight := column{Header: "sight", Text: true}
	for _, agent := range t.agents {
		sight.Cells = append(sight.Cells, sightsOf(agent.rows))
	}
	agents.Columns = slices.Insert(agents.Columns, 2, sight)
	teams.Note = "Catches are over all opponents, with Wilson's interval over seeds, or over runs if a side learns. Ghosts that the engine plays have no time."
	agents.Note = ratingsNote + t.markNote()
	return []table{teams, agents}
}

func (t *tournament) ratingTable(side, catches string, players []player, opponents int, timeOf func(*Row) (time.Duration, int64)) table {
	out := table{Title: "Ratings of the " + side + "s", Columns: []column{
		{Header: "#"}, {Header: side, Text: true}, {Header: "rating"}, {Header: "95% interval"}, {Header: catches}, {Header: "95% interval"}, {Header: "ms/move"},
	}}
	for i, p := range players {
		var spent time.Duration
		var moves int64
		for _, row := range p.rows {
			more, made := timeOf(row)
			spent, moves = spent+more, moves+made
		}
		rate := rateOnCommonSeeds(p.rows, run.catches, opponents)
		out.addRow(place(players, i), p.name+mark(p.rows), hundredths(p.rating.Value), interval(p.rating, hundredths),
			percent(rate.Value), interval(rate, percent), milliseconds(spent, moves))
	}
	return out
}

// tables returns those of the page.
func (t *tournament) tables() (all []table) {
	for _, c := range t.crossings() {
		all = append(all, t.crossTable(c, false))
	}
	return append(all, t.ratingTables()...)
}

// briefTables returns those of the terminal. A cross-table that is too wide comes in parts.
func (t *tournament) briefTables() (all []table) {
	const named, room, cell = 2, terminalWidth - 32, len("-10000*")
	for _, c := range t.crossings() {
		whole := t.crossTable(c, true)
		for rest := whole.Columns[named:]; len(rest) > 0; {
			part, width := whole, 0
			for part.Columns = slices.Clone(whole.Columns[:named]); len(rest) > 0; rest = rest[1:] {
				if width += max(twwidth.Width(rest[0].Header), cell) + len(columnGap); width > room && len(part.Columns) > named {
					part.Note = ""
					break
				}
				part.Columns = append(part.Columns, rest[0])
			}
			all = append(all, part)
		}
	}
	return append(all, t.ratingTables()...)
}

func (t *tournament) figures() (all []*figure) {
	teams, cutTeams := firstOf(t.teams, maxDots, "teams")
	agents, cutAgents := firstOf(t.agents, maxHeatColumns, "agents")
	for _, c := range t.crossings() {
		var ch heatChart
		for _, agent := range agents {
			ch.columns = append(ch.columns, agent.name)
		}
		for _, team := range teams {
			ch.rows = append(ch.rows, team.name)
			for _, agent := range agents {
				rows := t.results.meetings(agent.order, team.order)
				value := c.of(rows).Value
				ch.values, ch.texts = append(ch.values, c.danger*value), append(ch.texts, c.format(value)+mark(rows))
			}
		}
		all = append(all, &figure{
			File: "tournament_" + c.file, Title: c.title, chart: ch,
			Caption: "Teams are rows and agents are columns, the strongest first. A stronger colour is worse for Pac-Man." + cutTeams + cutAgents,
		})
	}
	return all
}
