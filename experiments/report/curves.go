package report

import (
	"maps"
	"math"
	"slices"
	"sort"

	"gonum.org/v1/plot"

	"github.com/pacrl/pacrl/experiments/stats"
)

const (
	maxKeptPoints  = 512 // of one run
	maxCurvePoints = 200 // in a plot
)

// CurvePoint is one evaluation during training.
type CurvePoint struct {
	Run             int
	TrainedEpisodes int
	MeanScore       float64
	WinRate         float64
}

// AddCurvePoint adds to a run's learning curve, in the order of training.
func (r *Row) AddCurvePoint(p CurvePoint) error {
	if !plottable(p.MeanScore) || math.IsNaN(p.WinRate) || p.WinRate < 0 || p.WinRate > 1 || p.TrainedEpisodes < 0 {
		return r.errorf("run %d: the score %v and win rate %v after %d episodes are no evaluation", p.Run, p.MeanScore, p.WinRate, p.TrainedEpisodes)
	}
	if _, err := r.run(p.Run); err != nil {
		return err
	}
	if r.curves == nil {
		r.curves = map[int]*curveLog{}
	}
	if r.curves[p.Run] == nil {
		r.curves[p.Run] = &curveLog{stride: 1}
	}
	curve := r.curves[p.Run]
	if p.TrainedEpisodes < curve.last.TrainedEpisodes {
		return r.errorf("run %d: the evaluation after %d episodes follows the one after %d", p.Run, p.TrainedEpisodes, curve.last.TrainedEpisodes)
	}
	curve.add(p)
	return nil
}

// curveLog keeps a run's last evaluation and every stride-th one. The stride
// doubles whenever there are too many.
type curveLog struct {
	kept         []CurvePoint
	last         CurvePoint
	seen, stride int
}

func (c *curveLog) add(p CurvePoint) {
	if c.seen%c.stride == 0 {
		c.kept = append(c.kept, p)
	}
	c.last = p
	c.seen++
	if len(c.kept) == maxKeptPoints {
		for i := range maxKeptPoints / 2 {
			c.kept[i] = c.kept[2*i]
		}
		c.kept, c.stride = c.kept[:maxKeptPoints/2], 2*c.stride
	}
}

// curve returns the mean over the runs that did not fail. A run that stopped
// early keeps its last value: dropping it would leave only the slow learners.
func (r *Row) curve(m measure) []point {
	var runs [][]CurvePoint
	evaluated := map[int]bool{}
	for _, number := range slices.Sorted(maps.Keys(r.curves)) {
		if !r.runs[number].failed {
			run := append(slices.Clone(r.curves[number].kept), r.curves[number].last)
			runs = append(runs, run)
			for _, p := range run {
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
	for episodes := 10.0; episodes <= longest; episodes *= 10 {
		ch.xTicks = append(ch.xTicks, plot.Tick{Value: math.Log1p(episodes), Label: roundCount(episodes)})
	}
	for _, l := range ch.lines {
		for i := range l.points {
			l.points[i].x = math.Log1p(l.points[i].x)
		}
	}
}

// roundCount writes a power of ten briefly.
func roundCount(n float64) string {
	switch {
	case n >= 1e6:
		return decimals(n/1e6, 0) + "M"
	case n >= 1e3:
		return decimals(n/1e3, 0) + "k"
	}
	return decimals(n, 0)
}
