package greedy

import "github.com/pacrl/pacrl/mazes"

// addPrey adds the worth of each scared ghost that he can catch in time to the
// moves that bring him closer, and reports whether there is one.
func (a *Agent) addPrey(gains *byMove, moves mazes.Moves) (found bool) {
	for i := range a.ghosts {
		g := &a.ghosts[i]
		if g.calm <= a.obs.Tick() {
			continue
		}
		for _, maybe := range g.guesses {
			distance := a.maze.Distance(a.here, maybe.cell)
			if !a.catches(g, distance) {
				continue
			}
			found = true
			for move := range moves.All() {
				if a.maze.Distance(a.maze.Next(a.here, move), maybe.cell) < distance {
					gains[move] += a.options.discounted(maybe.chance*a.options.PreyValue, distance)
				}
			}
		}
	}
	return found
}

// catches reports whether he would reach a ghost before it calms down.
func (a *Agent) catches(g *ghost, distance int) bool {
	steps := (g.calm - a.obs.Tick()) / a.obs.PacmanPeriod()
	return float64(distance) <= float64(steps)*(1-a.retreat(g))
}

// retreat returns the cells that a ghost draws away for each of his steps: as
// its track shows, or without one, as fast as it can go.
func (a *Agent) retreat(g *ghost) float64 {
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
