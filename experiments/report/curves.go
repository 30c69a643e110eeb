package report

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"sort"
	"strconv"

	"gonum.org/v1/plot"

	"github.com/pacrl/pacrl/experiments/internal/escape"
	"github.com/pacrl/pacrl/experiments/stats"
)

const maxCurvePoints = 200

// curve returns the mean over the runs that did not fail. A run that stopped
// early keeps its last value: dropping it would leave only the slow learners.
func (r *Row) curve(m measure) []point {
	var runs [][]CurvePoint
	evaluated := map[int]bool{}
	for _, number := range slices.Sorted(maps.Keys(r.curves)) {
		if !r.runs[number].failed {
			runs = append(runs, r.curves[number])
			for _, p := range r.curves[number] {
				evaluated[p.TrainedEpisodes] = true
			}
		}
	}
	var points []point
	for _, episodes := range thinned(slices.Sorted(maps.Keys(evaluated)), maxCurvePoints) {
		var values []float64
		for _, run := range runs {
			if later := sort.Search(len(run), func(i int) bool { return run[i].TrainedEpisodes > episodes }); later > 0 {
				values = append(values, m.ofCurve(run[later-1]))
			}
		}
		e := orUnknown(stats.Student(values, level))
		if m.percent {
			e.Low, e.High = max(e.Low, 0), min(e.High, 1)
		}
		points = append(points, point{float64(episodes), e})
	}
	return points
}

// thinned keeps so many values, evenly spread, with the first and the last.
func thinned(all []int, most int) []int {
	if len(all) <= most {
		return all
	}
	kept := make([]int, most)
	for i := range kept {
		kept[i] = all[i*(len(all)-1)/(most-1)]
	}
	return kept
}

func curveFigures(ranking []Standing) []*figure {
	task := ranking[0].row.task
	var figures []*figure
	for _, m := range measures() {
		var curves, levels []line
		for _, s := range ranking {
			l := line{label: s.Agent, style: s.row.order, points: s.row.curve(m)}
			if len(l.points) > 1 {
				curves = append(curves, l)
			} else if s.Runs > 0 {
				l.kind, l.points = levelLine, []point{{Estimate: m.ofStanding(s)}}
				levels = append(levels, l)
			}
		}
		if len(curves) == 0 {
			return nil
		}
		ch := lineChart{title: "Learning on " + task.Name, x: "training episodes", y: m.label, percent: m.percent}
		lines, cut := firstOf(append(curves, levels...), maxLines, "agents")
		ch.lines = m.withOptimum(lines, task)
		ch.stretchShortTraining()
		figures = append(figures, &figure{
			File: m.fileName("curves", task), Title: ch.title + ": " + m.label, chart: ch,
			Caption: "The " + m.label + " over runs, with a pointwise 95% Student's t band (none from one run). " +
				"A run that stops early keeps its last value. Dashed levels are fixed agents." + cut,
		})
	}
	return figures
}

// stretchShortTraining makes the axis logarithmic when one agent trains so much
// longer than another that the short curve would vanish.
func (ch *lineChart) stretchShortTraining() {
	shortest, longest := math.Inf(1), 0.0
	for _, l := range ch.lines {
		if l.kind == curveLine {
			end := l.points[len(l.points)-1].x
			shortest, longest = min(shortest, end), max(longest, end)
		}
	}
	if longest < 20*shortest {
		return
	}
	ch.x += " (log scale)"
	ch.xTicks = []plot.Tick{{Value: 0, Label: "0"}}
	for episodes := 10; float64(episodes) <= longest; episodes *= 10 {
		ch.xTicks = append(ch.xTicks, plot.Tick{Value: math.Log1p(float64(episodes)), Label: strconv.Itoa(episodes)})
	}
	for _, l := range ch.lines {
		for i := range l.points {
			l.points[i].x = math.Log1p(l.points[i].x)
		}
	}
}

func weightFigures(ranking []Standing) []*figure {
	var figures []*figure
	for _, s := range ranking {
		if len(s.row.weights) == 0 || len(figures) == maxLines {
			continue
		}
		var lines []line
		for i, w := range slices.SortedFunc(slices.Values(s.row.weights), func(a, b *weightLog) int { return cmp.Compare(a.name, b.name) }) {
			lines = append(lines, line{label: w.name, style: i, points: w.points()})
		}
		slices.SortStableFunc(lines, func(a, b line) int { return cmp.Compare(b.finalSize(), a.finalSize()) })
		lines, cut := firstOf(lines, maxLines, "weights, the largest,")
		ch := lineChart{title: "Weights of " + s.Agent + " on " + s.Task, x: "training episodes", y: "weight", lines: lines}
		low, high := math.Inf(1), math.Inf(-1)
		for _, l := range lines {
			for _, p := range l.points {
				low, high = min(low, p.Low), max(high, p.Value)
			}
		}
		if ch.logY = low > 0 && high > 100*low; ch.logY {
			ch.y += " (log scale)"
		}
		figures = append(figures, &figure{
			File: "weights_" + escape.FileName(s.Agent) + "_" + escape.FileName(s.Task), Title: ch.title, chart: ch,
			Caption: "The mean over the runs still in training, in a band from the lowest value to the highest." + cut,
		})
	}
	return figures
}

func (l line) finalSize() float64 { return math.Abs(l.points[len(l.points)-1].Value) }
