package search

import (
	"github.com/pacrl/pacrl/agents/route/internal/walk"
	"github.com/pacrl/pacrl/mazes"
)

// Deepening is iterative deepening: depth-first searches with limits of 1, 2, 3... moves.
func Deepening(t walk.Task, meter *walk.Meter) walk.Result {
	d := deepener{space: newSpace(t), meter: meter, visits: map[state]visit{}}
	for d.limit = 1; ; d.limit++ {
		d.moves = d.moves[:0]
		if d.depthLimitedSearch(d.start) {
			return walk.Proven(d.moves)
		}
		if meter.Stopped() {
			return walk.Result{Bound: int(d.limit)}
		}
	}
}

type deepener struct {
	space
	meter *walk.Meter
	limit int32
	moves []mazes.Move

	// A maze has exponentially many walks to each state. Remembering the
	// depth at which a state was first met lets each pass expand it once.
	visits map[state]visit
}

type visit struct{ depth, limit int32 }

// depthLimitedSearch reports whether d.moves, which lead to s, could be extended to a
// goal within the limit.
func (d *deepener) depthLimitedSearch(s state) bool {
	if s.isGoal() {
		return true
	}
	depth := int32(len(d.moves))
	if last, seen := d.visits[s]; seen && (last.depth < depth || last.limit == d.limit) {
		return false
	}
	d.visits[s] = visit{depth, d.limit}
	if depth == d.limit || !d.meter.Spend(1) {
		return false
	}
	for move, next := range d.successors(s) {
		d.moves = append(d.moves[:depth], move)
		if d.depthLimitedSearch(next) {
			return true
		}
	}
	return false
}
