package mazes

// Maze files do not mark the arcade's special places, so this file derives them
// from the geometry, by rules that give the arcade's own on the arcade's grid.

// IsDoor reports whether the cell is a door of the ghost house.
func (m *Maze) IsDoor(c Cell) bool { return m.in(doorZone, c) }

// InHouse reports whether the cell is a door or lies behind one, where Pac-Man
// cannot go.
func (m *Maze) InHouse(c Cell) bool { return m.in(houseZone, c) }

// Home returns where eaten ghosts revive: the first ghost start inside the
// house in reading order, or else the house's cell farthest from a door. It is
// [NoCell] in a maze with no door.
func (m *Maze) Home() Cell { return m.home }

// InTunnel reports whether the cell lies on the straight stretch, with no side
// turning, that leads to a wrap-around.
func (m *Maze) InTunnel(c Cell) bool { return m.in(tunnelZone, c) }

// NoUp reports whether the arcade's ghosts may not turn north here: at a pair
// of T-junctions that flank, within two cells, the way out of the house or
// Pac-Man's start. A maze has none if it has no house, or if they would shut
// the ghosts out of any part of it.
func (m *Maze) NoUp(c Cell) bool { return m.in(noUpZone, c) }

// FruitCell returns where fruit appears: on the corridor behind the house, in
// line with its door, or else at Pac-Man's start.
func (m *Maze) FruitCell() Cell { return m.fruit }

// ScatterTarget returns the point, just off the grid, that a ghost heads for
// when it scatters. Ghosts 0 to 3 take the top right, top left, bottom right
// and bottom left, and further ghosts go round again.
func (m *Maze) ScatterTarget(ghost int) Point {
	switch ghost & 3 {
	case 0:
		return Point{m.grid.width - 3, -2}
	case 1:
		return Point{2, -2}
	case 2:
		return Point{m.grid.width - 1, m.grid.height}
	default:
		return Point{0, m.grid.height}
	}
}

// findHouse marks Pac-Man's side of the doors and the ghosts' side.
func (m *Maze) findHouse() {
	m.mark(pacmanZone, m.floodFill([]Cell{m.pacman}, func(_ Cell, _ Move, to Cell) bool { return !m.IsDoor(to) })...)
	house := m.floodFill(m.doors(), func(_ Cell, _ Move, to Cell) bool { return !m.in(pacmanZone, to) })
	m.mark(houseZone, house...)

	m.home = NoCell
	for _, start := range m.ghosts {
		if m.InHouse(start) && (m.home == NoCell || start < m.home) {
			m.home = start
		}
	}
	if m.home == NoCell && len(house) > 0 {
		m.home = house[len(house)-1]
	}
}

func (m *Maze) doors() []Cell {
	var doors []Cell
	for c := range Cell(len(m.cells)) {
		if m.IsDoor(c) {
			doors = append(doors, c)
		}
	}
	return doors
}

func (m *Maze) findTunnels() {
	for mouth := range Cell(len(m.cells)) {
		p := m.Point(mouth)
		if !m.grid.onBorder(p) {
			continue
		}
		for out := range m.Exits(mouth).All() {
			if m.grid.contains(p.step(out)) {
				continue
			}
			straight := Only(out).With(out.Reverse())
			for c := mouth; m.Exits(c) == straight && !m.InTunnel(c); c = m.Next(c, out.Reverse()) {
				m.mark(tunnelZone, c)
			}
		}
	}
}

// findSpecialCells sets the fruit cell and the no-up cells.
func (m *Maze) findSpecialCells() {
	m.fruit = m.pacman
	houseExit, inward := m.houseExit()
	if houseExit == NoCell {
		return
	}
	for p := m.Point(houseExit).step(inward); m.grid.contains(p); p = p.step(inward) {
		if c := m.At(p); c != NoCell && m.in(pacmanZone, c) {
			m.fruit = c
			break
		}
	}
	m.markNoUp(houseExit)
}

// houseExit returns the cell just outside the first door that opens on Pac-Man's
// side, and the direction from there to the door.
func (m *Maze) houseExit() (Cell, Move) {
	for _, c := range m.doors() {
		for out := range m.Exits(c).All() {
			if step := m.Next(c, out); m.in(pacmanZone, step) {
				return step, out.Reverse()
			}
		}
	}
	return NoCell, Stop
}

func (m *Maze) markNoUp(houseExit Cell) {
	var noUp []Cell
	for _, middle := range [...]Cell{houseExit, m.pacman} {
		left, right := m.northTurnNear(middle, West), m.northTurnNear(middle, East)
		if left != NoCell && right != NoCell {
			noUp = append(noUp, left, right)
		}
	}
	if len(noUp) == 0 {
		return
	}
	reach := func() int {
		return len(m.floodFill([]Cell{houseExit}, func(from Cell, move Move, to Cell) bool {
			return m.in(pacmanZone, to) && (move != North || !m.NoUp(from))
		}))
	}
	before := reach()
	m.mark(noUpZone, noUp...)
	if reach() < before {
		for _, c := range noUp {
			m.cells[c].zones &^= noUpZone
		}
	}
}

// northTurnNear returns the T-junction with its stem to the north that lies
// within two steps of c in the given direction, if there is one.
func (m *Maze) northTurnNear(c Cell, toward Move) Cell {
	for range 2 {
		if c = m.Next(c, toward); c == NoCell || m.Exits(c) == Directions.Without(South) {
			return c
		}
	}
	return NoCell
}
