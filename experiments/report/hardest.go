package report

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/pacrl/pacrl/experiments/stats"
)

// hardestTable ranks the tasks by how seldom the agents win them, which is how
// ghost teams and mazes are compared. It is nil unless there are several tasks
// and an agent that finished them all.
func (r *Results) hardestTable() *table {
	agents := r.scaledScores()
	if len(r.rows) < 2 || len(agents) == 0 {
		return nil
	}
	type pooledTask struct {
		task        string
		wins, score stats.Estimate
	}
	tasks := make([]pooledTask, len(r.rows))
	for i, all := range r.rows {
		var rows []*Row
		for _, s := range agents {
			rows = append(rows, all[s.order])
		}
		tasks[i] = pooledTask{all[0].task.Name, winRateOnCommonSeeds(rows), r.meanOnCommonSeeds(rows)}
	}
	harder := func(a, b pooledTask) int {
		return cmp.Or(cmp.Compare(a.wins.Value, b.wins.Value), cmp.Compare(a.score.Value, b.score.Value))
	}
	slices.SortStableFunc(tasks, harder)

	t := &table{
		Title: "Hardest first, over " + plural(len(agents), "agent") + " (sight: " + sights(agents) + ")",
		Columns: []column{
			{Header: "#"}, {Header: "maze", Text: true},
			{Header: "win rate"}, {Header: "95% interval"}, {Header: "mean score"}, {Header: "95% interval"},
		},
		Note: "Ranked by Pac-Man's win rate, then by his score, over the agents that failed no run. " +
			"Agents share seeds, so they are averaged within each run first. " +
			"Win intervals: Wilson over seeds, or over runs if an agent learns. " +
			"Score intervals: " + r.meanMethod(len(agents[0].scores[0])) + ".",
	}
	for _, task := range tasks {
		place, _ := slices.BinarySearchFunc(tasks, task, harder)
		spread := interval(task.score, tenths)
		if task.score.Low == task.score.High {
			spread = "all runs agree"
		}
		t.addRow(strconv.Itoa(place+1), task.task, percent(task.wins.Value), interval(task.wins, percent), tenths(task.score.Value), spread)
	}
	return t
}

func sights(agents []scaledAgent) string {
	var all []string
	for _, s := range agents {
		all = append(all, s.agent.Sight)
	}
	slices.Sort(all)
	return strings.Join(slices.Compact(all), ", ")
}
