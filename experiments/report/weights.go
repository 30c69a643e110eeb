package report

import (
	"maps"
	"slices"

	"github.com/pacrl/pacrl/experiments/stats"
)

const (
	maxWeights      = 64
	maxWeightPoints = 256
)

// AddWeight logs the value of a named weight after so many training episodes.
// The values of all runs are pooled. A row keeps its first 64 names.
func (r *Row) AddWeight(name string, trainedEpisodes int, value float64) error {
	if !finite(value) || trainedEpisodes < 0 {
		return r.errorf("weight %q is %v after %d episodes", name, value, trainedEpisodes)
	}
	i := slices.IndexFunc(r.weights, func(w *weightLog) bool { return w.name == name })
	if i < 0 {
		if i = len(r.weights); i == maxWeights {
			return nil
		}
		r.weights = append(r.weights, &weightLog{name: name, spans: map[int]span{}})
	}
	r.weights[i].add(trainedEpisodes, value)
	return nil
}

// weightLog pools a weight's values over spans of training, which double in
// length whenever there are too many.
type weightLog struct {
	name  string
	shift int // a span holds 1<<shift episodes
	spans map[int]span
}

type span struct{ n, episodes, sum, low, high float64 }

func (s span) plus(other span) span {
	if s.n == 0 {
		return other
	}
	return span{s.n + other.n, s.episodes + other.episodes, s.sum + other.sum, min(s.low, other.low), max(s.high, other.high)}
}

func (w *weightLog) add(episode int, value float64) {
	key := episode >> w.shift
	w.spans[key] = w.spans[key].plus(span{1, float64(episode), value, value, value})
	for len(w.spans) > maxWeightPoints {
		longer := map[int]span{}
		for key, s := range w.spans {
			longer[key>>1] = longer[key>>1].plus(s) // at most two terms, so order is immaterial
		}
		w.spans = longer
		w.shift++
	}
}

// points returns the mean in each span, between the lowest and highest value.
func (w *weightLog) points() []point {
	var points []point
	for _, key := range slices.Sorted(maps.Keys(w.spans)) {
		s := w.spans[key]
		mean := min(max(s.sum/s.n, s.low), s.high) // rounding must not move a constant
		points = append(points, point{s.episodes / s.n, stats.Estimate{Value: mean, Low: s.low, High: s.high}})
	}
	return points
}

// point is an estimate at a place on a plot's horizontal axis.
type point struct {
	x float64
	stats.Estimate
}
