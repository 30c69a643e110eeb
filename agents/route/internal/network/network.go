// Package network contracts a maze to a graph of junctions and the corridors between
// them, which still holds a shortest walk for a task.
package network

import (
	"github.com/pacrl/pacrl/agents/route/internal/walk"
	"github.com/pacrl/pacrl/mazes"
)

// Network is a maze without its dead ends and the needless lanes of its rooms.
// For a task that any target ends, every target in it is a junction and
// there are no spurs.
type Network struct {
	Junctions []Junction // the first is the start
	Corridors []Corridor
	Spurs     []Spur // each comes before the one that it leads to
}

// Junction is a cell where corridors end.
type Junction struct {
	Cell   mazes.Cell
	Target bool // it is a target, or has spurs
	Depth  int  // the distance to the farthest cell of its spurs
}

// Corridor is a chain of cells between two junctions, which may be the same.
type Corridor struct {
	From, To int
	Moves    []mazes.Move
	Targets  []int // how many moves along it each target lies, ends left out
}

// Spur is a cell of a dead end that a walk must enter to reach a target.
type Spur struct {
	Cell  mazes.Cell
	Out   mazes.Move // the way back to the junction
	Depth int        // the distance to the farthest cell behind it
}

// New builds the network for a task.
func New(t walk.Task) *Network {
	cells := t.Maze.Cells()
	b := builder{Task: t, exits: make([]mazes.Moves, cells), target: make([]bool, cells), depth: make([]int, cells)}
	for c := range mazes.Cell(cells) {
		for move := range t.Maze.Exits(c).All() {
			if !t.Maze.InHouse(c) && t.Maze.Next(c, move) != c {
				b.exits[c] = b.exits[c].With(move)
			}
		}
	}
	for _, c := range t.Targets {
		b.target[c] = true
	}
	b.closeLanes(mazes.East)
	b.closeLanes(mazes.South)
	b.foldDeadEnds()
	b.traceCorridors()
	return &b.Network
}

type builder struct {
	walk.Task
	Network
	exits  []mazes.Moves // the passages still open
	target []bool
	depth  []int
}

// close shuts a passage from both sides and returns the cell beyond it.
func (b *builder) close(c mazes.Cell, move mazes.Move) mazes.Cell {
	next := b.Maze.Next(c, move)
	b.exits[c] = b.exits[c].Without(move)
	b.exits[next] = b.exits[next].Without(move.Reverse())
	return next
}

// closeLanes reduces open rooms to their Hanan grid (Hanan, 1966). It shuts each
// straight lane, wall to wall, that holds no target or start and has open floor along
// both sides. A walk along it can slide sideways to another without getting longer.
func (b *builder) closeLanes(along mazes.Move) {
	m := b.Maze
	for first := range mazes.Cell(m.Cells()) {
		if m.Exits(first).Has(along.Reverse()) || !b.canSlide(first, along) {
			continue
		}
		for c := first; b.exits[c].Has(along); {
			c = b.close(c, along)
		}
	}
}

func (b *builder) canSlide(first mazes.Cell, along mazes.Move) bool {
	m := b.Maze
	for c := first; c != mazes.NoCell; c = m.Next(c, along) {
		if b.target[c] || c == b.Start || m.InHouse(c) {
			return false
		}
		ahead := m.Next(c, along)
		for _, side := range [...]mazes.Move{along.Left(), along.Right()} {
			beside := m.Next(c, side)
			if beside == mazes.NoCell || ahead != mazes.NoCell && m.Next(beside, along) != m.Next(ahead, side) {
				return false
			}
		}
	}
	return true
}

// foldDeadEnds peels dead ends off a cell at a time. One that holds a target
// becomes a spur, and makes a target of the cell that it hangs from.
func (b *builder) foldDeadEnds() {
	for tip := range mazes.Cell(len(b.exits)) {
		for c := tip; b.exits[c].Len() == 1 && c != b.Start && (!b.Any || !b.target[c]); {
			out := b.exits[c].First()
			next := b.close(c, out)
			if b.target[c] {
				b.Spurs = append(b.Spurs, Spur{Cell: c, Out: out, Depth: b.depth[c]})
				b.target[next] = true
				b.depth[next] = max(b.depth[next], b.depth[c]+1)
			}
			c = next
		}
	}
}

// traceCorridors follows the open passages outwards from the start.
func (b *builder) traceCorridors() {
	junctions := map[mazes.Cell]int{}
	junctionAt := func(c mazes.Cell) int {
		if _, known := junctions[c]; !known {
			junctions[c] = len(b.Junctions)
			b.Junctions = append(b.Junctions, Junction{Cell: c, Target: b.target[c], Depth: b.depth[c]})
		}
		return junctions[c]
	}
	endsCorridor := func(c mazes.Cell) bool {
		_, known := junctions[c]
		return known || b.exits[c].Len() != 1 || b.depth[c] > 0 || b.Any && b.target[c]
	}
	for from := junctionAt(b.Start); from < len(b.Junctions); from++ {
		origin := b.Junctions[from].Cell
		for b.exits[origin] != 0 && (!b.Any || !b.target[origin]) {
			corridor := Corridor{From: from}
			for c := origin; ; {
				move := b.exits[c].First()
				corridor.Moves = append(corridor.Moves, move)
				if c = b.close(c, move); endsCorridor(c) {
					corridor.To = junctionAt(c)
					break
				}
				if b.target[c] {
					corridor.Targets = append(corridor.Targets, len(corridor.Moves))
				}
			}
			b.Corridors = append(b.Corridors, corridor)
		}
	}
}
