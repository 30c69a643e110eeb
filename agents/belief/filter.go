package belief

import (
	"errors"
	"iter"
	"math/rand/v2"
	"slices"

	"github.com/pacrl/pacrl/agents"
	"github.com/pacrl/pacrl/internal/check"
	"github.com/pacrl/pacrl/internal/dice"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
)

// strayShare is the probability that an inexact belief spreads over all the
// cells out of sight, since it cannot rule any of them out.
const strayShare = 1e-6

// Filter keeps Pac-Man's belief about the world through an episode. Call Start,
// and then Update with each observation. It is not safe for concurrent use.
type Filter struct {
	options FilterOptions
	model   pacman.Model
	team    []pacman.Behaviour
	random  *rand.Rand

	obs     pacman.Observation // the latest
	known   pacman.World       // obs with the pellets that are out of sight
	eaten   []bool             // by cell
	clouds  []cloud            // each ghost is in exactly one
	started bool
	updated bool

	predict     predictor
	predicted   cloud
	ghostsEaten uint16 // in the latest step
}

// NewFilter returns a filter, or an error that names the option at fault.
func NewFilter(options FilterOptions) (*Filter, error) {
	if err := options.validate(); err != nil {
		return nil, err
	}
	return &Filter{options: options}, nil
}

// Start begins an episode, forgetting any earlier one.
func (f *Filter) Start(episode agents.Episode) error {
	if err := episode.NeedPacman("belief"); err != nil {
		return err
	}
	f.model, f.team = episode.Model, episode.Model.Rules().Ghosts.Team
	f.random = dice.New(dice.Derive(episode.Seed, "belief"))
	f.predict = predictor{options: f.options, model: f.model, random: f.random, eaten: &f.ghostsEaten}
	f.known, f.clouds = f.model.Start(), f.clouds[:0]
	f.started, f.updated = true, false
	return nil
}

// Update takes in Pac-Man's next observation, from which it works out his move.
// A second look at the same step changes nothing. If steps were skipped, the
// filter starts again from what is in sight.
func (f *Filter) Update(obs *pacman.Observation) error {
	if !f.started {
		return check.ErrNotStarted
	}
	if obs.Viewer() != pacman.Pacman {
		return errors.New("a belief filter needs Pac-Man's observations")
	}
	if maze := f.model.Maze(obs.Level()); maze == nil || maze.Cells() != obs.Maze().Cells() {
		return errors.New("the observation is not from the game that the belief filter was started on")
	}
	if f.updated && obs.Steps() > 0 && obs.Steps() == f.obs.Steps() {
		return nil
	}
	before := f.known
	follows := f.updated && obs.Steps() == before.Steps()+1
	f.obs, f.updated = *obs, true
	f.rememberItems(follows)

	switch events := obs.Events(); {
	case obs.Sight() == pacman.FullSight, obs.Over():
		f.assume(obs.Ghost)
	case obs.Steps() == 0, events.Died, events.Cleared:
		f.assume(obs.GhostAtStart)
	case follows:
		f.step(&before)
	default:
		f.assume(obs.Ghost)
		for i := range f.clouds {
			f.predicted.reset(f.clouds[i].group, false)
			f.recover(&f.clouds[i])
		}
	}
	return nil
}

// rememberItems brings the known world up to date.
func (f *Filter) rememberItems(follows bool) {
	obs, events := &f.obs, f.obs.Events()
	f.known = obs.World
	if obs.Sight() == pacman.FullSight {
		return
	}
	if !follows || events.Cleared && !obs.Over() {
		f.eaten = resized(f.eaten, obs.Maze().Cells())
		clear(f.eaten)
	} else if events.Died {
		f.eaten[events.DeathCell] = true
	}
	for cell := range obs.Sight().Cells(obs.Maze(), obs.Pacman()) {
		f.eaten[cell] = obs.Item(cell) == mazes.Empty
	}
	// This cannot fail: every pellet that is really left is kept.
	_ = f.known.SetItems(func(cell mazes.Cell) bool { return !f.eaten[cell] })
}

// assume makes the belief certain of each ghost's state.
func (f *Filter) assume(state func(ghost int) pacman.GhostState) {
	f.formGroups()
	for i := range f.clouds {
		c := &f.clouds[i]
		for _, ghost := range c.group {
			c.states = append(c.states, state(ghost))
		}
		c.weights = append(c.weights, 1)
		c.normalise()
	}
}

// formGroups makes an empty cloud for each group of ghosts that are tracked together.
func (f *Filter) formGroups() {
	f.clouds = f.clouds[:0]
	for ghost := range f.obs.Ghosts() {
		if ghost > 0 && (f.options.Method == Particles || f.team[ghost%len(f.team)].ReadsLeader) {
			f.clouds[0].group = append(f.clouds[0].group, ghost)
			continue
		}
		f.clouds = slices.Grow(f.clouds, 1)[:len(f.clouds)+1]
		c := &f.clouds[len(f.clouds)-1]
		c.reset(append(c.group[:0], ghost), true)
	}
}

// World returns what is known for sure: the last observation, with the pellets
// that are out of sight put back. Ghosts out of sight are Absent.
func (f *Filter) World() pacman.World { return f.known }

// Sample overwrites w with a whole world, drawn from the belief. It leaves the
// filter as it is, and allocates nothing in a game of up to four ghosts.
func (f *Filter) Sample(w *pacman.World, random *rand.Rand) {
	*w = f.known
	for i := range f.clouds {
		c := &f.clouds[i]
		c.place(w, c.draw(random))
	}
}

// States yields the states that a ghost could be in, with their probabilities.
// A state comes more than once if the ghost is tracked with others.
func (f *Filter) States(ghost int) iter.Seq2[pacman.GhostState, float64] {
	return func(yield func(pacman.GhostState, float64) bool) {
		c, column := f.cloudOf(ghost)
		for k := 0; c != nil && k < c.len(); k++ {
			if !yield(c.row(k)[column], c.weights[k]) {
				return
			}
		}
	}
}

// Exact reports whether the belief about a ghost is the true posterior, so that
// [Filter.States] misses nothing. That ends, until the next life, when the
// filter samples or has to recover.
func (f *Filter) Exact(ghost int) bool {
	c, _ := f.cloudOf(ghost)
	return c != nil && c.exact
}

// Belief returns the probability that a ghost is in each cell, or nil if there
// is no such ghost. An inexact belief rules out no cell that is out of sight.
func (f *Filter) Belief(ghost int) []float64 {
	c, _ := f.cloudOf(ghost)
	if c == nil {
		return nil
	}
	belief := make([]float64, f.obs.Maze().Cells())
	for state, probability := range f.States(ghost) {
		if state.Status == pacman.Absent {
			return nil // the game is over
		}
		belief[state.Cell] += probability
	}
	if c.exact || f.obs.Ghost(ghost).Status != pacman.Absent {
		return belief
	}
	unseen := len(belief)
	for range f.obs.Sight().Cells(f.obs.Maze(), f.obs.Pacman()) {
		unseen--
	}
	for cell, probability := range belief {
		if !f.obs.Sees(mazes.Cell(cell)) {
			belief[cell] = float64(probability*(1-strayShare)) + strayShare/float64(unseen)
		}
	}
	return belief
}

// certain reports whether only one world is possible.
func (f *Filter) certain() bool {
	return !slices.ContainsFunc(f.clouds, func(c cloud) bool { return c.len() > 1 })
}

func (f *Filter) cloudOf(ghost int) (c *cloud, column int) {
	for i := range f.clouds {
		if column := slices.Index(f.clouds[i].group, ghost); column >= 0 {
			return &f.clouds[i], column
		}
	}
	return nil, 0
}
