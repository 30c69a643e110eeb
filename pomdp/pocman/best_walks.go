package pocman

import "math"

const (
	// walkBudget bounds the number of walks that are scored for a move, which sets the horizon.
	walkBudget = 2000
	maxHorizon = 32
	// searchDiscount makes a plan prefer food that comes sooner, before a ghost can upset it.
	searchDiscount = 0.98
	// usualFood is the food reward of an ordinary step. Gains are counted from it,
	// so that a walk's value does not depend on where the horizon cuts it off.
	usualFood = 4.5
)

// walkTree scores PocMan's walks by the food that they can expect, as if there were no
// ghosts. What he eats does not move them, so all scenarios share this work.
type walkTree struct {
	game *Game
	// Walks of up to depth steps are kept, and they are scored on to the horizon.
	depth, horizon int
	walks          []walk // the empty walk is first
	worth          [maxCells]float64
	pills          cellSet
	discounts      [maxHorizon]float64
}

// walk is a sequence of moves from where PocMan is now.
type walk struct {
	known
	visited      cellSet
	steps, turns int  // turns counts the times that it turns back
	atePill      bool // on its last step
	// powered says that he has power on this walk's last step, or on one that continues it.
	powered bool
	// gain is the discounted gain of its last step, and value adds that of the best way on.
	gain, value float64
	next        [directions]int32 // 0 until it is made
}

// affordableHorizon returns the greatest length of which walkBudget covers all walks.
func (g *Game) affordableHorizon() int {
	ends, total := []ghost{ghostAt(g.cellAt(g.start), noHeading)}, 0
	for length := 1; length < maxHorizon; length++ {
		var longer []ghost
		for _, end := range ends {
			for _, direction := range g.onward(end.cell(), end.heading()) {
				longer = append(longer, ghostAt(g.cells[end.cell()].next[direction], direction))
			}
		}
		if ends, total = longer, total+len(longer); total > walkBudget {
			return length
		}
	}
	return maxHorizon
}

// reset makes the walks that never turn back, though their first step may.
func (t *walkTree) reset(from known) {
	from.heading = noHeading
	t.walks = append(t.walks[:0], walk{known: from})
	t.grow(0)
}

// extend returns the index of walk i with one more move. It makes that walk if need be.
func (t *walkTree) extend(i int32, action int) int32 {
	parent := &t.walks[i]
	if parent.next[action] != 0 {
		return parent.next[action]
	}
	w := walk{known: parent.known, visited: parent.visited, steps: parent.steps + 1, turns: parent.turns}
	if parent.atePill {
		w.power = powerSteps
	}
	if reverseBit(int(parent.heading)) == 1<<action {
		w.turns++
	}
	t.game.walk(&w.known, action)
	w.gain, w.powered = t.gain(w.pocman, parent.steps, &w.visited), w.power > 0
	w.atePill = t.pills.has(w.pocman) && !w.visited.has(w.pocman)
	w.visited.add(w.pocman)

	child := int32(len(t.walks))
	parent.next[action] = child
	t.walks = append(t.walks, w)
	t.grow(child)
	return child
}

// grow makes the walks that go on from walk i, and sets its value.
func (t *walkTree) grow(i int32) {
	w, ahead := t.walks[i], math.Inf(-1)
	if w.steps == t.depth {
		t.walks[i].value = w.gain + t.bestGains(w.pocman, int(w.heading), w.steps, &w.visited)
		return
	}
	for _, action := range t.game.onward(w.pocman, int(w.heading)) {
		child := t.extend(i, action)
		ahead, w.powered = max(ahead, t.walks[child].value), w.powered || t.walks[child].powered
	}
	t.walks[i].value, t.walks[i].powered = w.gain+ahead, w.powered
}

// bestGains returns the most that a walk can gain from this step to the horizon.
func (t *walkTree) bestGains(from cell, heading, step int, visited *cellSet) float64 {
	if step == t.horizon {
		return 0
	}
	most := math.Inf(-1)
	for _, direction := range t.game.onward(from, heading) {
		to := t.game.cells[from].next[direction]
		gain, again := t.gain(to, step, visited), visited.has(to)
		visited.add(to)
		if gain += t.bestGains(to, direction, step+1, visited); gain > most {
			most = gain
		}
		if !again {
			visited.remove(to)
		}
	}
	return most
}

// gain returns the discounted gain of entering a cell at this step.
func (t *walkTree) gain(c cell, step int, visited *cellSet) float64 {
	if visited.has(c) {
		return float64(t.discounts[step] * -usualFood)
	}
	return float64(t.discounts[step] * (t.worth[c] - usualFood))
}
