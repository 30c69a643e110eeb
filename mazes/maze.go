package mazes

import "slices"

// Cell numbers the cells that are not walls, from 0 in reading order. Methods
// that take a Cell need one of their own maze: like an index out of range,
// [NoCell] makes them panic.
type Cell int32

// NoCell stands for a wall or a place off the grid.
const NoCell Cell = -1

// The largest maze that can be read or generated.
const (
	MaxSide   = 1024 // columns, and also rows
	MaxGhosts = 16
)

// Item is what lies on a cell when a game starts.
type Item uint8

// The items.
const (
	Empty Item = iota
	Pellet
	PowerPellet
)

// Maze is a checked maze: it has one Pac-Man and at least one pellet, and
// every pellet is in reach. It never changes and is safe to share between
// goroutines. The slices that it returns are copies. The zero Maze has no cells.
type Maze struct {
	name string
	grid grid

	cellAt     []Cell // by position in the grid
	cells      []cellInfo
	neighbours links
	next       links

	pellets, powerPellets []Cell
	ghosts                []Cell
	pacman, home, fruit   Cell

	distances *distances
}

// links holds, for each cell, where each move leads.
type links [][Stop + 1]Cell

type cellInfo struct {
	x, y         int16
	across, down Cell // label the straight corridors through the cell
	item         Item
	exits        Moves
	zones        zone
}

// zone is a set of the special areas that a cell lies in.
type zone uint8

const (
	doorZone zone = 1 << iota
	houseZone
	tunnelZone
	noUpZone
	pacmanZone // Pac-Man can walk here
)

func (m *Maze) in(z zone, c Cell) bool { return m.cells[c].zones&z != 0 }

// Name returns the name of a built-in or generated maze, the file name without
// its extension for a loaded one, and "custom" for a parsed one.
func (m *Maze) Name() string { return m.name }

// String returns the maze as .lay text, from which [Parse] gives the same maze
// in every respect but the name.
func (m *Maze) String() string { return m.grid.text() }

// Width returns the number of columns, walls included.
func (m *Maze) Width() int { return m.grid.width }

// Height returns the number of rows, walls included.
func (m *Maze) Height() int { return m.grid.height }

// Cells returns the number of cells that are not walls.
func (m *Maze) Cells() int { return len(m.cells) }

// Point returns the position of a cell.
func (m *Maze) Point(c Cell) Point {
	info := &m.cells[c]
	return Point{int(info.x), int(info.y)}
}

// At returns the cell at a position, or [NoCell] for a wall or off the grid.
func (m *Maze) At(p Point) Cell {
	if !m.grid.contains(p) {
		return NoCell
	}
	return m.cellAt[m.grid.index(p)]
}

// Neighbour returns the cell beside c, or [NoCell] for a wall. It wraps through
// tunnels and passes doors both ways. Stop gives c.
func (m *Maze) Neighbour(c Cell, move Move) Cell { return m.neighbours[c][min(move, Stop)] }

// Next returns where a move leads on foot, or [NoCell] if it is blocked. It is
// [Maze.Neighbour] except that doors only let out: nobody walks into the house.
func (m *Maze) Next(c Cell, move Move) Cell { return m.next[c][min(move, Stop)] }

// Exits returns the directions in which [Maze.Next] is not blocked. Stop is
// never among them.
func (m *Maze) Exits(c Cell) Moves { return m.cells[c].exits }

// Manhattan returns |dx| + |dy|. It knows nothing of walls or tunnels, so it
// can exceed [Maze.Distance] in a maze with a tunnel.
func (m *Maze) Manhattan(a, b Cell) int {
	p, q := &m.cells[a], &m.cells[b]
	dx, dy := int(p.x-q.x), int(p.y-q.y)
	return max(dx, -dx) + max(dy, -dy)
}

// InLine reports whether a and b see each other along a row or column with no
// wall between them. Sight passes doors and wraps through tunnels, and a cell
// sees itself. It takes constant time.
func (m *Maze) InLine(a, b Cell) bool {
	p, q := &m.cells[a], &m.cells[b]
	return p.across == q.across || p.down == q.down
}

// Item returns what lies on the cell when a game starts. A start holds nothing.
func (m *Maze) Item(c Cell) Item { return m.cells[c].item }

// Pellets returns the cells of the ordinary pellets in reading order.
func (m *Maze) Pellets() []Cell { return slices.Clone(m.pellets) }

// PowerPellets returns the cells of the power pellets in reading order.
func (m *Maze) PowerPellets() []Cell { return slices.Clone(m.powerPellets) }

// PacmanStart returns the cell where Pac-Man starts.
func (m *Maze) PacmanStart() Cell { return m.pacman }

// GhostStarts returns the cells where the ghosts start, in the order of UC
// Berkeley's Pac-Man: by digit (G counts as 1), then left to right, then bottom
// to top.
func (m *Maze) GhostStarts() []Cell { return slices.Clone(m.ghosts) }

// WithName returns the same maze under another name.
func (m *Maze) WithName(name string) *Maze {
	renamed := *m
	renamed.name = name
	return &renamed
}

// WithoutDoors returns the maze with floor for doors, and so with no house.
// Cells keep their numbers.
func (m *Maze) WithoutDoors() *Maze { return m.replaceTiles(doorZone, door, floor) }

// WithPelletsEverywhere returns the maze with a pellet on every empty cell that
// Pac-Man can reach, other than the starts. Cells keep their numbers.
func (m *Maze) WithPelletsEverywhere() *Maze { return m.replaceTiles(pacmanZone, floor, pellet) }

// replaceTiles returns the maze with one tile in place of another within a zone.
func (m *Maze) replaceTiles(within zone, from, to tile) *Maze {
	if !slices.Contains(m.grid.tiles, from) {
		return m
	}
	g := m.grid
	g.tiles = slices.Clone(g.tiles)
	for i, t := range g.tiles {
		if t == from && m.in(within, m.cellAt[i]) {
			g.tiles[i] = to
		}
	}
	return build(m.name, g)
}
