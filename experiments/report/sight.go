package report

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"gonum.org/v1/plot"

	"github.com/pacrl/pacrl/experiments/internal/escape"
)

// sightRadius orders sights: it is -1 for corridors, and the largest int for the full board.
func sightRadius(sight string) int {
	if sight == "full" {
		return math.MaxInt
	}
	radius, err := strconv.Atoi(strings.TrimFunc(sight, func(r rune) bool { return !unicode.IsDigit(r) }))
	if err != nil {
		return -1
	}
	return radius
}

func compareSights(a, b string) int {
	return cmp.Or(cmp.Compare(sightRadius(a), sightRadius(b)), cmp.Compare(a, b))
}

// families groups the agents that differ in sight alone, each by growing sight.
func families(ranking []Standing) [][]Standing {
	standings := withRuns(ranking)
	slices.SortFunc(standings, func(a, b Standing) int { return cmp.Compare(a.row.order, b.row.order) })
	var all [][]Standing
	for _, s := range standings {
		i := slices.IndexFunc(all, func(family []Standing) bool {
			first := family[0].row.agent
			return first.Kind != "" && first.Kind == s.row.agent.Kind && first.Variant == s.row.agent.Variant &&
				!slices.ContainsFunc(family, func(other Standing) bool { return other.Sight == s.Sight })
		})
		if i < 0 {
			i, all = len(all), append(all, nil)
		}
		all[i] = append(all[i], s)
	}
	for _, family := range all {
		slices.SortFunc(family, func(a, b Standing) int { return compareSights(a.Sight, b.Sight) })
	}
	return all
}

// familyLabel is the kind of agent, unless another family shares it or has it as a name.
func familyLabel(family []Standing, all [][]Standing) string {
	first := family[0].row
	shared := slices.ContainsFunc(all, func(other []Standing) bool {
		return other[0].row != first && (other[0].row.agent.Kind == first.agent.Kind || other[0].Agent == first.agent.Kind)
	})
	if shared || first.agent.Kind == "" {
		return first.agent.Name
	}
	return first.agent.Kind
}

// sightFigures returns nothing unless some agent plays with several sights.
func sightFigures(ranking []Standing) []*figure {
	all := families(ranking)
	slices.SortStableFunc(all, func(a, b []Standing) int { return cmp.Compare(len(b), len(a)) })
	if len(all) == 0 || len(all[0]) < 2 {
		return nil
	}
	shown, cut := firstOf(all, maxLines, "kinds of agent")
	var sights []string
	for _, s := range slices.Concat(shown...) {
		sights = append(sights, s.Sight)
	}
	slices.SortFunc(sights, compareSights)
	sights = slices.Compact(sights)
	axis := "sight"
	ticks := make([]plot.Tick, len(sights))
	for i, sight := range sights {
		ticks[i] = plot.Tick{Value: float64(i), Label: escape.Line(sight)}
		if radius := sightRadius(sight); radius >= 0 && radius < math.MaxInt {
			ticks[i].Label, axis = strconv.Itoa(radius), "sight (a number is a radius)"
		}
	}

	task := ranking[0].row.task
	var figures []*figure
	for _, m := range measures() {
		var lines []line
		for i, family := range shown {
			l := line{label: familyLabel(family, all), style: i}
			// Lines are set slightly apart, so that their bars do not cover each other.
			offset := 0.25 * (float64(i) - float64(len(shown)-1)/2) / float64(len(shown))
			if slices.ContainsFunc(family, func(s Standing) bool { return s.FailedRuns > 0 }) {
				l.label += " [failed some runs]"
			}
			for _, s := range family {
				l.points = append(l.points, point{float64(slices.Index(sights, s.Sight)) + offset, m.ofStanding(s)})
			}
			lines = append(lines, l)
		}
		slices.SortStableFunc(lines, func(a, b line) int { return cmp.Compare(b.last(), a.last()) })
		ch := lineChart{
			x: axis, y: m.label,
			lines: m.withOptimum(lines, task), xTicks: ticks, percent: m.percent, errorBars: true, listed: true,
		}
		figures = append(figures, &figure{
			File: m.fileName("sight", task), Title: "Sight on " + task.Name + ": " + m.label, chart: ch,
			Caption: "The " + m.label + " of each kind of agent by what it can see, with the table's 95% intervals." + cut,
		})
	}
	return figures
}
