package search

import (
	"cmp"
	"container/heap"
	"math/bits"

	"github.com/pacrl/pacrl/agents/route/internal/walk"
)

// AStar expands states in order of f = g + h, the depth plus an estimate of the
// moves left. Both heuristics are consistent, so no state is expanded twice.
func AStar(t walk.Task, meter *walk.Meter) walk.Result {
	sp, estimate := newSpace(t), newHeuristic(t)
	nodes := []node{{state: sp.start}}
	depths := map[state]int32{sp.start: 0}
	open := &frontier{{total: estimate(sp.start)}}
	for {
		best := heap.Pop(open).(entry)
		n := nodes[best.node]
		if n.isGoal() {
			return walk.Proven(movesTo(nodes, best.node))
		}
		if n.depth > depths[n.state] {
			continue // a shorter way here was found after this one was queued
		}
		if !meter.Spend(1) {
			return walk.Result{Bound: int(best.total)}
		}
		for move, next := range sp.successors(n.state) {
			depth := n.depth + 1
			if known, seen := depths[next]; seen && known <= depth {
				continue
			}
			depths[next] = depth
			e := entry{total: depth + estimate(next), node: int32(len(nodes))}
			if !t.Single() {
				e.targetsLeft = int32(bits.OnesCount64(next.left))
			}
			heap.Push(open, e)
			nodes = append(nodes, node{state: next, parent: best.node, depth: depth, move: move})
		}
	}
}

// Entries are ordered by their fields in turn, so the oldest wins a full tie.
type entry struct{ total, targetsLeft, node int32 }

type frontier []entry

func (f frontier) Len() int      { return len(f) }
func (f frontier) Swap(i, j int) { f[i], f[j] = f[j], f[i] }
func (f frontier) Less(i, j int) bool {
	a, b := f[i], f[j]
	return cmp.Or(a.total-b.total, a.targetsLeft-b.targetsLeft, a.node-b.node) < 0
}
func (f *frontier) Push(e any) { *f = append(*f, e.(entry)) }
func (f *frontier) Pop() any {
	last := (*f)[len(*f)-1]
	*f = (*f)[:len(*f)-1]
	return last
}
