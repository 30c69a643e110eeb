package tour

import (
	"math"
	"slices"
)

const (
	// scale is the units in one move. Whole numbers keep the bounds exact and
	// the same on every processor.
	scale = 1 << 16
	// bigM outweighs any real tree, so adding it bans an edge and subtracting it forces one.
	bigM = 1 << 50
)

// A stepSchedule controls the subgradient ascent: the step halves after patience
// iterations without progress, and halvings limits how often.
type stepSchedule struct{ patience, halvings int }

var (
	rootSchedule = stepSchedule{patience: 60, halvings: 10}
	nodeSchedule = stepSchedule{patience: 6, halvings: 4}
)

// heldKarpBound returns Held and Karp's bound under the current constraints, and
// leaves the best penalties and their tree in place.
//
// An order is a spanning tree in which each stop has degree 2 and each end degree 1.
// With those constraints relaxed, by a Lagrange multiplier π (a penalty) for each
// stop,
//
//	L(π) = min over trees of weight + Σ π(v) excess(v)
//
// is a lower bound for any π. Subgradient ascent raises it: π ← π + step × excess,
// with Polyak's step (upper bound - L) / |excess|². A tree with no excess is optimal.
func (s *branchAndBound) heldKarpBound(penalties []int64, bound int, schedule stepSchedule) int {
	best, bestPenalties := int64(math.MinInt64), slices.Clone(penalties)
	for stale, halved := 0, 0; halved < schedule.halvings; {
		if bound >= s.length || !s.meter.Spend(len(penalties)*len(penalties)/2) {
			return bound
		}
		weight := s.tree.span(s.weight, penalties)
		bound = max(bound, int(min((weight+scale-1)/scale, int64(s.length))))
		var squaredNorm int64
		for _, excess := range s.tree.excess {
			squaredNorm += excess * excess
		}
		if bound >= s.length {
			return bound
		}
		if squaredNorm == 0 {
			s.best, s.length = s.tree.order(), int(weight/scale)
			return s.length
		}
		if weight > best {
			best, stale = weight, 0
			copy(bestPenalties, penalties)
		} else if stale++; stale == schedule.patience {
			stale, halved = 0, halved+1
		}
		step := (int64(s.length)*scale - best) / squaredNorm >> halved
		for stop, excess := range s.tree.excess {
			penalties[stop] += step * excess
		}
	}
	copy(penalties, bestPenalties)
	s.tree.span(s.weight, penalties)
	return bound
}

// A tree spans the stops, with the start as its root and the finish as a leaf.
type tree struct {
	parent []int
	excess []int64 // by stop: its degree, less its pathDegree

	outside []int // scratch space for span
	nearest []int64
}

func newTree(stops int) tree {
	return tree{parent: make([]int, stops), excess: make([]int64, stops), nearest: make([]int64, stops)}
}

// pathDegree returns the degree that a stop has in an order.
func (t *tree) pathDegree(stop int) int {
	if stop == 0 || stop == len(t.parent)-1 {
		return 1
	}
	return 2
}

// span builds the minimum spanning tree under the penalties by Prim's algorithm, and returns L(π).
func (t *tree) span(weight [][]int64, penalties []int64) (total int64) {
	finish := len(t.parent) - 1
	t.outside = t.outside[:0]
	for stop := 1; stop < finish; stop++ {
		t.outside = append(t.outside, stop)
		t.nearest[stop] = math.MaxInt64
	}
	for newest := 0; len(t.outside) > 0; {
		row, penalty := weight[newest], penalties[newest]
		pick, least := 0, int64(math.MaxInt64)
		for i, stop := range t.outside {
			if w := row[stop] + penalty + penalties[stop]; w < t.nearest[stop] {
				t.nearest[stop], t.parent[stop] = w, newest
			}
			if t.nearest[stop] < least {
				pick, least = i, t.nearest[stop]
			}
		}
		newest = t.outside[pick]
		t.outside[pick] = t.outside[len(t.outside)-1]
		t.outside = t.outside[:len(t.outside)-1]
	}
	last := 1
	for stop := 2; stop < finish; stop++ {
		if weight[finish][stop]+penalties[stop] < weight[finish][last]+penalties[last] {
			last = stop
		}
	}
	t.parent[finish] = last

	for stop := range t.excess {
		t.excess[stop] = int64(-t.pathDegree(stop))
	}
	for stop := 1; stop <= finish; stop++ {
		w := weight[stop][t.parent[stop]]
		if w < 0 {
			w += bigM
		}
		total += w
		t.excess[stop]++
		t.excess[t.parent[stop]]++
	}
	for stop, excess := range t.excess {
		total += excess * penalties[stop]
	}
	return total
}

// order reads off a tree that has no excess.
func (t *tree) order() []int {
	order := make([]int, len(t.parent))
	for i, stop := len(order)-1, len(order)-1; i > 0; i, stop = i-1, t.parent[stop] {
		order[i] = stop
	}
	return order
}
