package mdp

import "math"

// components returns the strongly connected components: the largest sets of
// states that can all reach each other. Each comes after all that it leads to.
// In Pac-Man they are small, since nothing brings a pellet back.
//
// It is Tarjan's algorithm, with a stack of its own in place of recursion.
func (t *table) components() (components [][]int32) {
	const placed = math.MaxInt32
	type visit struct{ state, number, outcome int32 }
	var (
		// low is 0 for a state not yet visited, and then the lowest visit number that it is known to reach.
		low   = make([]int32, t.states())
		order = make([]int32, 0, t.states()) // holds the components end to end
		stack []int32                        // fully explored, but not yet in a component
		path  []visit
		count int32
	)
	enter := func(state int32) {
		count++
		low[state] = count
		path = append(path, visit{state, count, t.firstOutcome[t.firstAction[state]]})
	}
	for root := range int32(t.states()) {
		if low[root] == 0 {
			enter(root)
		}
		for len(path) > 0 {
			v := &path[len(path)-1]
			if v.outcome < t.firstOutcome[t.firstAction[v.state+1]] {
				if next := t.next[v.outcome]; low[next] == 0 {
					enter(next)
				} else {
					low[v.state] = min(low[v.state], low[next])
					v.outcome++
				}
				continue
			}
			path, stack = path[:len(path)-1], append(stack, v.state)
			if low[v.state] < v.number {
				continue
			}
			first := len(stack)
			for ; first > 0 && low[stack[first-1]] >= v.number; first-- {
				low[stack[first-1]] = placed
			}
			start := len(order)
			order, stack = append(order, stack[first:]...), stack[:first]
			components = append(components, order[start:])
		}
	}
	return components
}
