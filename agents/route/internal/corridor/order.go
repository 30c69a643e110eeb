package corridor

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/pacrl/pacrl/agents/route/internal/network"
)

// narrowOrder returns an order of the corridors that keeps few junctions on the
// frontier, or nil if it finds none within maxWidth. The least width (the pathwidth)
// is NP-hard to find, so it keeps the cheapest of many randomised greedy orders.
func narrowOrder(net *network.Network, incident [][]int) []int {
	const effort = 200_000 // corridors to place over all the tries
	g := greedyOrder{net: net, incident: incident, random: rand.New(rand.NewPCG(1, 1)), upperBound: math.MaxInt64}
	var best []int
	if len(net.Corridors) == 0 {
		return []int{}
	}
	for try := range min(8*len(incident), 4+effort/len(net.Corridors)) {
		if order, cost := g.grow(g.random.IntN(len(incident)), try%2 == 0); order != nil {
			best, g.upperBound = order, cost
		}
	}
	return best
}

type greedyOrder struct {
	net        *network.Network
	incident   [][]int
	random     *rand.Rand
	upperBound int64

	decided   []bool // by corridor
	undecided []int  // by junction: its corridors left; 0 before it arrives
	frontier  []int  // oldest first
}

// grow starts at a junction and keeps deciding the corridor that widens the
// frontier least. It returns the order and an estimate of the states that it
// needs, or nil if that is no better than upperBound.
func (g *greedyOrder) grow(first int, oldestFirst bool) (order []int, cost int64) {
	g.decided = make([]bool, len(g.net.Corridors))
	g.undecided = make([]int, len(g.incident))
	g.frontier = g.frontier[:0]
	g.arrive(first)
	for len(order) < len(g.net.Corridors) {
		next := g.narrowest(oldestFirst)
		g.decided[next] = true
		order = append(order, next)
		joined := ends(&g.net.Corridors[next])
		for _, j := range joined {
			g.arrive(j)
		}
		// The start holds a slot from the outset, wherever the order begins.
		width := len(g.frontier)
		if !g.decided[g.incident[0][0]] && g.undecided[0] == 0 {
			width++
		}
		if cost += 1 << (2 * len(g.frontier)); width > maxWidth || cost >= g.upperBound {
			return nil, 0
		}
		for _, j := range joined {
			g.undecided[j]--
		}
		g.frontier = slices.DeleteFunc(g.frontier, func(j int) bool { return g.undecided[j] == 0 })
	}
	return order, cost
}

func (g *greedyOrder) arrive(j int) {
	if g.undecided[j] == 0 {
		g.undecided[j] = len(g.incident[j])
		g.frontier = append(g.frontier, j)
	}
}

// narrowest picks among the frontier's corridors. Breaking ties by age sweeps
// open rooms in straight fronts; breaking them at random suits winding mazes.
func (g *greedyOrder) narrowest(oldestFirst bool) (best int) {
	least := math.MaxInt
	for age, j := range g.frontier {
		for _, i := range g.incident[j] {
			if g.decided[i] {
				continue
			}
			tie := age
			if !oldestFirst {
				tie = g.random.IntN(maxWidth)
			}
			if score := g.widening(i)*(maxWidth+1) + tie; score < least {
				best, least = i, score
			}
		}
	}
	return best
}

// widening scores a corridor by the junctions that it brings on to the
// frontier and takes off.
func (g *greedyOrder) widening(corridor int) (score int) {
	c := &g.net.Corridors[corridor]
	for _, j := range [...]int{c.From, c.To} {
		switch g.undecided[j] {
		case 0:
			score++
		case 1:
			score--
		}
	}
	return score
}
