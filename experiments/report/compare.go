package report

import (
	"fmt"
	"math"
	"slices"

	"github.com/pacrl/pacrl/experiments/stats"
)

// maxCompared bounds the agents that are compared pair by pair.
const maxCompared = 16

// comparison compares two agents on the runs that both finished.
type comparison struct {
	better, worse int // places among the compared
	difference    stats.Estimate
	signs         stats.SignTest
	p, adjusted   float64
	improvement   stats.Estimate
}

// comparisons holds every pair of one task's leading agents.
type comparisons struct {
	agents []Standing
	pairs  []comparison
	of     int // agents with a finished run
}

func compareAgents(ranking []Standing) (comparisons, error) {
	ranked := withRuns(ranking)
	d := comparisons{agents: ranked[:min(len(ranked), maxCompared)], of: len(ranked)}
	var p []float64
	for i, better := range d.agents {
		for j := i + 1; j < len(d.agents); j++ {
			x, y := commonRuns(better.row, d.agents[j].row)
			if len(x) == 0 {
				continue
			}
			pair, err := comparePair(x, y)
			if err != nil {
				return d, err
			}
			pair.better, pair.worse = i, j
			d.pairs, p = append(d.pairs, pair), append(p, pair.p)
		}
	}
	adjusted, err := stats.Holm(p)
	if err != nil {
		return d, err
	}
	for i := range d.pairs {
		d.pairs[i].adjusted = adjusted[i]
		if d.of > len(d.agents) {
			// The leaders were picked by these same scores, so the pairs that
			// are left out still belong to the family.
			d.pairs[i].adjusted = min(1, p[i]*float64(pairsOf(d.of)))
		}
	}
	return d, nil
}

func pairsOf(n int) int { return n * (n - 1) / 2 }

func comparePair(x, y []float64) (comparison, error) {
	test, err := stats.PairedT(x, y, confidence)
	if err != nil {
		return comparison{}, err
	}
	d := comparison{difference: test.Difference, p: test.P, improvement: improvement(x, y)}
	if d.signs, err = stats.Sign(x, y); err != nil {
		return comparison{}, err
	}
	if math.IsNaN(d.p) && len(x) > 1 {
		d.p = d.signs.P // the gap is the same in every run
	}
	return d, nil
}

func withRuns(standings []Standing) []Standing {
	return slices.DeleteFunc(slices.Clone(standings), func(s Standing) bool { return s.Runs == 0 })
}

// commonRuns returns the mean scores of the runs in which both met the same games.
func commonRuns(a, b *Row) (x, y []float64) {
	for i := range min(len(a.runs), len(b.runs)) {
		if a.runs[i].finished() && b.runs[i].finished() && a.runs[i].games == b.runs[i].games {
			x, y = append(x, a.runs[i].meanScore()), append(y, b.runs[i].meanScore())
		}
	}
	return x, y
}

func (d comparisons) table() table {
	t := table{
		Title: "Paired differences on " + d.agents[0].row.task.Name,
		Columns: []column{
			{Header: "agent (sight) vs other", Text: true},
			{Header: "difference"}, {Header: "95% interval"}, {Header: "runs won/tied/lost"},
			{Header: "p"}, {Header: "adjusted p"}, {Header: "P(improvement)"},
		},
		Note: "Differences of mean score on common seeds, with Student's t interval over runs, unadjusted. " + d.testNote() +
			" P(improvement) is the chance that a run of one beats a random run of the other, with its 95% Wilson interval over runs.",
	}
	for _, pair := range d.pairs {
		t.addRow(
			d.agents[pair.better].labelWithSight()+" vs "+d.agents[pair.worse].labelWithSight(),
			tenths(pair.difference.Value), interval(pair.difference, tenths),
			fmt.Sprintf("%d/%d/%d", pair.signs.Wins, pair.signs.Ties, pair.signs.Losses),
			pValue(pair.p), pValue(pair.adjusted), withInterval(pair.improvement, hundredths),
		)
	}
	return t
}

func (d comparisons) testNote() string {
	const test = "p is from the paired t test (the sign test where the gap never varies), "
	if !slices.ContainsFunc(d.pairs, func(pair comparison) bool { return !math.IsNaN(pair.p) }) {
		return "One run allows no test."
	}
	if d.of > len(d.agents) {
		return fmt.Sprintf(test+"adjusted by Bonferroni's method for all %d pairs; only the best %d agents are shown.", pairsOf(d.of), len(d.agents))
	}
	return test + "adjusted by Holm's method for " + plural(len(d.pairs), "pair") + "."
}
