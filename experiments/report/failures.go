package report

import (
	"fmt"
	"slices"
)

// agentFailure sums up one agent's failed runs for the head of the page.
type agentFailure struct {
	Total  string   // empty if it failed on one task alone
	ByTask []string // with the reasons
}

func agentFailures(rankings [][]Standing) (all []agentFailure) {
	byAgent := make([][]Standing, len(rankings[0]))
	for _, s := range slices.Concat(rankings...) {
		byAgent[s.row.order] = append(byAgent[s.row.order], s)
	}
	for _, standings := range byAgent {
		var f agentFailure
		failed, finished := 0, 0
		for _, s := range standings {
			failed, finished = failed+s.FailedRuns, finished+s.Runs
			if s.FailedRuns > 0 {
				f.ByTask = append(f.ByTask, failure(s, maxReasons))
			}
		}
		if len(f.ByTask) > 1 {
			f.Total = fmt.Sprintf("%s failed in %d of %d runs, on %d of %d mazes.", standings[0].Agent, failed, failed+finished, len(f.ByTask), len(rankings))
		}
		if failed > 0 {
			all = append(all, f)
		}
	}
	return all
}

// failureMark follows the agent's name wherever its figures leave out failed or unfinished runs.
func (s Standing) failureMark() (mark string) {
	if s.FailedRuns > 0 {
		mark = fmt.Sprintf(" [failed %d of %s]", s.FailedRuns, plural(s.Runs+s.FailedRuns, "run"))
	}
	if left := s.row.unfinishedRuns(); left > 0 {
		mark += fmt.Sprintf(" [%s to come]", plural(left, "run"))
	}
	return mark
}

func (s Standing) label() string { return s.Agent + s.failureMark() }

func (s Standing) labelWithSight() string {
	if s.Sight == "" {
		return s.label()
	}
	return s.Agent + " (" + s.Sight + ")" + s.failureMark()
}
