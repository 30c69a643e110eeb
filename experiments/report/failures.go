package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/pacrl/pacrl/experiments/internal/escape"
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
		failed, finished, shown := 0, 0, map[string]bool{}
		for _, s := range standings {
			failed, finished = failed+s.FailedRuns, finished+s.Runs
			if s.hasFaults() {
				f.ByTask = append(f.ByTask, failure(s, maxReasons, shown))
			}
		}
		switch {
		case len(f.ByTask) < 2:
		case standings[0].row.team != nil: // the fault may be either side's
			f.Total = fmt.Sprintf("The games of %s had faults in %d of %d pairs of maze and team.", standings[0].Agent, len(f.ByTask), len(rankings))
		case failed == 0:
			f.Total = fmt.Sprintf("%s forfeited games on %d of %d mazes.", standings[0].Agent, len(f.ByTask), len(rankings))
		default:
			f.Total = fmt.Sprintf("%s failed in %d of %d runs, on %d of %d mazes.", standings[0].Agent, failed, failed+finished, len(f.ByTask), len(rankings))
		}
		if len(f.ByTask) > 0 {
			all = append(all, f)
		}
	}
	return all
}

func (s Standing) hasFaults() bool { return s.FailedRuns > 0 || s.row.forfeits > 0 }

// allReasons returns those for failed runs, then that for the first forfeit.
func (r *Row) allReasons() []string {
	if r.firstForfeit == "" {
		return r.reasons
	}
	return append(slices.Clip(r.reasons), r.firstForfeit)
}

// failure says how a standing's runs failed or its games were forfeit, with a few reasons in brief.
// shown, unless nil, has the tracebacks given so far: a new one is given whole, and added.
func failure(s Standing, mostReasons int, shown map[string]bool) string {
	var counts []string
	if s.FailedRuns > 0 {
		counts = append(counts, fmt.Sprintf("failed in %d of %s", s.FailedRuns, plural(s.Runs+s.FailedRuns, "run")))
	}
	if own := s.row.forfeits - s.row.teamForfeits; own > 0 {
		counts = append(counts, fmt.Sprintf("forfeited %d of %s", own, plural(s.row.scores.games, "game")))
	}
	if s.row.teamForfeits > 0 {
		counts = append(counts, fmt.Sprintf("won %d of %s by the team's forfeit", s.row.teamForfeits, plural(s.row.scores.games, "game")))
	}
	text := fmt.Sprintf("%s on %s %s", s.Agent, s.row.task.Name, strings.Join(counts, " and "))
	reasons, separator := s.row.allReasons(), ": "
	for _, reason := range reasons[:min(len(reasons), mostReasons)] {
		first, traceback, _ := strings.Cut(reason, "\n")
		switch {
		case shown == nil || traceback == "" || !strings.HasSuffix(first, ":"), shown[traceback] && separator == ": ":
			text, separator = text+separator+escape.Brief(reason), "; "
		case !shown[traceback]:
			text, separator, shown[traceback] = text+separator+reason, "\n", true
		}
	}
	return text
}

// failureMark follows the agent's name wherever its figures leave out failed or unfinished runs.
func (s Standing) failureMark() (mark string) {
	if s.FailedRuns > 0 {
		mark = fmt.Sprintf(" [failed %d of %s]", s.FailedRuns, plural(s.Runs+s.FailedRuns, "run"))
	}
	if s.row.forfeits > 0 {
		mark += fmt.Sprintf(" [%s]", plural(s.row.forfeits, "forfeit"))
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
