package graphplan

import (
	"encoding/binary"
	"slices"

	"github.com/pacrl/pacrl/agents/route/internal/walk"
)

// plan grows the graph until a plan can be extracted, and returns the actions
// of each step and the number of steps. If the meter stops first, it returns
// nil and the number of steps that a plan needs at least. Only the meter ends
// the search for a plan that does not exist.
func plan(p problem, meter *walk.Meter) (steps [][]int, levels int) {
	e := extractor{graph: newGraph(p), meter: meter, noGoods: map[string]bool{}}
	for !e.compatible(p.goals, p.goals, e.top) || !e.achieve(p.goals, e.top) {
		if !meter.Spend(1) {
			return nil, int(e.top)
		}
		e.grow()
	}
	return e.steps, len(e.steps)
}

// An extractor searches the graph backwards from the goals.
type extractor struct {
	*graph
	meter   *walk.Meter
	noGoods map[string]bool // sets of goals known to fail, each with its level
	key     []byte
	steps   [][]int // filled in as a successful search unwinds
}

// achieve reports whether sorted goals can all hold at a level.
func (e *extractor) achieve(goals []fact, level int32) bool {
	if level == 0 {
		return true
	}
	e.key = binary.AppendUvarint(e.key[:0], uint64(level))
	for _, f := range goals {
		e.key = binary.AppendUvarint(e.key, uint64(f))
	}
	if e.noGoods[string(e.key)] || !e.meter.Spend(1) {
		return false
	}
	// Success ends the whole search, so the set can be marked as a no-good before it is tried.
	e.noGoods[string(e.key)] = true
	return e.support(goals, make([]int, 0, len(goals)), level-1)
}

// support picks an action for each goal from the layer after a level, no two
// of them mutex, and then tries to achieve their preconditions at that level.
func (e *extractor) support(goals []fact, chosen []int, level int32) bool {
	if len(goals) == 0 {
		return e.regress(chosen, level)
	}
	if slices.ContainsFunc(chosen, func(a int) bool { return slices.Contains(e.actions[a].adds, goals[0]) }) {
		return e.support(goals[1:], chosen, level)
	}
	for _, a := range e.achievers[goals[0]] {
		if !e.applicable(a, level) || slices.ContainsFunc(chosen, func(b int) bool { return e.mutex(a, b, level) }) {
			continue
		}
		if e.support(goals[1:], append(chosen, a), level) {
			return true
		}
	}
	return false
}

func (e *extractor) regress(chosen []int, level int32) bool {
	preconditions := make([]fact, 0, len(chosen))
	for _, a := range chosen {
		preconditions = append(preconditions, e.actions[a].preconditions...)
	}
	slices.Sort(preconditions)
	if !e.achieve(slices.Compact(preconditions), level) {
		return false
	}
	var step []int
	for _, a := range chosen {
		if noOps := len(e.achievers); a >= noOps {
			step = append(step, a-noOps)
		}
	}
	e.steps = append(e.steps, step)
	return true
}
