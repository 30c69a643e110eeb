// Package tour finds the best order in which to visit the targets by branch
// and bound, as for a travelling salesman who need not return. Local search
// gives the first tour, and Held and Karp's spanning trees give the bounds.
//
// A unit of work is a distance read.
package tour

import (
	"slices"

	"github.com/pacrl/pacrl/agents/route/internal/walk"
)

const maxTargets = 1000

// Fits returns an error if the task has too many targets.
func Fits(t walk.Task) error { return t.FitsDistances(maxTargets) }

// Solve returns the shortest walk through all targets, or the best found.
func Solve(t walk.Task, meter *walk.Meter) walk.Result {
	// One more stop, the finish, is no distance from any other. Every order
	// then runs from the start, stop 0, to the finish.
	distance := t.Distances()
	for i := range distance {
		distance[i] = append(distance[i], 0)
	}
	distance = append(distance, make([]int, len(distance)+1))

	bound := t.SpanningBound()
	s := newSearcher(distance, meter)
	s.best, s.length = goodOrder(distance, bound, meter)
	bound = s.branch(make([]int64, len(distance)), bound, rootAscent)
	return walk.Result{Moves: t.Through(s.best[:len(s.best)-1]), Bound: bound}
}

type searcher struct {
	meter  *walk.Meter
	best   []int // the shortest order so far
	length int

	weight [][]int64 // the scaled distance of each link, less or plus decree if forced or banned
	rules  []rule
	forced []int // by stop: its forced links
	tree   tree
}

// A rule forces a link into the order, or bans it.
type rule struct {
	a, b   int
	change int64
}

func newSearcher(distance [][]int, meter *walk.Meter) *searcher {
	n := len(distance)
	s := &searcher{meter: meter, weight: make([][]int64, n), forced: make([]int, n), tree: newTree(n)}
	for a, row := range distance {
		for _, d := range row {
			s.weight[a] = append(s.weight[a], int64(d)*scale)
		}
	}
	return s
}

// branch looks for a shorter order that obeys the current rules. It returns a
// lower bound on such orders, capped at the best length: all of them have been
// ruled out unless the meter stopped.
func (s *searcher) branch(penalties []int64, bound int, effort ascent) int {
	penalties = slices.Clone(penalties)
	if bound = s.raiseBound(penalties, bound, effort); bound >= s.length || s.meter.Stopped() {
		return min(bound, s.length)
	}
	a, b := s.crowdedLink()
	mark := len(s.rules)

	s.impose(rule{a, b, +decree})
	without := s.branch(penalties, bound, nodeAscent)
	s.undo(mark)

	s.force(a, b)
	with := s.branch(penalties, bound, nodeAscent)
	s.undo(mark)
	return min(without, with, s.length)
}

// crowdedLink returns the longest free link of the tree at a stop that has
// too many. The tree is not an order, so there is one.
func (s *searcher) crowdedLink() (a, b int) {
	longest := int64(-1)
	for stop := 1; stop < len(s.weight); stop++ {
		parent := s.tree.parent[stop]
		if w := s.weight[stop][parent]; w > longest && max(s.tree.excess[stop], s.tree.excess[parent]) > 0 {
			a, b, longest = stop, parent, w
		}
	}
	return a, b
}

// force puts a link in every order, and bans all other links of a stop that
// then has its fill.
func (s *searcher) force(a, b int) {
	s.impose(rule{a, b, -decree})
	for _, stop := range [...]int{a, b} {
		if s.forced[stop] < s.tree.wanted(stop) {
			continue
		}
		for other, w := range s.weight[stop] {
			if other != stop && 0 <= w && w < decree {
				s.impose(rule{stop, other, +decree})
			}
		}
	}
}

func (s *searcher) impose(r rule) {
	s.rules = append(s.rules, r)
	s.change(r, 1)
}

// undo lifts all but the first rules.
func (s *searcher) undo(keep int) {
	for _, r := range s.rules[keep:] {
		s.change(r, -1)
	}
	s.rules = s.rules[:keep]
}

func (s *searcher) change(r rule, sign int) {
	s.weight[r.a][r.b] += int64(sign) * r.change
	s.weight[r.b][r.a] += int64(sign) * r.change
	if r.change < 0 {
		s.forced[r.a] += sign
		s.forced[r.b] += sign
	}
}
