package tour

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"github.com/pacrl/pacrl/agents/route/internal/walk"
)

const (
	neighbours   = 10 // a move must join a stop to one of its nearest
	longestShift = 3  // stops that a move may carry elsewhere
	longestKick  = 30
	kicksPerStop = 60
	kickWork     = 2000 // about the distances read to descend after a kick
)

// A localSearch shortens an order by 2-opt and Or-opt moves, tried from neighbour lists.
type localSearch struct {
	distance [][]int
	near     [][]int
	order    []int // from the start to the finish, neither of which moves
	place    []int // by stop
	length   int
	pending  []int // stops whose edges have changed
}

// iteratedLocalSearch returns a short order of the stops and its length. It descends
// to a local optimum, perturbs that with a kick (a random shift of a segment), and
// repeats. It stops early if it reaches the lower bound.
func iteratedLocalSearch(distance [][]int, bound int, meter *walk.Meter) (best []int, length int) {
	m := newLocalSearch(distance)
	m.descend()
	best, length = slices.Clone(m.order), m.length
	random := rand.New(rand.NewPCG(1, 1))
	movable := len(m.order) - 2
	for kick := 0; kick < min(kicksPerStop, movable)*movable && movable > 2 && length > bound && meter.Spend(kickWork); kick++ {
		first := 1 + random.IntN(movable-1)
		last := first + random.IntN(min(longestKick, movable-first))
		after := last + 1 + random.IntN(min(longestKick, movable-last))
		m.shift(first, last, after)
		m.descend()
		// Taking ties lets the search drift across the wide plateaus of a grid.
		if m.length <= length {
			copy(best, m.order)
			length = m.length
		} else {
			m.reset(best)
		}
	}
	return best, length
}

// newLocalSearch starts from the nearest-neighbour order.
func newLocalSearch(distance [][]int) *localSearch {
	n := len(distance)
	m := &localSearch{distance: distance, near: make([][]int, n), order: make([]int, n), place: make([]int, n)}
	order := make([]int, n)
	for i := range order {
		order[i] = i
	}
	for stop := range n {
		byDistance := func(a, b int) int { return cmp.Or(distance[stop][a]-distance[stop][b], a-b) }
		others := slices.Delete(slices.Clone(order), stop, stop+1)
		slices.SortFunc(others, byDistance)
		m.near[stop] = slices.Clone(others[:min(neighbours, n-1)])
	}
	for i := 1; i < n-1; i++ {
		from := distance[order[i-1]]
		for j := i + 1; j < n-1; j++ {
			if from[order[j]] < from[order[i]] {
				order[i], order[j] = order[j], order[i]
			}
		}
	}
	m.reset(order)
	m.pending = order
	return m
}

func (m *localSearch) reset(order []int) {
	copy(m.order, order)
	m.length = 0
	for i, stop := range order {
		m.place[stop] = i
		if i > 0 {
			m.length += m.between(i-1, i)
		}
	}
}

// between returns the distance between the stops at two places of the order.
func (m *localSearch) between(i, j int) int { return m.distance[m.order[i]][m.order[j]] }

func (m *localSearch) movable(first, last int) bool {
	return 0 < first && first <= last && last < len(m.order)-1
}

func (m *localSearch) descend() {
	for len(m.pending) > 0 {
		stop := m.pending[len(m.pending)-1]
		m.pending = m.pending[:len(m.pending)-1]
		for _, other := range m.near[stop] {
			if m.improveBetween(m.place[stop], m.place[other]) {
				break
			}
		}
	}
}

// improveBetween makes the first move that shortens the order by putting the stops at
// places i and j side by side, and reports whether there was one.
func (m *localSearch) improveBetween(i, j int) bool {
	low, high := min(i, j), max(i, j)
	if m.tryTwoOpt(low+1, high) || m.tryTwoOpt(low, high-1) {
		return true
	}
	for extra := range longestShift {
		if m.tryOrOpt(i, i+extra, j) || m.tryOrOpt(i-extra, i, j-1) {
			return true
		}
	}
	return false
}

func (m *localSearch) reversalCost(first, last int) int {
	return m.between(first-1, last) + m.between(first, last+1) - m.between(first-1, first) - m.between(last, last+1)
}

// tryTwoOpt reverses a segment, if that shortens the order.
func (m *localSearch) tryTwoOpt(first, last int) bool {
	if !m.movable(first, last) || m.reversalCost(first, last) >= 0 {
		return false
	}
	m.reverse(first, last)
	return true
}

// tryOrOpt moves a segment to after another place, if that shortens the order.
func (m *localSearch) tryOrOpt(first, last, after int) bool {
	if !m.movable(first, last) || after < 0 || after >= len(m.order)-1 || first-1 <= after && after <= last {
		return false
	}
	removal := m.between(first-1, last+1) - m.between(first-1, first) - m.between(last, last+1)
	insertion := m.between(after, first) + m.between(last, after+1) - m.between(after, after+1)
	if removal+insertion >= 0 {
		return false
	}
	m.shift(first, last, after)
	return true
}

func (m *localSearch) reverse(first, last int) {
	m.length += m.reversalCost(first, last)
	m.pending = append(m.pending, m.order[first-1], m.order[first], m.order[last], m.order[last+1])
	slices.Reverse(m.order[first : last+1])
	for i := first; i <= last; i++ {
		m.place[m.order[i]] = i
	}
}

// shift moves a segment to just after another place, by three reversals.
func (m *localSearch) shift(first, last, after int) {
	if after < first {
		first, last, after = after+1, first-1, last
	}
	m.reverse(first, last)
	m.reverse(last+1, after)
	m.reverse(first, after)
}
