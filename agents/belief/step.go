package belief

import (
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
)

// step moves the belief on by one of Pac-Man's moves:
//
//	P(x' | evidence so far) ∝ P(evidence now | x') Σx P(x' | x) P(x | evidence before)
func (f *Filter) step(before *pacman.World) {
	move := f.obs.Heading()
	if f.obs.Pacman() == before.Pacman() {
		move = mazes.Stop
	}
	removeGhosts(before) // each cloud brings its own
	f.ghostsEaten = f.obs.Events().GhostsEaten
	for i := range f.clouds {
		c := &f.clouds[i]
		if f.options.Method == Particles {
			f.thin(c, f.options.Particles)
			f.predict.one(&f.predicted, c, before, move)
		} else {
			if c.len() > f.options.MaxStates {
				f.thin(c, f.options.MaxStates)
			}
			f.predict.all(&f.predicted, c, before, move)
		}
		if f.weigh(c); c.len() == 0 {
			f.recover(c)
		}
	}
}

// thin replaces a cloud with a sample of n hypotheses.
func (f *Filter) thin(c *cloud, n int) {
	f.predicted.resample(c, n, f.random)
	*c, f.predicted = f.predicted, *c
}

// weigh fills the cloud with the predictions that fit the observation, by Bayes' rule.
func (f *Filter) weigh(c *cloud) {
	p := &f.predicted
	c.reset(p.group, p.exact)
	for k, weight := range p.weights {
		row := p.row(k)
		for column := 0; column < len(row) && weight > 0; column++ {
			weight *= f.likelihood(p.group[column], row[column])
		}
		if weight > 0 {
			c.add(row, weight)
		}
	}
	c.normalise()
}

// likelihood returns the probability of what Pac-Man observes of a ghost, if it is in this state.
func (f *Filter) likelihood(ghost int, state pacman.GhostState) float64 {
	obs := &f.obs
	if seen := obs.Ghost(ghost); seen.Status != pacman.Absent {
		if seen.Memory = state.Memory; seen != state { // its mind cannot be seen
			return 0
		}
		return 1
	}
	if state.Status == pacman.Absent || obs.Sees(state.Cell) {
		return 0
	}
	if reading, ok := obs.Reading(ghost); ok {
		return pacman.ReadingOdds(reading, obs.Maze().Manhattan(obs.Pacman(), state.Cell))
	}
	return 1
}
