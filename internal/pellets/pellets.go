// Package pellets remembers which pellets are left. The maze is common knowledge
// and only Pac-Man eats, so he knows even the cells that he cannot see.
package pellets

import (
	"slices"

	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
)

// Memory follows Pac-Man's observations through an episode. The zero value is
// ready for the first.
type Memory struct {
	maze        *mazes.Maze
	level, step int
	items       []mazes.Item // by cell
	left        int          // how many of them are not Empty
}

// Reset readies the memory for another episode.
func (m *Memory) Reset() { m.maze = nil }

// Set makes the memory a copy of another.
func (m *Memory) Set(from *Memory) {
	items := m.items[:0]
	items = append(items, from.items...)
	*m = *from
	m.items = items
}

// Item returns what lies in a cell.
func (m *Memory) Item(cell mazes.Cell) mazes.Item { return m.items[cell] }

// Observe takes in the next observation. It reports whether more may have
// changed than what Pac-Man has just eaten, as on a new level.
//
// Observations may be skipped or repeated. Then the memory is exact for the cells
// in sight, and elsewhere may keep pellets that are gone.
func (m *Memory) Observe(obs *pacman.Observation) (rebuilt bool) {
	if rebuilt = m.maze != obs.Maze() || m.level != obs.Level(); rebuilt {
		m.refill(obs)
	} else if events := obs.Events(); events.Died {
		m.set(events.DeathCell, mazes.Empty) // he is already back at the start
	}
	m.set(obs.Pacman(), mazes.Empty)

	// The counts are public, so a missed step shows. An unrelated board may have the same count.
	unrelated := !rebuilt && obs.Steps() != m.step+1 && obs.Sight() == pacman.FullSight
	if m.step = obs.Steps(); unrelated || m.left != obs.PelletsLeft()+obs.PowerPelletsLeft() {
		m.readSight(obs)
		return true
	}
	return rebuilt
}

func (m *Memory) refill(obs *pacman.Observation) {
	maze := obs.Maze()
	items, left := slices.Grow(m.items[:0], maze.Cells())[:maze.Cells()], 0
	for cell := range items {
		if items[cell] = maze.Item(mazes.Cell(cell)); items[cell] != mazes.Empty {
			left++
		}
	}
	m.maze, m.level, m.items, m.left = maze, obs.Level(), items, left
}

func (m *Memory) readSight(obs *pacman.Observation) {
	for cell := range obs.Sight().Cells(m.maze, obs.Pacman()) {
		m.set(cell, obs.Item(cell))
	}
}

func (m *Memory) set(cell mazes.Cell, item mazes.Item) {
	if m.items[cell] != mazes.Empty {
		m.left--
	}
	if m.items[cell] = item; item != mazes.Empty {
		m.left++
	}
}
