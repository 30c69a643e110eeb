package mcts

// speed compares a ghost with Pac-Man, by the ticks that a move of each takes.
type speed struct{ pacman, ghost int }

// speedOf returns the speed that rollouts assume. A slower ghost counts as being as fast as Pac-Man.
func (s *simulation) speedOf(ghost int) speed {
	if !s.knowsSpeeds {
		return speed{1, 1}
	}
	pacman := s.world.PacmanPeriod()
	return speed{pacman, min(pacman, s.world.GhostPeriod(ghost))}
}

func (v speed) faster() bool { return v.ghost < v.pacman }

// covers reports whether the ghost may go a distance while Pac-Man makes so many steps.
func (v speed) covers(distance, steps uint16) bool {
	return (int(distance)-1)*v.ghost < int(steps)*v.pacman
}
