package ip

import (
	"slices"

	"github.com/pacrl/pacrl/agents/route/internal/walk"
)

// An edge is a variable: whether two stops follow each other. Stop 0 is the
// start, and the last is a finish that lies no distance from any target.
type edge struct{ a, b int }

// solveOrder is Dantzig, Fulkerson and Johnson's program for the travelling
// salesman: each target has degree 2, the start and the finish have degree 1,
// and subtour elimination constraints are added as they are violated.
func solveOrder(t walk.Task, meter *walk.Meter) (walk.Result, error) {
	distance := t.Distances()
	finish := len(distance)
	first := t.NearestFirst()
	p := program{meter: meter, upperBound: len(first.Moves)}

	degrees := slices.Repeat([]row{{total: 2}}, finish+1)
	degrees[0].total, degrees[finish].total = 1, 1
	var edges []edge
	add := func(a, b, cost int) {
		degrees[a].plus = append(degrees[a].plus, len(edges))
		degrees[b].plus = append(degrees[b].plus, len(edges))
		edges, p.costs = append(edges, edge{a, b}), append(p.costs, cost)
	}
	for b := 1; b < finish; b++ {
		for a := range b {
			add(a, b, distance[a][b])
		}
		add(b, finish, 0)
	}
	p.cuts = func(x []int) []row { return subtourCuts(edges, x, finish) }

	found := walk.Result{Bound: p.branch(degrees, nil, 0)}
	if p.incumbent != nil {
		var order []int
		for stop := 0; stop != finish; {
			order = append(order, stop)
			own := degrees[stop].plus
			i := own[slices.IndexFunc(own, func(i int) bool { return p.incumbent[i] == one })]
			p.incumbent[i] = 0
			stop = edges[i].a + edges[i].b - stop
		}
		found.Moves = t.Through(order)
	}
	return first.Merge(found), p.err
}

// subtourCuts separates the subtour elimination constraints. For each set S of targets
// that it finds with edges to the rest of weight under 2, it returns the row
//
//	Σ x(edges within S) ≤ |S| - 1
//
// With the finish merged into the start, the order is a cycle and such a set is a cut
// lighter than 2. In Stoer and Wagner's minimum cut algorithm, the lightest cut is
// among those that end its phases.
func subtourCuts(edges []edge, x []int, finish int) (cuts []row) {
	weight := make([][]int, finish)
	groups := make([][]int, finish) // the stops merged into each; nil once merged away
	for stop := range finish {
		weight[stop], groups[stop] = make([]int, finish), []int{stop}
	}
	for i, l := range edges {
		a, b := l.a, l.b%finish
		weight[a][b] += x[i]
		weight[b][a] += x[i]
	}
	for range finish - 1 {
		previous, last, cut := minCutPhase(weight, groups)
		if set := groups[last]; cut < 2*one-one/50 && len(set) > 1 {
			r := row{atMost: true, total: len(set) - 1}
			for i, l := range edges {
				if slices.Contains(set, l.a) && slices.Contains(set, l.b) {
					r.plus = append(r.plus, i)
				}
			}
			cuts = append(cuts, r)
		}
		for other := range finish {
			weight[previous][other] += weight[last][other]
			weight[other][previous] = weight[previous][other]
		}
		groups[previous], groups[last] = append(groups[previous], groups[last]...), nil
	}
	return cuts
}

// minCutPhase is a maximum adjacency search: from the start's group, it keeps adding
// the group most tightly connected to those added. It returns the last two, and the
// weight of the cut between the last and all the others.
func minCutPhase(weight, groups [][]int) (previous, last, cut int) {
	added, connectivity := make([]bool, len(groups)), make([]int, len(groups))
	for {
		added[last] = true
		next := -1
		for g := range groups {
			if groups[g] == nil || added[g] {
				continue
			}
			if connectivity[g] += weight[last][g]; next < 0 || connectivity[g] > connectivity[next] {
				next = g
			}
		}
		if next < 0 {
			return previous, last, connectivity[last]
		}
		previous, last = last, next
	}
}
