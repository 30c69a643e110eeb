package rulebased

import (
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
)

// horizon is how many of Pac-Man's moves the race with the ghosts looks ahead.
const horizon = 30

// escape is how a race with the ghosts in sight goes after a move.
type escape struct {
	// safeSteps is how many moves Pac-Man survives, this one included, if he runs
	// to the cell that the ghosts reach last and waits there.
	safeSteps int
	// refuge is the distance to the nearest power pellet that Pac-Man reaches first.
	refuge int
}

// escape searches breadth first through the cells that Pac-Man reaches before any ghost.
func (m *memory) escape(move mazes.Move) escape {
	return m.turn.escapes.get(move, func() escape {
		m.mapThreats()
		e, period := escape{refuge: far}, m.obs.PacmanPeriod()
		m.search.Start(m.maze, m.maze.Neighbour(m.obs.Cell(), move))
		for at, ok := m.search.Next(); ok && at.Steps < horizon; at, ok = m.search.Next() {
			// Pac-Man enters the cell at steps*period, and is in it until his next move.
			threat, enters := m.threats.at(at.Cell), at.Steps*period
			if threat >= enters && m.pellets.Item(at.Cell) == mazes.PowerPellet {
				e.refuge = min(e.refuge, at.Steps)
			}
			if threat >= enters+period {
				e.safeSteps = max(e.safeSteps, min(threat/period, horizon))
				m.search.Spread(at, mazes.Directions)
			}
		}
		return e
	})
}

// mapThreats searches breadth first from each ghost, for the first tick from now at
// which one could kill in each cell.
func (m *memory) mapThreats() {
	if m.turn.threatsKnown {
		return
	}
	m.turn.threatsKnown = true
	m.threats.reset(m.maze)
	limit := horizon * m.obs.PacmanPeriod()
	for i := range m.obs.Ghosts() {
		g, period := m.obs.Ghost(i), m.obs.GhostPeriod(i)
		if g.Status == pacman.Waiting && g.Dangerous() {
			m.threats.lower(g.Cell, -1)
		}
		if g.Status != pacman.Roaming {
			continue
		}
		exits := m.firstExits(i)
		m.search.Start(m.maze, g.Cell)
		for at, ok := m.search.Next(); ok; at, ok = m.search.Next() {
			arrives := -1 // it is in its own cell already
			if at.Steps > 0 {
				arrives = int(g.Wait) + (at.Steps-1)*period
			}
			if g.Scared > 0 {
				arrives = max(arrives, (m.obs.ScaredMoves(i)-1)*period)
			}
			if arrives >= limit {
				break
			}
			m.threats.lower(at.Cell, arrives)
			m.search.Spread(at, exits)
			exits = mazes.Directions
		}
	}
}

// firstExits returns the ways by which ghost i can leave its cell.
func (m *memory) firstExits(i int) mazes.Moves {
	g := m.obs.Ghost(i)
	ahead := m.maze.Exits(g.Cell).Without(g.Heading.Reverse())
	if ahead == 0 || m.team[i%len(m.team)].Reverses || g.Reversing > 0 || g.Scared > 0 {
		return mazes.Directions
	}
	return ahead
}
