package mazes

import (
	"cmp"
	"slices"
)

// build works out every table of a maze from a grid that has one Pac-Man.
func build(name string, g grid) *Maze {
	m := &Maze{name: name, grid: g}
	m.numberCells()
	m.orderGhosts()
	m.linkNeighbours()
	m.findHouse()
	m.linkWalks()
	m.labelCorridors()
	m.findTunnels()
	m.findSpecialCells()
	m.distances = &distances{}
	return m
}

func (m *Maze) numberCells() {
	open := 0
	for _, t := range m.grid.tiles {
		if t != wall {
			open++
		}
	}
	m.cells = make([]cellInfo, 0, open)
	m.cellAt = slices.Repeat([]Cell{NoCell}, len(m.grid.tiles))
	for i, t := range m.grid.tiles {
		if t == wall {
			continue
		}
		c, p := Cell(len(m.cells)), m.grid.point(i)
		info := cellInfo{x: int16(p.X), y: int16(p.Y), across: NoCell, down: NoCell}
		switch {
		case t == pellet:
			info.item, m.pellets = Pellet, append(m.pellets, c)
		case t == powerPellet:
			info.item, m.powerPellets = PowerPellet, append(m.powerPellets, c)
		case t == door:
			info.zones = doorZone
		case t == pacman:
			m.pacman = c
		case t.isGhost():
			m.ghosts = append(m.ghosts, c)
		}
		m.cellAt[i], m.cells = c, append(m.cells, info)
	}
}

func (m *Maze) orderGhosts() {
	digit := func(p Point) tile {
		if t := m.grid.at(p); t != ghost {
			return t
		}
		return '1'
	}
	slices.SortFunc(m.ghosts, func(a, b Cell) int {
		p, q := m.Point(a), m.Point(b)
		return cmp.Or(cmp.Compare(digit(p), digit(q)), p.X-q.X, q.Y-p.Y)
	})
}

func (m *Maze) linkNeighbours() {
	m.neighbours = make(links, len(m.cells))
	for c := range Cell(len(m.cells)) {
		m.neighbours[c] = [...]Cell{NoCell, NoCell, NoCell, NoCell, Stop: c}
		for move := range Stop {
			if q, open := m.grid.beside(m.Point(c), move); open {
				m.neighbours[c][move] = m.At(q)
			}
		}
	}
}

// floodFill returns the starts and then, in breadth-first order, every cell
// reached from them by steps that are allowed.
func (m *Maze) floodFill(starts []Cell, allowed func(from Cell, move Move, to Cell) bool) []Cell {
	seen := make([]bool, len(m.cells))
	reached := slices.Clone(starts)
	for _, c := range starts {
		seen[c] = true
	}
	for head := 0; head < len(reached); head++ {
		from := reached[head]
		for move := range Stop {
			if to := m.Neighbour(from, move); to != NoCell && !seen[to] && allowed(from, move, to) {
				seen[to] = true
				reached = append(reached, to)
			}
		}
	}
	return reached
}

func (m *Maze) mark(z zone, cells ...Cell) {
	for _, c := range cells {
		m.cells[c].zones |= z
	}
}

// linkWalks sets next and the exits: the neighbours, but for moves into the house.
func (m *Maze) linkWalks() {
	m.next = m.neighbours
	if m.home != NoCell {
		m.next = slices.Clone(m.neighbours)
	}
	for from := range Cell(len(m.cells)) {
		for move := range Stop {
			switch to := m.Neighbour(from, move); {
			case to == NoCell:
			case m.InHouse(to) && !m.InHouse(from):
				m.next[from][move] = NoCell
			default:
				m.cells[from].exits |= Only(move)
			}
		}
	}
}

// labelCorridors labels each straight run of cells with its first cell, so that
// a line of sight is one comparison.
func (m *Maze) labelCorridors() {
	for first := range Cell(len(m.cells)) {
		m.labelCorridor(first, East, func(c Cell) *Cell { return &m.cells[c].across })
		m.labelCorridor(first, South, func(c Cell) *Cell { return &m.cells[c].down })
	}
}

func (m *Maze) labelCorridor(first Cell, along Move, label func(Cell) *Cell) {
	if *label(first) != NoCell {
		return
	}
	*label(first) = first
	for _, move := range [...]Move{along, along.Reverse()} {
		for c := m.Neighbour(first, move); c != NoCell && *label(c) == NoCell; c = m.Neighbour(c, move) {
			*label(c) = first
		}
	}
}
