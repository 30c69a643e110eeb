package belief

import (
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
)

// step is one step of the forward algorithm, a prediction and then an update:
//
//	P(x' | evidence so far) ∝ P(evidence now | x') Σx P(x' | x) P(x | evidence before)
func (f *Filter) step(before *pacman.World) {
	move := f.obs.Heading()
	if f.obs.Pacman() == before.Pacman() && move == before.Heading() { // in lockstep a blocked move turns him
		move = mazes.Stop
	}
	removeGhosts(before) // each group's hypotheses put its own ghosts back
	f.ghostsEaten = f.obs.Events().GhostsEaten
	for i := range f.groups {
		h := &f.groups[i]
		if f.options.Method == Particles {
			f.resample(h, f.options.Particles)
			f.predict.sample(&f.predicted, h, before, move)
		} else {
			if h.len() > f.options.MaxStates {
				f.resample(h, f.options.MaxStates)
			}
			f.predict.enumerate(&f.predicted, h, before, move)
		}
		if f.condition(h); h.len() == 0 {
			f.recover(h)
		}
	}
}

// resample replaces the hypotheses with a sample of n.
func (f *Filter) resample(h *hypotheses, n int) {
	f.predicted.resample(h, n, f.random)
	*h, f.predicted = f.predicted, *h
}

// condition is the update step: by Bayes' rule it weights each prediction by the
// likelihood of the observation, and normalises.
func (f *Filter) condition(h *hypotheses) {
	p := &f.predicted
	h.reset(p.ghosts, p.exact)
	for k, weight := range p.weights {
		row := p.row(k)
		for column := 0; column < len(row) && weight > 0; column++ {
			weight *= f.likelihood(p.ghosts[column], row[column])
		}
		if weight > 0 {
			h.add(row, weight)
		}
	}
	h.normalise()
}

// likelihood returns the probability of what Pac-Man observes of a ghost, if it is in this state.
func (f *Filter) likelihood(ghost int, state pacman.GhostState) float64 {
	obs := &f.obs
	if seen := obs.Ghost(ghost); seen.Status != pacman.Absent {
		if seen.Memory = state.Memory; seen != state { // a ghost's memory is never observed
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
