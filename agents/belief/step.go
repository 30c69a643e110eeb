package belief

import (
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
)

// Within one step the exact filter follows maxForks choices in a row, and
// makes maxGrowth predictions for each state that it may keep. Only very fast
// ghosts or large groups need more, and then it samples.
const (
	maxForks  = 6
	maxGrowth = 16
)

// step moves the belief on by one of Pac-Man's moves:
//
//	P(x' | evidence so far) ∝ P(evidence now | x') Σx P(x' | x) P(x | evidence before)
func (f *Filter) step(before *pacman.World) {
	move := f.obs.Heading()
	if f.obs.Pacman() == before.Pacman() {
		move = mazes.Stop
	}
	for ghost := range before.Ghosts() {
		_ = before.SetGhost(ghost, pacman.AbsentGhost()) // each cloud brings its own
	}
	for i := range f.clouds {
		c := &f.clouds[i]
		if f.options.Method == Exact {
			f.predictAll(c, before, move)
		} else {
			f.predictParticles(c, before, move)
		}
		if f.weigh(c); c.len() == 0 {
			f.recover(c)
		}
	}
}

// predictAll finds every state that can follow each hypothesis.
func (f *Filter) predictAll(c *cloud, before *pacman.World, move mazes.Move) {
	if c.len() > f.options.MaxStates {
		f.thin(c, f.options.MaxStates)
	}
	f.predicted.reset(c.group, c.exact)
	w, forks := &f.worlds[maxForks], maxForks
	for k, weight := range c.weights {
		if f.predicted.len() > maxGrowth*f.options.MaxStates {
			forks = 0
		}
		*w = *before
		c.place(w, k)
		f.model.Apply(w, move)
		f.playGhosts(w, weight, forks)
	}
	f.table = f.predicted.merge(f.table)
}

// predictParticles draws one state to follow each particle.
func (f *Filter) predictParticles(c *cloud, before *pacman.World, move mazes.Move) {
	f.thin(c, f.options.Particles)
	f.predicted.reset(c.group, false)
	w := &f.worlds[0]
	for k, weight := range c.weights {
		*w = *before
		c.place(w, k)
		if f.options.Doubt == 0 {
			f.model.Advance(w, move, f.random.Uint64())
			f.predict(w, weight)
		} else {
			f.model.Apply(w, move)
			f.playGhosts(w, weight, 0)
		}
	}
}

// thin replaces a cloud with a sample of n hypotheses.
func (f *Filter) thin(c *cloud, n int) {
	f.predicted.resample(c, n, f.random)
	*c, f.predicted = f.predicted, *c
}

// playGhosts makes the ghost moves that are due before Pac-Man's next. It
// follows every move while it has forks left, and after that a random one.
func (f *Filter) playGhosts(w *pacman.World, weight float64, forks int) {
	for f.model.Turn(w) != pacman.Pacman {
		odds, possible := f.odds(w)
		move := possible.First()
		switch {
		case possible.Len() == 1:
		case forks == 0:
			move, f.predicted.exact = pick(odds, possible, f.random.Float64()), false
		default:
			forks--
			for other := range possible.Without(move).All() {
				fork := &f.worlds[forks]
				*fork = *w
				f.model.Apply(fork, other)
				f.playGhosts(fork, weight*odds[other], forks)
			}
			weight *= odds[move]
		}
		f.model.Apply(w, move)
	}
	f.predict(w, weight)
}

// odds returns the odds of the ghost whose turn it is, and its moves with odds above 0.
func (f *Filter) odds(w *pacman.World) (odds pacman.Odds, possible mazes.Moves) {
	odds = f.model.Odds(w)
	if doubt := f.options.Doubt; doubt > 0 {
		for move, even := range pacman.Evenly(f.model.Legal(w)) {
			odds[move] = float64((1-doubt)*odds[move]) + float64(doubt*even)
		}
	}
	for move, probability := range &odds {
		if probability > 0 {
			possible = possible.With(mazes.Move(move))
		}
	}
	return odds, possible
}

func pick(odds pacman.Odds, possible mazes.Moves, roll float64) (move mazes.Move) {
	for move = range possible.All() {
		if roll -= odds[move]; roll < 0 {
			break
		}
	}
	return move
}

// predict records the group's state at the end of a step, unless something
// happened on the way that Pac-Man would have noticed.
func (f *Filter) predict(w *pacman.World, weight float64) {
	p, events := &f.predicted, w.Events()
	if events.Died {
		return
	}
	mismatched := events.GhostsEaten ^ f.obs.Events().GhostsEaten
	for _, ghost := range p.group {
		if mismatched>>ghost&1 != 0 {
			return
		}
	}
	for _, ghost := range p.group {
		p.states = append(p.states, w.Ghost(ghost))
	}
	p.weights = append(p.weights, weight)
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
