package greedy

import "github.com/pacrl/pacrl/mazes"

// addPrey adds the worth of each scared ghost that Pac-Man can catch in time to the
// moves that bring him closer, and reports whether there is one.
func (a *Agent) addPrey(gains *byMove, moves mazes.Moves) (found bool) {
	for i := range a.ghosts {
		g := &a.ghosts[i]
		if g.frightEnds <= a.obs.Tick() {
			continue
		}
		for _, h := range g.hypotheses {
			distance := a.maze.Distance(a.here, h.cell)
			if !a.canCatch(g, distance) {
				continue
			}
			found = true
			for move := range moves.All() {
				if a.maze.Distance(a.maze.Next(a.here, move), h.cell) < distance {
					gains[move] += a.options.discounted(h.probability*a.options.PreyValue, distance)
				}
			}
		}
	}
	return found
}

// canCatch reports whether Pac-Man would reach a ghost before its fright ends.
func (a *Agent) canCatch(g *ghost, distance int) bool {
	steps := (g.frightEnds - a.obs.Tick()) / a.obs.PacmanPeriod()
	return float64(distance) <= float64(steps)*(1-a.fleeingSpeed(g))
}

// fleeingSpeed returns the cells that a ghost gains for each of Pac-Man's steps: as
// its track shows, or without one, as fast as it can go.
func (a *Agent) fleeingSpeed(g *ghost) float64 {
	if !g.track.HasData() {
		speed := float64(a.obs.PacmanPeriod()) / float64(g.period)
		if a.halfSteps {
			return speed / 2
		}
		return speed
	}
	age := g.track.Len() - 1
	now, _ := g.track.At(0)
	then, _ := g.track.At(age)
	gained := a.maze.Distance(a.here, a.cell(now)) - a.maze.Distance(a.here, a.cell(then))
	return float64(max(0, gained)) / float64(age)
}
