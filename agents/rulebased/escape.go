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
		s.search.Start(s.maze, s.maze.Neighbour(s.obs.Cell(), move))
		for at, ok := s.search.Next(); ok && at.Steps < horizon; at, ok = s.search.Next() {
			// He enters the cell at steps*period, and is in it until his next move.
			threat, enters := s.threats.at(at.Cell), at.Steps*period
			if threat >= enters && s.item(at.Cell) == mazes.PowerPellet {
				e.refuge = min(e.refuge, at.Steps)
			}
			if threat >= enters+period {
				e.safeSteps = max(e.safeSteps, min(threat/period, horizon))
				s.search.Spread(at, mazes.Directions)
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
		s.search.Start(s.maze, g.Cell)
		for at, ok := s.search.Next(); ok; at, ok = s.search.Next() {
			arrives := -1 // it is in its own cell already
			if at.Steps > 0 {
				arrives = int(g.Wait) + (at.Steps-1)*period
			}
			if g.Scared > 0 {
				arrives = max(arrives, (s.obs.ScaredMoves(i)-1)*period)
			}
			if arrives >= limit {
				break
			}
			s.threats.lower(at.Cell, arrives)
			s.search.Spread(at, exits)
			exits = mazes.Directions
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
