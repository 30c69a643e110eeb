package mazes

import (
	"math/rand/v2"
	"slices"
)

// maxBlock is the most faces that one block of wall may cover. Up to five, a
// block cannot enclose a corridor, so the maze stays connected without a check.
const maxBlock = 4

// lattice is a grid graph whose edges are corridors and whose faces are walls.
// It starts with every edge open. Closing an edge merges the faces on its two
// sides into a block, which grows the arcade's I, L and T shapes.
//
// Vertex (i, j) lies at (xs[i], ys[j]), and face (i, j) to its south-east.
type lattice struct {
	xs, ys []int
	exits  []Moves // the open edges at each vertex
	house  box
}

// edge leads east or south from a vertex to the next.
type edge struct {
	from Point
	move Move
}

func (e edge) to() Point { return e.from.step(e.move) }

// faces returns the faces on the two sides of the edge.
func (e edge) faces() [2]Point {
	if e.move == East {
		return [2]Point{e.from, e.from.step(North)}
	}
	return [2]Point{e.from, e.from.step(West)}
}

func newLattice(width, height int, house box, random *rand.Rand) *lattice {
	l := &lattice{xs: []int{1}, ys: []int{1}, house: house}
	if house.exists() {
		l.xs = extend(l.xs, house.left, random)
		l.ys = extend(extend(l.ys, house.top, random), house.bottom, random)
	}
	l.ys = extend(l.ys, height-2, random)

	// An odd width has a middle corridor, and an even one a middle wall two thick.
	middle := width / 2
	if width%2 == 0 {
		middle -= 2
	}
	l.xs = extend(l.xs, middle, random)
	for _, x := range slices.Backward(l.xs) {
		if mirrored := width - 1 - x; mirrored != x {
			l.xs = append(l.xs, mirrored)
		}
	}

	l.exits = make([]Moves, len(l.xs)*len(l.ys))
	for _, e := range l.edges() {
		l.setOpen(e, true)
	}
	return l
}

// extend adds the coordinates of corridors, two or three apart, up to end, if that leaves room for a wall.
func extend(lines []int, end int, random *rand.Rand) []int {
	for at := lines[len(lines)-1]; end-at >= 2; {
		gap := 2 + random.IntN(2)
		if left := end - at - gap; left < 0 || left == 1 {
			gap = 5 - gap
		}
		at += gap
		lines = append(lines, at)
	}
	return lines
}

func (l *lattice) edges() []edge {
	var edges []edge
	for j := range l.ys {
		for i := range l.xs {
			if i+1 < len(l.xs) {
				edges = append(edges, edge{Point{i, j}, East})
			}
			if j+1 < len(l.ys) {
				edges = append(edges, edge{Point{i, j}, South})
			}
		}
	}
	return edges
}

func (l *lattice) position(vertex Point) Point { return Point{l.xs[vertex.X], l.ys[vertex.Y]} }
func (l *lattice) exitsAt(vertex Point) *Moves { return &l.exits[vertex.Y*len(l.xs)+vertex.X] }
func (l *lattice) isOpen(e edge) bool          { return l.exitsAt(e.from).Has(e.move) }

func (l *lattice) setOpen(e edge, open bool) {
	if l.isOpen(e) != open {
		*l.exitsAt(e.from) ^= Only(e.move)
		*l.exitsAt(e.to()) ^= Only(e.move.Reverse())
	}
}

func (l *lattice) mirror(e edge) edge {
	e.from.X = len(l.xs) - 1 - e.to().X
	return e
}

// mergeBlocks closes edges in mirrored pairs, in random order, wherever the
// maze stays valid. It leaves alone those that the house will be drawn over.
func (l *lattice) mergeBlocks(random *rand.Rand) {
	edges := slices.DeleteFunc(l.edges(), func(e edge) bool {
		return l.mirror(e).from.X < e.from.X ||
			l.house.covers(l.position(e.from)) && l.house.covers(l.position(e.to()))
	})
	random.Shuffle(len(edges), func(i, j int) { edges[i], edges[j] = edges[j], edges[i] })
	for _, e := range edges {
		l.setOpen(e, false)
		l.setOpen(l.mirror(e), false)
		if !l.canStayClosed(e) {
			l.setOpen(e, true)
			l.setOpen(l.mirror(e), true)
		}
	}
}

// canStayClosed reports whether closing the edge has made neither a dead end
// nor too large a block.
func (l *lattice) canStayClosed(e edge) bool {
	if l.exitsAt(e.from).Len() < 2 || l.exitsAt(e.to()).Len() < 2 {
		return false
	}
	block, inside := l.block(e)
	if inside == len(block) {
		return inside <= maxBlock
	}
	// One face may join the border, where that cannot pinch the maze in two.
	across := len(l.xs)
	if e.move == East {
		across = len(l.ys)
	}
	return inside == 1 && across > 3
}

// block returns the faces joined to those beside a closed edge, and how many
// of them lie inside the border.
func (l *lattice) block(closed edge) (faces []Point, inside int) {
	first := closed.faces()
	faces = first[:]
	for n := 0; n < len(faces); n++ {
		p := faces[n]
		if p.X < 0 || p.Y < 0 || p.X == len(l.xs)-1 || p.Y == len(l.ys)-1 {
			continue
		}
		inside++
		for _, side := range [...]edge{{p, East}, {p, South}, {p.step(South), East}, {p.step(East), South}} {
			for _, q := range side.faces() {
				if !l.isOpen(side) && !slices.Contains(faces, q) {
					faces = append(faces, q)
				}
			}
		}
	}
	return faces, inside
}

// carve draws the open edges as corridors of pellets.
func (l *lattice) carve(g *grid) {
	for _, e := range l.edges() {
		if !l.isOpen(e) {
			continue
		}
		end := l.position(e.to())
		for p := l.position(e.from); p != end; p = p.step(e.move) {
			g.set(p, pellet)
		}
		g.set(end, pellet)
	}
}
