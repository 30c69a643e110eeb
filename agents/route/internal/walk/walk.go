// Package walk holds what the route solvers share: the task, the result, the
// work meter and distances between targets.
package walk

import (
	"context"
	"fmt"

	"github.com/pacrl/pacrl/mazes"
)

// Task asks for the shortest walk from Start that visits every target, or any
// one of them. Solvers may assume that there is a target and that the targets
// are distinct, reachable and not the start. The start is outside the ghost
// house, so every step can be taken back.
type Task struct {
	Maze    *mazes.Maze
	Start   mazes.Cell
	Targets []mazes.Cell
	Any     bool
}

// Single reports whether the walk ends at the first target that it meets.
func (t Task) Single() bool { return t.Any || len(t.Targets) == 1 }

// TargetIndex returns each cell's place in Targets, or -1.
func (t Task) TargetIndex() []int32 {
	index := make([]int32, t.Maze.Cells())
	for c := range index {
		index[c] = -1
	}
	for i, c := range t.Targets {
		index[c] = int32(i)
	}
	return index
}

// Result is what a solver knew when it stopped.
type Result struct {
	Moves []mazes.Move // the best walk found, or nil
	Bound int          // no walk is shorter; mazes.Unreachable if there is none
}

// Proven returns the result for a walk known to be the shortest.
func Proven(moves []mazes.Move) Result { return Result{Moves: moves, Bound: len(moves)} }

// Optimal reports whether the walk meets the bound.
func (r Result) Optimal() bool { return r.Moves != nil && r.Bound >= len(r.Moves) }

// Merge returns the shorter walk and the higher bound of two results.
func (r Result) Merge(other Result) Result {
	if r.Moves == nil || other.Moves != nil && len(other.Moves) < len(r.Moves) {
		r.Moves = other.Moves
	}
	r.Bound = max(r.Bound, other.Bound)
	return r
}

// Limit returns an error if a count is above what a solver can take.
func Limit(count, limit int, what string) error {
	if count > limit {
		return fmt.Errorf("%d %s, over its limit of %d", count, what, limit)
	}
	return nil
}

// Meter counts work against a budget and watches a context.
type Meter struct {
	ctx          context.Context
	budget, used int
	stopped      bool
}

// NewMeter returns a meter that allows the given amount of work.
func NewMeter(ctx context.Context, budget int) *Meter { return &Meter{ctx: ctx, budget: budget} }

// Spend books work that is about to be done. Once it has returned false, the
// budget or the context has ended and it always will.
func (m *Meter) Spend(work int) bool {
	if m.stopped || work > m.budget-m.used || m.ctx.Err() != nil {
		m.stopped = true
		return false
	}
	m.used += work
	return true
}

// Stopped reports whether Spend has refused.
func (m *Meter) Stopped() bool { return m.stopped }

// Used returns the work booked so far.
func (m *Meter) Used() int { return m.used }

// Context returns the context that the meter watches.
func (m *Meter) Context() context.Context { return m.ctx }
