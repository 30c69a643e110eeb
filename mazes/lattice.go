package mazes

import (
	"math/rand/v2"
	"slices"
)

// maxBlock is the most plots that one block of wall may cover. Up to five, a
// block cannot enclose a corridor, so the maze stays connected without a check.
const maxBlock = 4

// lattice is the street plan of a generated maze. It starts with every street
// open and a plot of wall between each four. Closing a street joins the plots on
// its two sides, which grows the arcade's I, L and T blocks.
//
// Crossing (i, j) lies at (xs[i], ys[j]), and plot (i, j) to its south-east.
type lattice struct {
	xs, ys []int
	exits  []Moves // the open streets at each crossing
	house  ring
}

// street leads east or south from a crossing to the next.
type street struct {
	from Point
	move Move
}

func (s street) to() Point { return s.from.step(s.move) }

// plots returns the plots on the two sides of the street.
func (s street) plots() [2]Point {
	if s.move == East {
		return [2]Point{s.from, s.from.step(North)}
	}
	return [2]Point{s.from, s.from.step(West)}
}

func newLattice(width, height int, house ring, random *rand.Rand) *lattice {
	l := &lattice{xs: []int{1}, ys: []int{1}, house: house}
	if house.exists() {
		l.xs = extend(l.xs, house.left, random)
		l.ys = extend(extend(l.ys, house.top, random), house.bottom, random)
	}
	l.ys = extend(l.ys, height-2, random)

	// An odd width has a middle street, and an even one a middle wall two thick.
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
	for _, s := range l.streets() {
		l.setOpen(s, true)
	}
	return l
}

// extend adds lines two or three apart up to end, if that leaves room for a wall.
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

func (l *lattice) streets() []street {
	var streets []street
	for j := range l.ys {
		for i := range l.xs {
			if i+1 < len(l.xs) {
				streets = append(streets, street{Point{i, j}, East})
			}
			if j+1 < len(l.ys) {
				streets = append(streets, street{Point{i, j}, South})
			}
		}
	}
	return streets
}

func (l *lattice) position(crossing Point) Point { return Point{l.xs[crossing.X], l.ys[crossing.Y]} }
func (l *lattice) exitsAt(crossing Point) *Moves { return &l.exits[crossing.Y*len(l.xs)+crossing.X] }
func (l *lattice) isOpen(s street) bool          { return l.exitsAt(s.from).Has(s.move) }

func (l *lattice) setOpen(s street, open bool) {
	if l.isOpen(s) != open {
		*l.exitsAt(s.from) ^= Only(s.move)
		*l.exitsAt(s.to()) ^= Only(s.move.Reverse())
	}
}

func (l *lattice) mirror(s street) street {
	s.from.X = len(l.xs) - 1 - s.to().X
	return s
}

// mergeBlocks closes streets in mirrored pairs, in random order, wherever the
// plan stays sound. It leaves alone those that the house will be drawn over.
func (l *lattice) mergeBlocks(random *rand.Rand) {
	streets := slices.DeleteFunc(l.streets(), func(s street) bool {
		return l.mirror(s).from.X < s.from.X ||
			l.house.covers(l.position(s.from)) && l.house.covers(l.position(s.to()))
	})
	random.Shuffle(len(streets), func(i, j int) { streets[i], streets[j] = streets[j], streets[i] })
	for _, s := range streets {
		l.setOpen(s, false)
		l.setOpen(l.mirror(s), false)
		if !l.canStayClosed(s) {
			l.setOpen(s, true)
			l.setOpen(l.mirror(s), true)
		}
	}
}

// canStayClosed reports whether closing the street has made neither a dead end
// nor too large a block.
func (l *lattice) canStayClosed(s street) bool {
	if l.exitsAt(s.from).Len() < 2 || l.exitsAt(s.to()).Len() < 2 {
		return false
	}
	block, inside := l.block(s)
	if inside == len(block) {
		return inside <= maxBlock
	}
	// One plot may join the border, where that cannot pinch the maze in two.
	across := len(l.xs)
	if s.move == East {
		across = len(l.ys)
	}
	return inside == 1 && across > 3
}

// block returns the plots joined to those beside a closed street, and how many
// of them lie inside the border.
func (l *lattice) block(closed street) (plots []Point, inside int) {
	first := closed.plots()
	plots = first[:]
	for n := 0; n < len(plots); n++ {
		p := plots[n]
		if p.X < 0 || p.Y < 0 || p.X == len(l.xs)-1 || p.Y == len(l.ys)-1 {
			continue
		}
		inside++
		for _, side := range [...]street{{p, East}, {p, South}, {p.step(South), East}, {p.step(East), South}} {
			for _, q := range side.plots() {
				if !l.isOpen(side) && !slices.Contains(plots, q) {
					plots = append(plots, q)
				}
			}
		}
	}
	return plots, inside
}

// carve draws the open streets as corridors of pellets.
func (l *lattice) carve(g *grid) {
	for _, s := range l.streets() {
		if !l.isOpen(s) {
			continue
		}
		end := l.position(s.to())
		for p := l.position(s.from); p != end; p = p.step(s.move) {
			g.set(p, pellet)
		}
		g.set(end, pellet)
	}
}
