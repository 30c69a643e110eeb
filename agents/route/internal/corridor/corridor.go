// Package corridor finds the shortest walk through all targets by dynamic
// programming over how often each passage is used.
//
// A shortest walk uses no passage more than twice, and the edge counts must form
// an Euler path: the used edges are connected, and every cell but the walk's two
// ends has even degree. The corridors are decided one at a time, along a path
// decomposition of the maze. The state is the frontier: for each junction with
// both decided and undecided corridors, the parity of its degree and its
// connected component. So the work is exponential in the width of the maze, and
// only linear in its length and its targets. Ratliff and Rosenthal (1983) routed
// warehouse pickers this way.
//
// A target is a cell to visit, and a spur is a dead end that holds one (see
// package network). A unit of work is a frontier state expanded.
package corridor

import (
	"cmp"
	"slices"

	"github.com/pacrl/pacrl/agents/route/internal/network"
	"github.com/pacrl/pacrl/agents/route/internal/walk"
	"github.com/pacrl/pacrl/mazes"
)

// maxTableWork keeps the tables of bounds within 200 MB.
const maxTableWork = 5_000_000

// Fits returns an error if the maze is too wide.
func Fits(t walk.Task) error {
	_, err := schedule(network.New(t))
	return err
}

// Solve runs a beam search over the states, with ever wider beams. A narrow beam finds
// a good walk quickly, and its length is the upper bound that prunes the wider ones.
// The walk is optimal once no state was dropped that could have done better.
func Solve(t walk.Task, meter *walk.Meter) walk.Result {
	best := t.NearestFirst()
	net := network.New(t)
	stages, err := schedule(net)
	if err != nil {
		return best
	}
	spurs := 2 * len(net.Spurs)
	tableWork := parityRelaxationWork(stages)
	for beam := 32; !best.Optimal(); beam *= 4 {
		if tableWork <= min(4*meter.Used(), maxTableWork) && stages[0].bound.byParity == nil {
			solveParityRelaxation(stages, meter)
		}
		s := beamSearch{stages: stages, meter: meter, beam: beam, upperBound: int32(len(best.Moves) - spurs)}
		choices, bound := s.run()
		if meter.Stopped() {
			break
		}
		found := walk.Result{Bound: bound + spurs}
		if choices != nil {
			found.Moves = trace(t, net, stages, choices)
		}
		best = best.Merge(found)
	}
	return best
}

// A beamSearch is one pass over the stages. Its lengths leave out the walk into
// and out of every spur, which is the same for all states.
type beamSearch struct {
	stages     []stage
	meter      *walk.Meter
	beam       int   // the most states to keep after a stage
	upperBound int32 // only walks shorter than this are of interest
}

// A partial solution is the shortest known way to decide the corridors so far that
// leaves a given frontier.
type partial struct {
	frontier
	length int32
	bound  int32 // on the length of any whole walk that extends it
	origin
}

type origin struct {
	parent int32 // its place among the previous stage's partials
	choice uint8
}

// run returns the choice at each stage of the shortest walk found, or nil,
// and a lower bound on all walks.
func (s *beamSearch) run() (choices []uint8, bound int) {
	lowest := s.upperBound
	current, next := []partial{{frontier: initialFrontier()}}, []partial(nil)
	history := make([][]origin, len(s.stages))
	index := map[frontier]int32{}
	for i := range s.stages {
		clear(index)
		next = s.expand(&s.stages[i], current, next[:0], index)
		if len(next) > s.beam {
			slices.SortFunc(next, func(a, b partial) int {
				return int(cmp.Or(a.bound-b.bound, a.parent-b.parent, int32(a.choice)-int32(b.choice)))
			})
			lowest = min(lowest, next[s.beam].bound)
			next = next[:s.beam]
		}
		if len(next) == 0 || s.meter.Stopped() {
			return nil, int(lowest)
		}
		history[i] = make([]origin, len(next))
		for j, p := range next {
			history[i][j] = p.origin
		}
		current, next = next, current
	}

	// The frontier is now empty, so there is a single state.
	choices = make([]uint8, len(s.stages))
	for i, at := len(choices)-1, int32(0); i >= 0; i-- {
		choices[i], at = history[i][at].choice, history[i][at].parent
	}
	return choices, int(min(lowest, current[0].length))
}

// expand tries each of a stage's choices after each current partial, and
// appends the shortest for each resulting frontier to next.
func (s *beamSearch) expand(st *stage, current, next []partial, index map[frontier]int32) []partial {
	for parent, p := range current {
		if !s.meter.Spend(1) {
			break
		}
		for i := range st.choices {
			f, ok := st.apply(p.frontier, &st.choices[i])
			if !ok {
				continue
			}
			length := p.length + st.choices[i].length
			child := partial{f, length, length + st.bound.remaining(f), origin{int32(parent), uint8(i)}}
			if child.bound >= s.upperBound {
				continue
			}
			if at, seen := index[f]; !seen {
				index[f] = int32(len(next))
				next = append(next, child)
			} else if length < next[at].length {
				next[at] = child
			}
		}
	}
	return next
}

// trace turns the choices into moves.
func trace(t walk.Task, net *network.Network, stages []stage, choices []uint8) []mazes.Move {
	p := edgeCounts{maze: t.Maze, uses: make([][4]int8, t.Maze.Cells())}
	end := mazes.NoCell
	for i, st := range stages {
		choice := st.choices[choices[i]]
		if st.corridor == nil {
			if choice.ends {
				end = st.junction.Cell
			}
			continue
		}
		c := net.Junctions[st.corridor.From].Cell
		for step, move := range st.corridor.Moves {
			c = p.add(c, move, choice.uses(step))
		}
	}
	// Every spur is walked in and out, but for the deepest at the walk's end.
	for _, spur := range slices.Backward(net.Spurs) {
		p.add(spur.Cell, spur.Out, 2)
	}
	if end != mazes.NoCell {
		p.endInSpur(net.Spurs, end)
	}
	return p.eulerWalk(t.Start)
}
