package walk

import (
	"slices"

	"github.com/pacrl/pacrl/mazes"
)

// NearestFirst is the nearest-neighbour heuristic. It returns the walk that always heads
// for the nearest target not yet visited, with the spanning-tree bound. It is quick at any size.
func (t Task) NearestFirst() Result {
	w := newWalker(t)
	for w.left > 0 {
		w.walkTo(func(c mazes.Cell) bool { return w.wanted[c] })
	}
	return Result{Moves: w.moves, Bound: t.SpanningBound()}
}

// Through returns the walk that visits the stops in the given order, which
// lists places in [Task.Stops]. A stop passed on the way is not visited again.
func (t Task) Through(order []int) []mazes.Move {
	w, stops := newWalker(t), t.Stops()
	for _, i := range order {
		if w.wanted[stops[i]] {
			w.walkTo(func(c mazes.Cell) bool { return c == stops[i] })
		}
	}
	return w.moves
}

// A walker builds a walk leg by leg.
type walker struct {
	maze   *mazes.Maze
	at     mazes.Cell
	moves  []mazes.Move
	wanted []bool
	left   int

	// Scratch space for the search of a leg.
	queue   []mazes.Cell
	seen    []bool
	arrival []mazes.Move
}

func newWalker(t Task) *walker {
	cells := t.Maze.Cells()
	w := &walker{
		maze: t.Maze, at: t.Start, left: len(t.Targets),
		wanted: make([]bool, cells), seen: make([]bool, cells), arrival: make([]mazes.Move, cells),
	}
	for _, c := range t.Targets {
		w.wanted[c] = true
	}
	return w
}

// walkTo adds a shortest leg to the nearest goal, which must be reachable.
func (w *walker) walkTo(goal func(mazes.Cell) bool) {
	w.queue = append(w.queue[:0], w.at)
	w.seen[w.at] = true
	end := w.at
	for head := 1; !goal(end); head++ {
		for move := range w.maze.Exits(end).All() {
			if next := w.maze.Next(end, move); !w.seen[next] {
				w.seen[next], w.arrival[next] = true, move
				w.queue = append(w.queue, next)
			}
		}
		end = w.queue[head]
	}
	for _, c := range w.queue {
		w.seen[c] = false
	}

	legStart := len(w.moves)
	for c := end; c != w.at; c = w.maze.Next(c, w.arrival[c].Reverse()) {
		w.moves = append(w.moves, w.arrival[c])
		if w.wanted[c] {
			w.wanted[c] = false
			w.left--
		}
	}
	slices.Reverse(w.moves[legStart:])
	w.at = end
}
