package graphplan

import (
	"math"
	"slices"
)

const never = math.MaxInt32

// A graph is a planning graph. Facts and actions only ever appear as it
// grows, and mutexes only ever vanish, so in place of a copy for each level it
// stores the level at which each of those things happens.
type graph struct {
	actions   []action // a no-op for each fact, in order, then the problem's
	achievers [][]int  // by fact; its no-op is first
	consumers [][]int  // by fact: the actions whose first precondition it is

	top          int32     // the last level of facts
	nonMutexFrom [][]int32 // the first level that holds both facts and no mutex between them
	partners     [][]fact  // by fact: those that it is not mutex with at the top, itself too
}

func newGraph(p problem) *graph {
	g := &graph{
		achievers: make([][]int, p.facts), consumers: make([][]int, p.facts),
		nonMutexFrom: make([][]int32, p.facts), partners: make([][]fact, p.facts),
	}
	for f := range fact(p.facts) {
		g.actions = append(g.actions, action{preconditions: []fact{f}, adds: []fact{f}})
		g.nonMutexFrom[f] = slices.Repeat([]int32{never}, p.facts)
	}
	g.actions = append(g.actions, p.actions...)
	for i, a := range g.actions {
		g.consumers[a.preconditions[0]] = append(g.consumers[a.preconditions[0]], i)
		for _, f := range a.adds {
			g.achievers[f] = append(g.achievers[f], i)
		}
	}
	g.markNonMutex(p.initial, p.initial, 0)
	return g
}

// compatible reports whether a level holds all the facts, with no mutex
// between any of the first and any of the second.
func (g *graph) compatible(these, those []fact, level int32) bool {
	for _, p := range these {
		for _, q := range those {
			if g.nonMutexFrom[p][q] > level {
				return false
			}
		}
	}
	return true
}

// applicable reports whether the action layer after a level holds the action.
func (g *graph) applicable(a int, level int32) bool {
	return g.compatible(g.actions[a].preconditions, g.actions[a].preconditions, level)
}

// mutex reports whether two actions of the layer after a level exclude each
// other, by competing needs, interference or inconsistent effects.
func (g *graph) mutex(a, b int, level int32) bool {
	x, y := &g.actions[a], &g.actions[b]
	return a != b && (!g.compatible(x.preconditions, y.preconditions, level) || x.interferes(y) || y.interferes(x))
}

func (a *action) interferes(other *action) bool {
	return slices.ContainsFunc(a.deletes, func(f fact) bool {
		return slices.Contains(other.preconditions, f) || slices.Contains(other.adds, f)
	})
}

// grow adds a layer of actions and a level of facts. Two facts are mutex
// there unless one action, or two that are not mutex, add them.
func (g *graph) grow() {
	for a, first := range g.actions {
		if !g.applicable(a, g.top) {
			continue
		}
		// Try only actions whose first precondition is not mutex with this one's: the rest have competing needs.
		for _, partner := range g.partners[first.preconditions[0]] {
			for _, b := range g.consumers[partner] {
				if b >= a && g.applicable(b, g.top) && !g.mutex(a, b, g.top) {
					g.markNonMutex(first.adds, g.actions[b].adds, g.top+1)
				}
			}
		}
	}
	g.top++
}

// markNonMutex records that facts can hold together from a level on.
func (g *graph) markNonMutex(these, those []fact, level int32) {
	for _, p := range these {
		for _, q := range those {
			if g.nonMutexFrom[p][q] != never {
				continue
			}
			g.nonMutexFrom[p][q], g.nonMutexFrom[q][p] = level, level
			g.partners[p] = append(g.partners[p], q)
			if p != q {
				g.partners[q] = append(g.partners[q], p)
			}
		}
	}
}
