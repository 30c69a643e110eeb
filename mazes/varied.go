package mazes

import "slices"

// The varied style is drawn in two passes, each mirrored left to right.
// Recursive division cuts the walls into small rectangles. Corridors are then
// closed in random order, which merges those into L, T and other shapes.

// maxMergedBlock is the most cells of a merged block of wall. That is too few
// to enclose a corridor, so the maze stays connected without a check.
const maxMergedBlock = 11

func (g *generator) drawVaried(tunnels int) {
	inside := box{2, g.width - 3, 2, g.height - 3}
	g.fill(box{1, g.width - 2, 1, g.height - 2}, pellet)
	g.fill(inside, wall)
	if g.house.exists() {
		g.divideAroundHouse(inside)
	} else {
		g.divide(inside)
	}
	var rows []int
	for y := 1 + g.random.IntN(g.height%3+1); y < g.height-1; y += 3 {
		rows = append(rows, y)
	}
	g.openTunnels(rows, tunnels)
	// Closing all that can be closed would leave fewer different mazes. So only a
	// third of the cells are tried, and then those beside a lone cell of wall.
	for n, i := range g.random.Perm(len(g.tiles)) {
		if p := g.point(i); p.X <= g.mirror(p).X && g.at(p) == pellet && (n < len(g.tiles)/3 || g.besidePillar(p)) {
			g.closeMirrored(p)
		}
	}
}

func (g *generator) besidePillar(p Point) bool {
	for move := range (Directions &^ g.exits(p)).All() {
		if q := p.step(move); !g.onBorder(q) && g.exits(q) == Directions {
			return true
		}
	}
	return false
}

// fill sets a box and its mirror image.
func (g *generator) fill(b box, t tile) {
	for y := b.top; y <= b.bottom; y++ {
		for x := b.left; x <= b.right; x++ {
			g.set(Point{x, y}, t)
			g.set(g.mirror(Point{x, y}), t)
		}
	}
}

// divide cuts a box of wall with corridors until its pieces are small. The box
// lies in the left half, or is its own mirror image.
func (g *generator) divide(b box) {
	lastColumn := min(b.right-1, (g.width-1)/2)
	if g.width%2 == 0 { // a corridor must not run beside its mirror image
		lastColumn = min(lastColumn, g.width/2-2)
	}
	columns, rows := max(lastColumn-b.left, 0), max(b.bottom-1-b.top, 0) // where a cut can go
	if columns+rows == 0 || columns+rows == 1 && g.random.IntN(2) == 0 {
		return
	}
	var first, second box
	if cut := g.random.IntN(columns + rows); cut < columns {
		first, second = g.cutColumn(b, b.left+1+cut)
	} else {
		first, second = g.cutRow(b, b.top+1+cut-columns)
	}
	g.divide(first)
	if second.left <= second.right { // a cut down the middle leaves nothing between
		g.divide(second)
	}
}

// cutColumn returns what lies left of the cut, and what lies right of it up to its mirror image.
func (g *generator) cutColumn(b box, x int) (left, right box) {
	g.fill(box{x, x, b.top, b.bottom}, pellet)
	return box{b.left, x - 1, b.top, b.bottom}, box{x + 1, min(b.right, g.width-2-x), b.top, b.bottom}
}

func (g *generator) cutRow(b box, y int) (above, below box) {
	g.fill(box{b.left, b.right, y, y}, pellet)
	return box{b.left, b.right, b.top, y - 1}, box{b.left, b.right, y + 1, b.bottom}
}

// divideAroundHouse makes the first cuts along the corridor round the house.
func (g *generator) divideAroundHouse(b box) {
	for _, side := range g.random.Perm(3) {
		var outside box
		switch side {
		case 0:
			outside, b = g.cutColumn(b, g.house.left)
		case 1:
			outside, b = g.cutRow(b, g.house.top)
		default:
			b, outside = g.cutRow(b, g.house.bottom)
		}
		g.divide(outside)
	}
}

// closeMirrored walls up the corridor through a cell and its mirror image, or neither.
func (g *generator) closeMirrored(p Point) {
	closed := g.closeCorridor(p)
	if closed == nil || g.at(g.mirror(p)) == wall {
		return
	}
	if g.closeCorridor(g.mirror(p)) == nil {
		g.setAll(closed, pellet)
	}
}

// closeCorridor walls up the corridor through a cell, from junction to
// junction, and returns its cells. It returns nil if the corridor must stay.
func (g *generator) closeCorridor(p Point) []Point {
	if g.exits(p).Len() != 2 {
		return nil
	}
	cells := append(make([]Point, 0, 2*maxMergedBlock), p)
	var ends []Point
	for move := range g.exits(p).All() {
		at := p.step(move)
		for ; g.at(at) == pellet && g.exits(at).Len() == 2; at = at.step(move) {
			if cells = append(cells, at); len(cells) >= maxMergedBlock {
				return nil
			}
			move = g.exits(at).Without(move.Reverse()).First()
		}
		ends = append(ends, at)
	}
	cutsCorner := len(cells) == 1 && ends[0].X != ends[1].X && ends[0].Y != ends[1].Y // walls would touch only diagonally
	if cutsCorner || ends[0] == ends[1] || slices.ContainsFunc(ends, g.onBorder) || slices.ContainsFunc(cells, g.house.covers) {
		return nil
	}
	g.setAll(cells, wall)
	if !g.makesSoundBlock(cells) {
		g.setAll(cells, pellet)
		return nil
	}
	return cells
}

// makesSoundBlock flood-fills the block of wall that a closed corridor is now
// part of. It must be small, and join the border by that corridor alone, since
// a block that joins it twice would cut the maze in two.
func (g *generator) makesSoundBlock(closed []Point) bool {
	const leastSideForNotches = 9 // in a narrower maze one block could reach across
	besideBorder := func(p Point) bool { return min(p.X, p.Y, g.width-1-p.X, g.height-1-p.Y) == 1 }
	limit := maxMergedBlock
	if slices.ContainsFunc(closed, besideBorder) {
		if min(g.width, g.height) < leastSideForNotches {
			return false
		}
		limit = maxMergedBlock / 2
	}
	block := closed
	for n := 0; n < len(block); n++ {
		for move := range Stop {
			if q := block[n].step(move); g.at(q) == wall && !g.onBorder(q) && !slices.Contains(block, q) {
				if block = append(block, q); besideBorder(q) || len(block) > limit {
					return false
				}
			}
		}
	}
	return true
}

// exits returns the directions that are open from a position inside the border.
func (g *generator) exits(p Point) (open Moves) {
	for move := range Stop {
		if g.at(p.step(move)) != wall {
			open = open.With(move)
		}
	}
	return open
}

func (g *generator) setAll(cells []Point, t tile) {
	for _, p := range cells {
		g.set(p, t)
	}
}
