// Package ip finds shortest walks by integer programming, with branch and cut: linear
// relaxations solved by gonum's simplex, cutting planes, and branching on fractions.
// A unit of work is a relaxation solved.
package ip

import (
	"slices"

	"github.com/pacrl/pacrl/agents/route/internal/network"
	"github.com/pacrl/pacrl/agents/route/internal/walk"
	"github.com/pacrl/pacrl/mazes"
)

// The simplex cannot be interrupted, so its programs must stay small.
const (
	maxJunctions = 400
	maxTargets   = 40
)

// Fits returns an error if the task's program would be too large.
func Fits(t walk.Task) error {
	if t.Single() {
		t.Any = true
		return walk.Limit(len(network.New(t).Junctions), maxJunctions, "junctions")
	}
	return t.FitsDistances(maxTargets)
}

// Solve returns the shortest walk, or the best found. The error is a
// numerical failure of the simplex.
func Solve(t walk.Task, meter *walk.Meter) (walk.Result, error) {
	if t.Single() {
		t.Any = true
		return solveFlow(network.New(t), meter)
	}
	return solveOrder(t, meter)
}

// solveFlow is the shortest path as a minimum-cost flow of one unit. There is
// a variable for each way along each corridor, and at every other junction
// what flows in flows out.
func solveFlow(net *network.Network, meter *walk.Meter) (walk.Result, error) {
	p := program{meter: meter, cuts: func([]int) []row { return nil }, upperBound: 1}
	balance := make([]row, len(net.Junctions))
	balance[0].total = 1
	var arcs []network.Corridor
	for _, c := range net.Corridors {
		p.upperBound += len(c.Moves)
		for _, arc := range [...]network.Corridor{c, reversed(c)} {
			if arc.From != arc.To && !net.Junctions[arc.From].Target {
				balance[arc.From].plus = append(balance[arc.From].plus, len(arcs))
				balance[arc.To].minus = append(balance[arc.To].minus, len(arcs))
				arcs, p.costs = append(arcs, arc), append(p.costs, len(arc.Moves))
			}
		}
	}
	var rows []row
	for j, junction := range net.Junctions {
		if !junction.Target {
			rows = append(rows, balance[j])
		}
	}

	result := walk.Result{Bound: p.branch(rows, nil, 0)}
	for j := 0; p.incumbent != nil && !net.Junctions[j].Target; {
		out := balance[j].plus
		arc := arcs[out[slices.IndexFunc(out, func(i int) bool { return p.incumbent[i] == one })]]
		result.Moves, j = append(result.Moves, arc.Moves...), arc.To
	}
	return result, p.err
}

func reversed(c network.Corridor) network.Corridor {
	back := network.Corridor{From: c.To, To: c.From, Moves: make([]mazes.Move, 0, len(c.Moves))}
	for _, move := range slices.Backward(c.Moves) {
		back.Moves = append(back.Moves, move.Reverse())
	}
	return back
}
