package report

import (
	"fmt"
	"math"
	"slices"
)

// riseShare is how much of its whole rise a learning curve must make to count as converged.
const riseShare = 0.9

// riseTime returns where a curve has first made riseShare of the rise from its
// first value to its last. It reports false if the curve does not rise.
func riseTime(curve []point) (float64, bool) {
	first, last := curve[0].Value, curve[len(curve)-1].Value
	i := slices.IndexFunc(curve, func(p point) bool { return p.Value-first >= riseShare*(last-first) })
	if last <= first || i < 0 {
		return 0, false
	}
	return curve[i].x, true
}

// trainingTable says how long each learner trained, and how soon it converged.
// It is nil if none has a curve.
func trainingTable(ranking []Standing) *table {
	unit := ranking[0].row.trainingUnit()
	t := &table{
		Title: "Training on " + ranking[0].row.task.Name,
		Columns: []column{
			{Header: "agent (sight)", Text: true}, {Header: unit + " to converge"}, {Header: unit + " trained"}, {Header: "first score"}, {Header: "last score"},
		},
		Note: "A learner has converged at the first evaluation at which its mean score over runs has made 90% of the rise from the first score to the last. " +
			"It may have done so at any time since the evaluation before.",
	}
	teamNote := ""
	for _, s := range ranking {
		curve := s.row.curve(measures()[0])
		if len(curve) < 2 {
			continue
		}
		rising, converged := curve, "no rise"
		if s.row.trainsTeam {
			rising, teamNote = s.row.curve(measures()[1]), " A team converges by its catch rate, and its scores are Pac-Man's."
		}
		if x, ok := riseTime(rising); ok {
			converged = decimals(x, 0)
		}
		t.addRow(s.labelWithSight(), converged, s.row.trained(), tenths(curve[0].Value), tenths(curve[len(curve)-1].Value))
	}
	if len(t.Columns[0].Cells) == 0 {
		return nil
	}
	t.Note += teamNote
	return t
}

// trained gives the length of training, as a range if the runs differ.
func (r *Row) trained() string {
	shortest, longest := math.MaxInt, 0
	for number, curve := range r.curves {
		if !r.runs[number].failed {
			shortest, longest = min(shortest, r.progress(curve.last)), max(longest, r.progress(curve.last))
		}
	}
	if shortest == longest {
		return fmt.Sprint(longest)
	}
	return fmt.Sprintf("%d to %d", shortest, longest)
}
