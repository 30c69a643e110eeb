package tour

import (
	"math"
	"slices"
)

const (
	// scale is the units in one move. Whole numbers keep the bounds exact and
	// the same on every processor.
	scale = 1 << 16
	// decree outweighs any real tree, so adding it bans a link and taking it
	// away forces one.
	decree = 1 << 50
)

// An ascent says how long to look for better penalties: the step halves after
// patience trees without progress, so many times.
type ascent struct{ patience, halvings int }

var (
	rootAscent = ascent{patience: 60, halvings: 10}
	nodeAscent = ascent{patience: 6, halvings: 4}
)

// raiseBound returns Held and Karp's bound under the current rules, and
// leaves the best penalties and their tree in place.
//
// An order is a spanning tree in which each stop has two links and each end
// one. A penalty on every link of a stop therefore adds the same to all
// orders, but changes the lightest tree. Raising the penalties of crowded
// stops pushes that tree towards an order and its weight towards the optimum.
func (s *searcher) raiseBound(penalties []int64, bound int, effort ascent) int {
	best, bestPenalties := int64(math.MinInt64), slices.Clone(penalties)
	for stale, halved := 0, 0; halved < effort.halvings; {
		if bound >= s.length || !s.meter.Spend(len(penalties)*len(penalties)/2) {
			return bound
		}
		weight := s.tree.span(s.weight, penalties)
		bound = max(bound, int(min((weight+scale-1)/scale, int64(s.length))))
		var crowding int64
		for _, excess := range s.tree.excess {
			crowding += excess * excess
		}
		if bound >= s.length {
			return bound
		}
		if crowding == 0 {
			s.best, s.length = s.tree.order(), int(weight/scale)
			return s.length
		}
		if weight > best {
			best, stale = weight, 0
			copy(bestPenalties, penalties)
		} else if stale++; stale == effort.patience {
			stale, halved = 0, halved+1
		}
		step := (int64(s.length)*scale - best) / crowding >> halved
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
	excess []int64 // by stop: its links beyond those it has in an order

	outside []int // scratch space for span
	nearest []int64
}

func newTree(stops int) tree {
	return tree{parent: make([]int, stops), excess: make([]int64, stops), nearest: make([]int64, stops)}
}

// wanted returns the number of links that a stop has in an order.
func (t *tree) wanted(stop int) int {
	if stop == 0 || stop == len(t.parent)-1 {
		return 1
	}
	return 2
}

// span builds the lightest tree by Prim's algorithm and returns its weight,
// less the penalties that every order pays.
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
		t.excess[stop] = int64(-t.wanted(stop))
	}
	for stop := 1; stop <= finish; stop++ {
		w := weight[stop][t.parent[stop]]
		if w < 0 {
			w += decree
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
