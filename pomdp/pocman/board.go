package pocman

import "math/bits"

// cell numbers the open cells of a maze.
type cell uint8

const (
	maxCells      = 192
	noCell   cell = 255
)

// cellSet is a set of cells, a bit for each.
type cellSet [maxCells / 64]uint64

func only(c cell) (s cellSet) {
	s.add(c)
	return s
}

func (s *cellSet) has(c cell) bool { return s[c/64]>>(c%64)&1 != 0 }
func (s *cellSet) add(c cell)      { s[c/64] |= 1 << (c % 64) }
func (s *cellSet) remove(c cell)   { s[c/64] &^= 1 << (c % 64) }

func (s *cellSet) meets(t *cellSet) bool { return s[0]&t[0]|s[1]&t[1]|s[2]&t[2] != 0 }

func (s cellSet) and(t cellSet) cellSet { return cellSet{s[0] & t[0], s[1] & t[1], s[2] & t[2]} }
func (s cellSet) or(t cellSet) cellSet  { return cellSet{s[0] | t[0], s[1] | t[1], s[2] | t[2]} }
func (s cellSet) without(t cellSet) cellSet {
	return cellSet{s[0] &^ t[0], s[1] &^ t[1], s[2] &^ t[2]}
}

func (s cellSet) len() int {
	return bits.OnesCount64(s[0]) + bits.OnesCount64(s[1]) + bits.OnesCount64(s[2])
}

// board is a maze's geometry, in tables.
type board struct {
	layout
	cells   []cellInfo
	numbers map[point]cell
	// seeded are the cells that have food half of the time. The pills are not among them.
	seeded, pills cellSet
}

// onward returns the open directions from a cell that do not reverse a heading.
// No maze has a dead end, so there is always one.
func (b *board) onward(c cell, heading int) []int {
	return directionLists[b.cells[c].exits&^reverseBit(heading)]
}

type cellInfo struct {
	point
	next  [directions]cell // noCell at a wall
	exits uint8            // a bit for each open direction
	block cellSet          // the 3x3 cells in which PocMan smells food from here
}

func newBoard(l layout) board {
	b := board{layout: l, numbers: map[point]cell{}}
	for y := range l.height() {
		for x := range l.width() {
			p, c := point{x, y}, cell(len(b.cells))
			switch l.at(p) {
			case '%':
				continue
			case '.':
				b.seeded.add(c)
			case 'o':
				b.pills.add(c)
			}
			b.numbers[p], b.cells = c, append(b.cells, cellInfo{point: p})
		}
	}
	for i := range b.cells {
		b.connect(&b.cells[i])
	}
	return b
}

func (b *board) connect(c *cellInfo) {
	for direction := range directions {
		p := c.towards(direction)
		if c.y == b.wrapRow {
			p.x = (p.x + b.width()) % b.width()
		}
		if c.next[direction] = b.cellAt(p); c.next[direction] != noCell {
			c.exits |= 1 << direction
		}
	}
	for i, other := range b.cells {
		if abs(other.x-c.x) <= smellRange && abs(other.y-c.y) <= smellRange {
			c.block.add(cell(i))
		}
	}
}

// cellAt returns noCell for a wall.
func (b *board) cellAt(p point) cell {
	if b.at(p) == '%' {
		return noCell
	}
	return b.numbers[p]
}

func reverse(direction int) int { return (direction + 2) & 3 }

// reverseBit is the bit of the direction opposite to a heading. It is 0 for noHeading.
func reverseBit(heading int) uint8 {
	if heading == noHeading {
		return 0
	}
	return 1 << reverse(heading)
}

// directionLists has the members of each set of directions.
var directionLists = func() (lists [1 << directions][]int) {
	for set := range lists {
		for direction := range directions {
			if set>>direction&1 != 0 {
				lists[set] = append(lists[set], direction)
			}
		}
	}
	return lists
}()
