package report

import (
	"maps"
	"math"
	"slices"
	"sort"

	"gonum.org/v1/plot"
)

const (
	maxKeptPoints  = 512 // of one run
	maxCurvePoints = 200 // in a plot
	// earlyPoints are never dropped, since a fast learner does all its learning there.
	earlyPoints = 50
)

// CurvePoint is one evaluation during training.
type CurvePoint struct {
	Run             int
	TrainedEpisodes int
	MeanScore       float64
	WinRate         float64
	TrainedSteps    int // needed only with Experiment.CurvesBySteps
}

// AddCurvePoint adds to a run's learning curve, in the order of training.
func (r *Row) AddCurvePoint(p CurvePoint) error {
	if !plottable(p.MeanScore) || math.IsNaN(p.WinRate) || p.WinRate < 0 || p.WinRate > 1 || min(p.TrainedEpisodes, p.TrainedSteps) < 0 {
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
	if r.progress(p) < r.progress(curve.last) {
		return r.errorf("run %d: the evaluation after %d %s follows the one after %d", p.Run, r.progress(p), r.trainingUnit(), r.progress(curve.last))
	}
	curve.add(p)
	return nil
}

// progress is an evaluation's place on the axis of training.
func (r *Row) progress(p CurvePoint) int {
	if r.bySteps {
		return p.TrainedSteps
	}
	return p.TrainedEpisodes
}

func (r *Row) trainingUnit() string {
	if r.bySteps {
		return "steps"
	}
	return "episodes"
}

// curveLog keeps a run's early evaluations, its last, and every stride-th one
// in between. The stride doubles whenever there are too many.
type curveLog struct {
	early, kept  []CurvePoint
	last         CurvePoint
	seen, stride int
}

func (c *curveLog) add(p CurvePoint) {
	c.last = p
	if len(c.early) < earlyPoints {
		c.early = append(c.early, p)
		return
	}
	if c.seen%c.stride == 0 {
		c.kept = append(c.kept, p)
	}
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
// An unfinished run counts as far as it has come. Runs may be evaluated at
// slightly different places, so all are read at those of the longest.
func (r *Row) curve(m measure) []point {
	var runs [][]CurvePoint
	var unfinished []bool
	var places []int
	for _, number := range slices.Sorted(maps.Keys(r.curves)) {
		if !r.runs[number].failed {
			log := r.curves[number]
			run := slices.Concat(log.early, log.kept, []CurvePoint{log.last})
			runs, unfinished = append(runs, run), append(unfinished, r.runs[number].unfinished)
			if len(places) == 0 || r.progress(log.last) > places[len(places)-1] {
				places = places[:0]
				for _, p := range run {
					places = append(places, r.progress(p))
				}
			}
		}
	}
	var points []point
	for _, x := range downsample(slices.Compact(places)) {
		var values []float64
		for k, run := range runs {
			if unfinished[k] && x > r.progress(run[len(run)-1]) {
				continue
			}
			if x >= r.progress(run[0]) {
				values = append(values, r.interpolate(run, m, x))
			}
		}
		points = append(points, point{float64(x), m.mean(values)})
	}
	return points
}

// interpolate reads a run's curve at x, on the straight line between two evaluations.
func (r *Row) interpolate(run []CurvePoint, m measure, x int) float64 {
	later := sort.Search(len(run), func(i int) bool { return r.progress(run[i]) > x })
	before := run[later-1]
	if later == len(run) {
		return m.ofCurve(before)
	}
	share := float64(x-r.progress(before)) / float64(r.progress(run[later])-r.progress(before))
	return m.ofCurve(before) + float64(share*(m.ofCurve(run[later])-m.ofCurve(before)))
}

// downsample keeps the early values, and the rest evenly spread up to the last.
func downsample(all []int) []int {
	if len(all) <= maxCurvePoints {
		return all
	}
	const spread = maxCurvePoints - earlyPoints
	kept, later := slices.Clone(all[:earlyPoints]), all[earlyPoints:]
	for i := range spread {
		kept = append(kept, later[i*(len(later)-1)/(spread-1)])
	}
	return kept
}

func curveFigures(ranking []Standing) []*figure {
	task := ranking[0].row.task
	var figures []*figure
	for _, m := range measures() {
		var curves, levels []line
		teamNote := ""
		for _, s := range ranking {
			l := line{label: s.label(), style: s.row.order, points: s.row.curve(m)}
			if len(l.points) > 1 {
				if curves = append(curves, l); s.row.trainsTeam {
					teamNote = " A team's win rate is its catch rate, and its score is Pac-Man's."
				}
			} else if s.Runs > 0 {
				l.kind, l.points = levelLine, []point{{Estimate: m.ofStanding(s)}}
				levels = append(levels, l)
			}
		}
		if len(curves) == 0 {
			return nil
		}
		ch := lineChart{x: "training " + ranking[0].row.trainingUnit(), y: m.label, percent: m.percent}
		lines, cut := firstOf(append(curves, levels...), maxLines, "agents")
		ch.lines = m.withOptimum(lines, task)
		ch.logScaleForTraining()
		figures = append(figures, &figure{
			File: m.fileName("curves", task), Title: "Learning on " + task.Name + ": " + m.label, chart: ch,
			Caption: "The " + m.label + " over runs, with a pointwise 95% Student's t band (none from one run). " +
				"Runs are interpolated between their evaluations. A run that stops early keeps its last value. Dashed levels are fixed agents." + teamNote + cut,
		})
	}
	return figures
}

// logScaleForTraining makes the axis logarithmic when a curve ends, or makes its
// rise, within a twentieth of it. Otherwise that curve would be a vertical line.
func (ch *lineChart) logScaleForTraining() {
	firstEvaluation, soonest, longest := math.Inf(1), math.Inf(1), 0.0
	for _, l := range ch.lines {
		if l.kind == curveLine {
			end := l.points[len(l.points)-1].x
			firstEvaluation, soonest, longest = min(firstEvaluation, l.points[1].x), min(soonest, end), max(longest, end)
			if x, ok := riseTime(l.points); ok {
				soonest = min(soonest, x)
			}
		}
	}
	if longest < 20*soonest {
		return
	}
	// The axis is nearly linear up to the first evaluation, so that it can show 0.
	place := func(x float64) float64 { return math.Log1p(x / firstEvaluation) }
	ch.x += " (log scale)"
	ch.xTicks = []plot.Tick{{Value: 0, Label: "0"}}
	for power := 1.0; power <= longest; power *= 10 {
		for _, x := range []float64{power, 3 * power} {
			if x >= firstEvaluation/2 && x <= longest && (x == power || longest < 300*firstEvaluation) {
				ch.xTicks = append(ch.xTicks, plot.Tick{Value: place(x), Label: roundCount(x)})
			}
		}
	}
	for _, l := range ch.lines {
		for i := 0; l.kind == curveLine && i < len(l.points); i++ {
			l.points[i].x = place(l.points[i].x)
		}
	}
}

// roundCount writes a round number briefly.
func roundCount(n float64) string {
	switch {
	case n >= 1e6:
		return decimals(n/1e6, 0) + "M"
	case n >= 1e3:
		return decimals(n/1e3, 0) + "k"
	}
	return decimals(n, 0)
}
