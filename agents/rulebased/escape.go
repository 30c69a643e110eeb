package rulebased

import (
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
)

// horizon is how many of Pac-Man's moves the race with the ghosts looks ahead.
const horizon = 30

// escape is how a race with the ghosts in sight goes after a move.
type escape struct {
	// safeSteps is how many moves he survives, this one included, if he runs
	// to the cell that the ghosts reach last and waits there.
	safeSteps int
	// refuge is the distance to the nearest power pellet that he reaches first.
	refuge int
}

func (s *senses) escape(move mazes.Move) escape {
	return s.turn.escapes.get(move, func() escape {
		s.mapThreats()
		e, period := escape{refuge: far}, s.obs.PacmanPeriod()
		for s.flood.start(s.maze, s.maze.Neighbour(s.obs.Cell(), move)); s.flood.next() && s.flood.steps < horizon; {
			// He enters the cell at steps*period, and is in it until his next move.
			threat, enters := s.threats.at(s.flood.cell), s.flood.steps*period
			if threat >= enters && s.item(s.flood.cell) == mazes.PowerPellet {
				e.refuge = min(e.refuge, s.flood.steps)
			}
			if threat >= enters+period {
				e.safeSteps = max(e.safeSteps, min(threat/period, horizon))
				s.flood.spread(mazes.Directions)
			}
		}
		return e
	})
}

// mapThreats works out when a ghost could first kill in each cell, in ticks from now.
func (s *senses) mapThreats() {
	if s.turn.threatsKnown {
		return
	}
	s.turn.threatsKnown = true
	s.threats.reset(s.maze)
	limit := horizon * s.obs.PacmanPeriod()
	for i := range s.obs.Ghosts() {
		g, period := s.obs.Ghost(i), s.obs.GhostPeriod(i)
		if g.Status == pacman.Waiting && g.Dangerous() {
			s.threats.lower(g.Cell, -1)
		}
		if g.Status != pacman.Roaming {
			continue
		}
		exits := s.firstExits(i)
		for s.flood.start(s.maze, g.Cell); s.flood.next(); exits = mazes.Directions {
			arrives := -1 // it is in its own cell already
			if s.flood.steps > 0 {
				arrives = int(g.Wait) + (s.flood.steps-1)*period
			}
			if g.Scared > 0 {
				arrives = max(arrives, (s.obs.ScaredMoves(i)-1)*period)
			}
			if arrives >= limit {
				break
			}
			s.threats.lower(s.flood.cell, arrives)
			s.flood.spread(exits)
		}
	}
}

// firstExits returns the ways by which ghost i can leave its cell.
func (s *senses) firstExits(i int) mazes.Moves {
	g := s.obs.Ghost(i)
	ahead := s.maze.Exits(g.Cell).Without(g.Heading.Reverse())
	if ahead == 0 || s.team[i%len(s.team)].Reverses || g.Reversing > 0 || g.Scared > 0 {
		return mazes.Directions
	}
	return ahead
}
