// Package tour solves the path version of the travelling salesman problem by branch
// and bound. Its vertices are called stops, and a Hamiltonian path through them an
// order. Iterated local search gives the first upper bound, and Held and Karp's
// Lagrangian relaxation to spanning trees gives the lower bounds.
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
	s := newBranchAndBound(distance, meter)
	s.best, s.length = iteratedLocalSearch(distance, bound, meter)
	bound = s.branch(make([]int64, len(distance)), bound, rootSchedule)
	return walk.Result{Moves: t.Through(s.best[:len(s.best)-1]), Bound: bound}
}

type branchAndBound struct {
	meter  *walk.Meter
	best   []int // the shortest order so far
	length int

	weight      [][]int64 // the scaled distance of each edge, less or plus bigM if forced or banned
	constraints []constraint
	forced      []int // by stop: its forced edges
	tree        tree
}

// A constraint forces an edge into the order, or bans it.
type constraint struct {
	a, b   int
	change int64
}

func newBranchAndBound(distance [][]int, meter *walk.Meter) *branchAndBound {
	n := len(distance)
	s := &branchAndBound{meter: meter, weight: make([][]int64, n), forced: make([]int, n), tree: newTree(n)}
	for a, row := range distance {
		for _, d := range row {
			s.weight[a] = append(s.weight[a], int64(d)*scale)
		}
	}
	return s
}

// branch looks for a shorter order that obeys the current constraints. It returns a
// lower bound on such orders, capped at the best length: all of them have been
// ruled out unless the meter stopped.
func (s *branchAndBound) branch(penalties []int64, bound int, schedule stepSchedule) int {
	penalties = slices.Clone(penalties)
	if bound = s.heldKarpBound(penalties, bound, schedule); bound >= s.length || s.meter.Stopped() {
		return min(bound, s.length)
	}
	a, b := s.branchingEdge()
	mark := len(s.constraints)

	s.impose(constraint{a, b, +bigM})
	without := s.branch(penalties, bound, nodeSchedule)
	s.undo(mark)

	s.force(a, b)
	with := s.branch(penalties, bound, nodeSchedule)
	s.undo(mark)
	return min(without, with, s.length)
}

// branchingEdge returns the tree's longest unforced edge at a stop of too high a
// degree. The tree is not an order, so there is one.
func (s *branchAndBound) branchingEdge() (a, b int) {
	longest := int64(-1)
	for stop := 1; stop < len(s.weight); stop++ {
		parent := s.tree.parent[stop]
		if w := s.weight[stop][parent]; w > longest && max(s.tree.excess[stop], s.tree.excess[parent]) > 0 {
			a, b, longest = stop, parent, w
		}
	}
	return a, b
}

// force puts an edge in every order, and bans all other edges of a stop whose degree is then full.
func (s *branchAndBound) force(a, b int) {
	s.impose(constraint{a, b, -bigM})
	for _, stop := range [...]int{a, b} {
		if s.forced[stop] < s.tree.pathDegree(stop) {
			continue
		}
		for other, w := range s.weight[stop] {
			if other != stop && 0 <= w && w < bigM {
				s.impose(constraint{stop, other, +bigM})
			}
		}
	}
}

func (s *branchAndBound) impose(r constraint) {
	s.constraints = append(s.constraints, r)
	s.change(r, 1)
}

// undo lifts the latest constraints, until keep of them are left.
func (s *branchAndBound) undo(keep int) {
	for _, r := range s.constraints[keep:] {
		s.change(r, -1)
	}
	s.constraints = s.constraints[:keep]
}

func (s *branchAndBound) change(r constraint, sign int) {
	s.weight[r.a][r.b] += int64(sign) * r.change
	s.weight[r.b][r.a] += int64(sign) * r.change
	if r.change < 0 {
		s.forced[r.a] += sign
		s.forced[r.b] += sign
	}
}
