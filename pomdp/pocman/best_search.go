package pocman

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/pacrl/pacrl/internal/dice"
)

// These were tuned on the full maze.
const (
	// searchDepth is how many steps the ghosts are simulated for.
	searchDepth = 10
	// stepValue is what each step that a death forfeits would have brought.
	stepValue = 4
	// sensedCost is for a step without power on which a ghost is seen or heard. A
	// few scenarios can always find the way out, so they underrate a chase.
	sensedCost = 2
	// ghostValue is above ghostReward, since an eaten ghost also stops following PocMan.
	ghostValue = 45
	// A group of fewer than minGroup scenarios is not split, or each would be planned for with hindsight.
	minGroup = 8
	// A walk may turn back maxTurns times: at a pill, or if the ghosts make going on cost turnLoss.
	maxTurns = 2
	turnLoss = 10
	// tolerance is the least improvement that is worth simulating another move for.
	tolerance = 0.5
)

// search is expectimax over sampled scenarios, in the manner of DESPOT (Somani, Ye, Hsu
// and Lee, 2013). All moves are tried on the same scenarios. After a move they split
// into groups by what PocMan senses of the ghosts, and each group chooses its next move.
type search struct {
	walkTree
	fullHorizon, scenarios int
	deathCosts             [searchDepth]float64
	dice                   dice.Stream
	// alive and sorted hold the scenarios at each depth of the recursion.
	alive, sorted [searchDepth + 1][]scenario
}

// scenario is a draw of the ghosts from the belief, with the dice of all their future moves.
type scenario struct {
	ghosts team
	id     uint32
	sensed uint8 // the four bits of sight, and one of hearing
}

const sensedKinds = 32

func newSearch(g *Game, scenarios int) search {
	s := search{walkTree: walkTree{game: g}, fullHorizon: g.affordableHorizon(), scenarios: scenarios}
	s.discounts[0] = 1
	for i := 1; i < maxHorizon; i++ {
		s.discounts[i] = s.discounts[i-1] * searchDiscount
	}
	return s
}

// prepare sets what food and a death are worth, and scores the walks.
func (s *search) prepare(from known, food *foodBelief, stepsLeft int) {
	// If there is time to visit every cell that may have food, each carries a share of the prize.
	cellsLeft, prize := max(1, food.possible.len()), 0.0
	if stepsLeft >= cellsLeft*3/2 {
		prize = clearReward
	}
	for c := range cell(len(s.game.cells)) {
		if s.worth[c] = 0; food.possible.has(c) {
			s.worth[c] = float64(foodReward*food.probability(c)) + prize/float64(cellsLeft)
		}
	}
	s.pills = s.game.pills.and(food.possible)
	s.horizon = min(s.fullHorizon, stepsLeft)
	s.depth = min(searchDepth, s.horizon)
	for step := range s.depth {
		forfeited := stepValue * min(stepsLeft-step, cellsLeft)
		s.deathCosts[step] = s.discounts[step] * (float64(forfeited-deathReward) + prize)
	}
	s.reset(from)
}

// plan returns the best action.
func (s *search) plan(particles []team, r *rand.Rand) int {
	s.dice, s.alive[0] = dice.Stream(r.Uint64()), s.alive[0][:0]
	for i := range s.scenarios {
		s.alive[0] = append(s.alive[0], scenario{ghosts: particles[i*len(particles)/s.scenarios], id: uint32(i)})
	}
	action, _ := s.choose(0, s.alive[0])
	return action
}

// choose returns the best move after walk i for a group, and its total value over the group.
func (s *search) choose(i int32, group []scenario) (action int, total float64) {
	w, n := s.walks[i], float64(len(group))
	total = math.Inf(-1)
	try := func(a int) {
		// Branch and bound: without power, ghosts can only lower a walk's value.
		child := s.extend(i, a)
		if c := &s.walks[child]; c.powered || n*(c.value-tolerance) > total {
			if value := s.simulate(child, group); value > total {
				action, total = a, value
			}
		}
	}
	richestFirst := append(make([]int, 0, directions), s.game.onward(w.pocman, int(w.heading))...)
	slices.SortStableFunc(richestFirst, func(a, b int) int { return cmp.Compare(s.walks[w.next[b]].value, s.walks[w.next[a]].value) })
	for _, a := range richestFirst {
		try(a)
	}
	if hindered := total < n*(w.value-w.gain-turnLoss); w.steps > 0 && w.turns < maxTurns && (w.atePill || hindered) {
		try(reverse(int(w.heading)))
	}
	return action, total
}

// simulate plays the last move of walk i in a group's scenarios, and returns their total value.
func (s *search) simulate(i int32, group []scenario) float64 {
	w := s.walks[i]
	step, powered := w.steps-1, w.power > 0
	alive, met := s.alive[w.steps][:0], 0
	var counts [sensedKinds]int32
	for _, each := range group {
		senses, meets := s.game.moveGhosts(&each.ghosts, w.pocman, powered, s.dice.At(uint64(each.id)*searchDepth+uint64(step)))
		if meets {
			if met++; !powered {
				continue
			}
		}
		each.sensed = seenIn(senses) | uint8(senses/HearsGhost)<<directions
		counts[each.sensed%sensedKinds]++
		alive = append(alive, each)
	}
	s.alive[w.steps] = alive

	total := float64(s.discounts[step] * float64(ghostValue*met))
	if !powered {
		sensed := len(alive) - int(counts[0])
		total = -float64(s.deathCosts[step]*float64(met)) - float64(s.discounts[step]*float64(sensedCost*sensed))
	}
	if w.steps == s.depth || len(alive) == 0 {
		return total + float64(w.value*float64(len(alive)))
	}
	return total + float64(w.gain*float64(len(alive))) + s.branch(i, alive, &counts)
}

// branch splits the scenarios by what was sensed, and returns the total of the groups' values.
func (s *search) branch(i int32, all []scenario, counts *[sensedKinds]int32) (total float64) {
	if len(all) < minGroup || len(all) == int(counts[all[0].sensed]) {
		_, total = s.choose(i, all)
		return total
	}
	// This is a counting sort. Each end starts where its group does.
	var ends [sensedKinds]int32
	for kind := 1; kind < sensedKinds; kind++ {
		ends[kind] = ends[kind-1] + counts[kind-1]
	}
	sorted := &s.sorted[s.walks[i].steps]
	*sorted = slices.Grow((*sorted)[:0], len(all))[:len(all)]
	for _, each := range all {
		(*sorted)[ends[each.sensed]] = each
		ends[each.sensed]++
	}
	for kind, count := range counts {
		if count > 0 {
			_, value := s.choose(i, (*sorted)[ends[kind]-count:ends[kind]])
			total += value
		}
	}
	return total
}
