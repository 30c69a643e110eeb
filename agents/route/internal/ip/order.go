package ip

import (
	"slices"

	"github.com/pacrl/pacrl/agents/route/internal/walk"
)

// A link is a variable: whether two stops follow each other. Stop 0 is the
// start, and the last is a finish that lies no distance from any target.
type link struct{ a, b int }

// solveOrder is Dantzig, Fulkerson and Johnson's program for the travelling
// salesman: each target has two links, the start and the finish have one, and
// no set of targets may form a loop of its own.
func solveOrder(t walk.Task, meter *walk.Meter) (walk.Result, error) {
	distance := t.Distances()
	finish := len(distance)
	first := t.NearestFirst()
	p := program{meter: meter, toBeat: len(first.Moves)}

	degrees := slices.Repeat([]row{{total: 2}}, finish+1)
	degrees[0].total, degrees[finish].total = 1, 1
	var links []link
	add := func(a, b, cost int) {
		degrees[a].plus = append(degrees[a].plus, len(links))
		degrees[b].plus = append(degrees[b].plus, len(links))
		links, p.costs = append(links, link{a, b}), append(p.costs, cost)
	}
	for b := 1; b < finish; b++ {
		for a := range b {
			add(a, b, distance[a][b])
		}
		add(b, finish, 0)
	}
	p.cuts = func(x []int) []row { return subtourCuts(links, x, finish) }

	found := walk.Result{Bound: p.branch(degrees, nil, 0)}
	if p.best != nil {
		var order []int
		for stop := 0; stop != finish; {
			order = append(order, stop)
			own := degrees[stop].plus
			i := own[slices.IndexFunc(own, func(i int) bool { return p.best[i] == one })]
			p.best[i] = 0
			stop = links[i].a + links[i].b - stop
		}
		found.Moves = t.Through(order)
	}
	return first.Merge(found), p.err
}

// subtourCuts finds sets of targets with less than two links to the rest, and
// returns for each the row "fewer links inside than targets".
//
// With the finish merged into the start, the order is a ring and such a set is
// a cut lighter than 2. Stoer and Wagner's algorithm meets the lightest cut
// among the ones that end its phases.
func subtourCuts(links []link, x []int, finish int) (cuts []row) {
	weight := make([][]int, finish)
	groups := make([][]int, finish) // the stops merged into each; nil once merged away
	for stop := range finish {
		weight[stop], groups[stop] = make([]int, finish), []int{stop}
	}
	for i, l := range links {
		a, b := l.a, l.b%finish
		weight[a][b] += x[i]
		weight[b][a] += x[i]
	}
	for range finish - 1 {
		previous, last, cut := loosest(weight, groups)
		if set := groups[last]; cut < 2*one-one/50 && len(set) > 1 {
			r := row{atMost: true, total: len(set) - 1}
			for i, l := range links {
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

// loosest is one phase: from the start's group, it keeps adding the group
// most tightly linked to those added. It returns the last two and the weight
// that links the last to all the others.
func loosest(weight, groups [][]int) (previous, last, cut int) {
	added, pull := make([]bool, len(groups)), make([]int, len(groups))
	for {
		added[last] = true
		next := -1
		for g := range groups {
			if groups[g] == nil || added[g] {
				continue
			}
			if pull[g] += weight[last][g]; next < 0 || pull[g] > pull[next] {
				next = g
			}
		}
		if next < 0 {
			return previous, last, pull[last]
		}
		previous, last = last, next
	}
}
