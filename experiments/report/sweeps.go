package report

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/pacrl/pacrl/experiments/internal/escape"
)

// maxListedCandidates bounds a sweep's table, for those that finished and again for those that failed.
const maxListedCandidates = 20

// Sweep says how the settings of one agent did on the tuning seeds.
type Sweep struct {
	Agent      string
	Candidates []Candidate
	// OfTeam says that Agent names a team, whose best candidates leave Pac-Man the lowest score.
	OfTeam bool
}

// Candidate is one setting that a sweep tried.
type Candidate struct {
	Params             string
	MeanScore, WinRate float64
	Winner             bool
	Failure            string  // the reason, if it failed; it then has no figures
	CatchRate          float64 // shown only for a team
}

// split returns the candidates that finished, the winner first, and those that failed.
func (s Sweep) split() (finished, failed []Candidate) {
	for _, c := range s.Candidates {
		if c.Failure == "" {
			finished = append(finished, c)
		} else {
			failed = append(failed, c)
		}
	}
	slices.SortStableFunc(finished, func(a, b Candidate) int {
		byScore := cmp.Compare(b.MeanScore, a.MeanScore)
		if s.OfTeam {
			byScore = -byScore
		}
		return cmp.Or(cmp.Compare(count(b.Winner), count(a.Winner)), byScore)
	})
	return finished, failed
}

// failure is empty if every candidate finished.
func (s Sweep) failure() string {
	finished, failed := s.split()
	if len(failed) == 0 {
		return ""
	}
	text := fmt.Sprintf("In the sweep of %s, %d of %s failed", s.Agent, len(failed), plural(len(s.Candidates), "candidate"))
	if len(finished) == 0 {
		text += ", so it has no winner"
	}
	return fmt.Sprintf("%s. The first was %s: %s", text, failed[0].Params, failed[0].reason())
}

func (c Candidate) reason() string {
	return escape.Brief(c.Failure)
}

func (s Sweep) table() table {
	t := table{
		Title:   "The sweep of " + s.Agent,
		Columns: []column{{Header: "candidate", Text: true}, {Header: "mean score"}, {Header: "win rate"}, {Header: "caught"}, {Header: "result", Text: true}},
		Note:    "Means over all mazes on the tuning seeds, which the rankings do not use.",
	}
	finished, failed := s.split()
	for _, c := range finished[:min(len(finished), maxListedCandidates)] {
		result := ""
		if c.Winner {
			result = "winner"
		}
		t.addRow(c.Params, tenths(c.MeanScore), percent(c.WinRate), percent(c.CatchRate), result)
	}
	for _, c := range failed[:min(len(failed), maxListedCandidates)] {
		t.addRow(c.Params, unknown, unknown, unknown, "failed: "+c.reason())
	}
	if !s.OfTeam {
		t.Columns = slices.Delete(t.Columns, 3, 4)
	}
	if listed := len(t.Columns[0].Cells); listed < len(s.Candidates) {
		t.Note += fmt.Sprintf(" Only %d of the %d candidates are listed.", listed, len(s.Candidates))
	}
	return t
}
