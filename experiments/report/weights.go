package report

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"gonum.org/v1/plot"

	"github.com/pacrl/pacrl/experiments/internal/escape"
	"github.com/pacrl/pacrl/experiments/stats"
)

const (
	maxWeights      = 64
	maxWeightPoints = 256
)

// AddWeight logs the value of a named weight after the given training episodes.
// The values of all runs, failed ones too, are pooled. A row keeps its first 64 names.
func (r *Row) AddWeight(name string, trainedEpisodes int, value float64) error {
	if math.IsNaN(value) || trainedEpisodes < 0 {
		return r.errorf("weight %q is %v after %d episodes", name, value, trainedEpisodes)
	}
	i := slices.IndexFunc(r.weights, func(w *weightLog) bool { return w.name == name })
	if i < 0 {
		if i = len(r.weights); i == maxWeights {
			return nil
		}
		r.weights = append(r.weights, &weightLog{name: name, bins: map[int]weightBin{}})
	}
	r.weights[i].add(trainedEpisodes, min(max(value, -largest), largest))
	return nil
}

// AddWeightAtStep is [Row.AddWeight] for a row whose weights are all logged by training steps.
func (r *Row) AddWeightAtStep(name string, trainedSteps int, value float64) error {
	r.weightUnit = "steps"
	return r.AddWeight(name, trainedSteps, value)
}

// weightLog pools a weight's values over bins of training, which double in
// length whenever there are too many.
type weightLog struct {
	name  string
	shift int // a bin holds 1<<shift episodes
	bins  map[int]weightBin
}

type weightBin struct{ n, episodes, sum, low, high float64 }

func (s weightBin) plus(other weightBin) weightBin {
	if s.n == 0 {
		return other
	}
	return weightBin{s.n + other.n, s.episodes + other.episodes, s.sum + other.sum, min(s.low, other.low), max(s.high, other.high)}
}

func (w *weightLog) add(episode int, value float64) {
	key := episode >> w.shift
	w.bins[key] = w.bins[key].plus(weightBin{1, float64(episode), value, value, value})
	for len(w.bins) > maxWeightPoints {
		longer := map[int]weightBin{}
		for key, s := range w.bins {
			longer[key>>1] = longer[key>>1].plus(s) // at most two terms, so order is immaterial
		}
		w.bins = longer
		w.shift++
	}
}

// points returns the mean in each bin, between the lowest and highest value.
func (w *weightLog) points() []point {
	var points []point
	for _, key := range slices.Sorted(maps.Keys(w.bins)) {
		s := w.bins[key]
		mean := min(max(s.sum/s.n, s.low), s.high) // rounding must not move a constant
		points = append(points, point{s.episodes / s.n, stats.Estimate{Value: mean, Low: s.low, High: s.high}})
	}
	return points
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
		slices.SortStableFunc(lines, func(a, b line) int { return cmp.Compare(math.Abs(b.last()), math.Abs(a.last())) })
		lines, cut := firstOf(lines, maxLines, "weights, the largest,")
		ch := lineChart{x: "training " + cmp.Or(s.row.weightUnit, "episodes"), y: "weight", lines: lines}
		ch.logScaleForWeights()
		figures = append(figures, &figure{
			File: "weights_" + escape.FileName(s.Agent) + "_" + escape.FileName(s.row.task.Name), Title: "Weights of " + s.label() + " on " + s.row.task.Name, chart: ch,
			Caption: "The mean over the runs still in training, in a band from the lowest value to the highest." + cut,
		})
	}
	return figures
}

// logScaleForWeights makes the axis logarithmic when positive weights lie
// orders of magnitude apart, as a ghost's cost and a discount do.
func (ch *lineChart) logScaleForWeights() {
	low, high := math.Inf(1), math.Inf(-1)
	for _, l := range ch.lines {
		for _, p := range l.points {
			low, high = min(low, p.Low), max(high, p.Value)
		}
	}
	if low <= 0 || high < 100*low {
		return
	}
	ch.y += " (log scale)"
	first, last := int(math.Floor(math.Log10(low))), int(math.Ceil(math.Log10(high)))
	for power := first; power <= last; power += 1 + (last-first)/9 {
		ch.yTicks = append(ch.yTicks, plot.Tick{Value: float64(power), Label: tick(math.Pow10(power), math.Pow10(power)).Label})
	}
	for _, l := range ch.lines {
		for i, p := range l.points {
			l.points[i].Estimate = stats.Estimate{Value: math.Log10(p.Value), Low: math.Log10(p.Low), High: math.Log10(p.High)}
		}
	}
}
