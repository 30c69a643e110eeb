// Package search finds shortest walks by state-space search. A state is a
// cell and the set of targets left, and a unit of work is a state expanded.
package search

import (
	"iter"
	"slices"

	"github.com/pacrl/pacrl/agents/route/internal/walk"
	"github.com/pacrl/pacrl/mazes"
)

// maxTargets is the number of targets that a state has room for.
const maxTargets = 64

// Fits returns an error if the task is too large to search.
func Fits(t walk.Task) error {
	if t.Single() {
		return nil
	}
	return t.FitsDistances(maxTargets)
}

type state struct {
	left uint64 // a bit for each target to visit; a single bit if any will do
	cell mazes.Cell
}

func (s state) isGoal() bool { return s.left == 0 }

type space struct {
	maze  *mazes.Maze
	start state
	bit   []uint64 // by cell: what a visit clears from state.left
}

func newSpace(t walk.Task) space {
	sp := space{maze: t.Maze, start: state{cell: t.Start}, bit: make([]uint64, t.Maze.Cells())}
	for i, c := range t.Targets {
		sp.bit[c] = 1
		if !t.Any {
			sp.bit[c] <<= i
		}
		sp.start.left |= sp.bit[c]
	}
	return sp
}

// successors yields moves in the order N, S, E, W, which is the one that
// published counts of expanded nodes assume.
func (sp space) successors(s state) iter.Seq2[mazes.Move, state] {
	return func(yield func(mazes.Move, state) bool) {
		for _, move := range [...]mazes.Move{mazes.North, mazes.South, mazes.East, mazes.West} {
			next := sp.maze.Next(s.cell, move)
			if next != mazes.NoCell && !yield(move, state{left: s.left &^ sp.bit[next], cell: next}) {
				return
			}
		}
	}
}

// A node is a state and the way it was reached. Nodes live in one slice,
// whose first is the root.
type node struct {
	state
	parent, depth int32
	move          mazes.Move
}

func movesTo(nodes []node, i int32) []mazes.Move {
	var moves []mazes.Move
	for ; i != 0; i = nodes[i].parent {
		moves = append(moves, nodes[i].move)
	}
	slices.Reverse(moves)
	return moves
}

// BreadthFirst expands states in order of depth.
func BreadthFirst(t walk.Task, meter *walk.Meter) walk.Result {
	sp := newSpace(t)
	queue := []node{{state: sp.start}}
	seen := map[state]bool{sp.start: true}
	for head := int32(0); ; head++ {
		n := queue[head]
		if n.isGoal() {
			return walk.Proven(movesTo(queue, head))
		}
		if !meter.Spend(1) {
			return walk.Result{Bound: int(n.depth)}
		}
		for move, next := range sp.successors(n.state) {
			if !seen[next] {
				seen[next] = true
				queue = append(queue, node{state: next, parent: head, depth: n.depth + 1, move: move})
			}
		}
	}
}
