package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// rankingTable lists one task's standings. The brief form leaves out what does
// not fit a terminal.
func rankingTable(ranking []Standing, brief bool) table {
	task := ranking[0].row.task
	t := table{Title: taskTitle(ranking), Note: rankingNote(ranking, brief)}
	add := func(header string, text bool, cell func(Standing) string) {
		c := column{Header: header, Text: text}
		for _, s := range ranking {
			c.Cells = append(c.Cells, cell(s))
		}
		t.Columns = append(t.Columns, c)
	}
	some := func(is func(Standing) bool) bool { return slices.ContainsFunc(ranking, is) }

	add("#", false, rank)
	add("agent", true, Standing.label)
	add("sight", true, func(s Standing) string { return s.Sight })
	add("mean score", false, func(s Standing) string { return tenths(s.Score.Value) })
	add("95% interval", false, scoreInterval)
	add("win rate", false, func(s Standing) string { return percent(s.WinRate.Value) })
	add("95% interval", false, func(s Standing) string { return interval(s.WinRate, percent) })
	if ranking[0].row.team != nil {
		add("caught", false, func(s Standing) string { return percent(s.CatchRate.Value) })
	}
	if !brief {
		add("IQM", false, func(s Standing) string { return withInterval(s.IQM, tenths) })
		if some(func(s Standing) bool { return s.TimeoutRate > 0 }) {
			add("timeouts", false, func(s Standing) string { return percent(s.TimeoutRate) })
		}
	}
	if task.TieBreak {
		add("lives", false, func(s Standing) string { return hundredths(s.Lives) })
		add("ticks", false, func(s Standing) string { return decimals(s.Ticks, 0) })
	}
	if some(func(s Standing) bool { return s.row.moves > 0 }) && (!brief || !task.TieBreak) {
		add("ms/move", false, func(s Standing) string { return milliseconds(s.row.thinking, s.row.moves) })
	}
	if some(func(s Standing) bool { return s.row.teamSteps > 0 }) {
		add("team ms/move", false, func(s Standing) string { return milliseconds(s.row.teamThinking, s.row.teamSteps) })
	}
	if task.Optimum != nil {
		t.Title += "; the exact optimum is " + tenths(*task.Optimum)
	}
	return t
}

func scoreInterval(s Standing) string {
	switch {
	case s.Runs == 0 && s.FailedRuns > 0:
		return "failed"
	case s.Runs == 1:
		return "one run"
	case s.RunsAgree:
		return "all runs agree"
	}
	return interval(s.Score, tenths)
}

// taskTitle names the task, its rules and the most runs and games of any agent.
func taskTitle(ranking []Standing) string {
	title := ranking[0].row.task.Name
	if task := ranking[0].row.task; task.Rules != "" {
		title += " under " + cmp.Or(task.RulesInFull, task.Rules+" rules")
	}
	runs, games := 0, 0
	for _, s := range ranking {
		runs, games = max(runs, s.Runs+s.FailedRuns), max(games, int(mostGames(s.row)))
	}
	if games == 0 {
		return title
	}
	return fmt.Sprintf("%s: %s of %s", title, plural(runs, "run"), plural(games, "game"))
}

// rankingNote says what the intervals beside these standings are.
func rankingNote(standings []Standing, brief bool) string {
	var note []string
	when := func(is func(Standing) bool, sentence string) {
		if slices.ContainsFunc(standings, is) {
			note = append(note, sentence)
		}
	}
	when(func(s Standing) bool { return s.bootstrapped },
		"Score intervals: expanded percentile bootstrap over runs.")
	student := "Score intervals: Student's t over runs."
	if len(note) > 0 {
		student = "Rows with under 10 or over 1,000 runs have Student's t instead."
	}
	when(func(s Standing) bool { return s.Runs > 1 && !s.bootstrapped }, student)
	when(func(s Standing) bool { return s.Runs > 0 && !s.row.agent.Learns },
		"Win intervals of fixed agents: Wilson over games.")
	when(func(s Standing) bool { return s.Runs > 1 && s.row.agent.Learns },
		"Win intervals of learners: Wilson over runs.")
	when(func(s Standing) bool { return s.Runs == 1 },
		"One run gives no interval over runs.")
	when(func(s Standing) bool { return s.RunsAgree },
		"Where all runs agree, rare outcomes may have gone unseen: read the win interval.")
	when(func(s Standing) bool { return s.FailedRuns > 0 },
		"Failed runs are left out, and their agents rank last.")
	when(func(s Standing) bool { return s.row.forfeits > 0 && s.row.team == nil },
		"A forfeit counts as a game lost where it stood.")
	when(func(s Standing) bool { return s.row.forfeits > 0 && s.row.team != nil },
		"A forfeit counts as a game lost where it stood, by the side that was at fault.")
	if slices.ContainsFunc(standings, func(s Standing) bool { return s.row.task.TieBreak }) {
		note = append(note, "Equal scores rank by lives left, then by time.")
	}
	if !brief {
		note = append(note, "IQM is the mean of the middle half of the runs; its interval is Tukey-McLaughlin's from 5 runs, and the bootstrap's from 10.")
	}
	return strings.Join(note, " ")
}
