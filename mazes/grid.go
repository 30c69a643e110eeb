package mazes

import (
	"slices"
	"strings"
)

// tile is what stands at one position, written as its .lay symbol.
type tile byte

const (
	wall        tile = '%'
	floor       tile = '_'
	blank       tile = ' ' // floor or the outside of the maze, until resolveBlanks decides
	pellet      tile = '.'
	powerPellet tile = 'o'
	door        tile = '-'
	pacman      tile = 'P'
	ghost       tile = 'G' // or a digit from 1 to 4
)

func (t tile) isGhost() bool { return t == ghost || '1' <= t && t <= '4' }

// grid is a rectangle of tiles in reading order.
type grid struct {
	width, height int
	tiles         []tile
	// literal means that only [ReadOptions.Literal] reads the grid from its text.
	literal bool
}

func newGrid(width, height int, fill tile) grid {
	return grid{width: width, height: height, tiles: slices.Repeat([]tile{fill}, width*height)}
}

func (g *grid) contains(p Point) bool {
	return uint(p.X) < uint(g.width) && uint(p.Y) < uint(g.height)
}

func (g *grid) index(p Point) int   { return p.Y*g.width + p.X }
func (g *grid) point(i int) Point   { return Point{i % g.width, i / g.width} }
func (g *grid) row(y int) []tile    { return g.tiles[y*g.width : (y+1)*g.width] }
func (g *grid) at(p Point) tile     { return g.tiles[g.index(p)] }
func (g *grid) set(p Point, t tile) { g.tiles[g.index(p)] = t }

func (g *grid) onBorder(p Point) bool {
	return p.X == 0 || p.Y == 0 || p.X == g.width-1 || p.Y == g.height-1
}

func (p Point) step(move Move) Point {
	offset := move.Offset()
	return Point{p.X + offset.X, p.Y + offset.Y}
}

// beside returns the open position that a move leads to, wrapping at the
// border. A side shorter than three does not wrap, or a cell would be its own
// neighbour, or another's twice.
func (g *grid) beside(p Point, move Move) (Point, bool) {
	q := p.step(move)
	if !g.contains(q) {
		if q.X != p.X && g.width < 3 || q.Y != p.Y && g.height < 3 {
			return p, false
		}
		q = Point{(q.X + g.width) % g.width, (q.Y + g.height) % g.height}
	}
	return q, g.at(q) != wall
}

// resolveBlanks turns each blank into wall if it lies outside the maze, and into
// floor otherwise. How many blanks ended a line makes no difference.
func (g *grid) resolveBlanks() {
	g.fillShortRows()
	seen := make([]bool, len(g.tiles))
	for i, t := range g.tiles {
		if t == blank && !seen[i] && g.onBorder(g.point(i)) {
			g.fillIfOutside(i, seen)
		}
	}
	for i, t := range g.tiles {
		if t == blank {
			g.tiles[i] = floor
		}
	}
}

// fillShortRows extends each row that has a wall at both ends to the full
// width. Any other row may be a tunnel.
func (g *grid) fillShortRows() {
	for y := range g.height {
		row := g.row(y)
		end := len(row)
		for end > 0 && row[end-1] == blank {
			end--
		}
		if row[0] == wall && row[end-1] == wall {
			for x := end; x < len(row); x++ {
				row[x] = wall
			}
		}
	}
}

// fillIfOutside walls up the area around start if it holds nothing but blanks.
func (g *grid) fillIfOutside(start int, seen []bool) {
	area, outside := []int32{int32(start)}, true
	seen[start] = true
	for head := 0; head < len(area); head++ {
		p := g.point(int(area[head]))
		for move := range Stop {
			q, open := g.beside(p, move)
			switch i := g.index(q); {
			case !open || seen[i]:
			case g.tiles[i] != blank:
				outside = false
			default:
				seen[i] = true
				area = append(area, int32(i))
			}
		}
	}
	if outside {
		for _, i := range area {
			g.tiles[i] = wall
		}
	}
}

// text writes floor as blanks, unless those on the border would then read as
// the outside, as a margin or as the gaps between cells.
func (g *grid) text() string {
	plain, marked := g.write(blank), g.write(floor)
	if plain == marked {
		return plain
	}
	back, err := read(plain, ReadOptions{Literal: g.literal})
	if err == nil && back.width == g.width && slices.Equal(back.tiles, g.tiles) {
		return plain
	}
	return marked
}

func (g *grid) write(borderFloor tile) string {
	var text strings.Builder
	text.Grow(len(g.tiles) + g.height)
	for y := range g.height {
		for x, t := range g.row(y) {
			switch {
			case t == floor && g.onBorder(Point{x, y}):
				t = borderFloor
			case t == floor:
				t = blank
			}
			text.WriteByte(byte(t))
		}
		text.WriteByte('\n')
	}
	return text.String()
}
