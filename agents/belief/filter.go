package belief

import (
	"errors"
	"iter"
	"math/rand/v2"
	"slices"

	"github.com/pacrl/pacrl/agents"
	"github.com/pacrl/pacrl/internal/check"
	"github.com/pacrl/pacrl/internal/dice"
	"github.com/pacrl/pacrl/internal/pellets"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
)

// smoothing is the probability that an inexact belief spreads evenly over the cells
// out of sight, since it cannot rule any of them out.
const smoothing = 1e-6

// Filter is a Bayes filter: it keeps Pac-Man's belief state through an episode. Call
// Start, and then Update with each observation. It is not safe for concurrent use.
type Filter struct {
	options FilterOptions
	model   pacman.Model
	team    []pacman.Behaviour
	random  *rand.Rand

	obs     pacman.Observation // the latest
	known   pacman.World       // obs with the pellets that are out of sight
	pellets pellets.Memory
	groups  []hypotheses // each ghost is in exactly one
	started bool
	updated bool

	predict     predictor
	predicted   hypotheses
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
	f.predict.configure(f.model, f.options, f.random)
	f.predict.eaten = &f.ghostsEaten
	f.known, f.groups = f.model.Start(), f.groups[:0]
	f.started, f.updated = true, false
	return nil
}

// Update takes in Pac-Man's next observation, from which it works out his move. Under
// limited sight, a second look at the same step changes nothing. Under full sight the
// belief is always the latest observation. If steps were skipped, the filter starts
// again from what is in sight.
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
	if f.updated && obs.Steps() > 0 && obs.Steps() == f.obs.Steps() && obs.Sight() != pacman.FullSight {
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
		for i := range f.groups {
			f.predicted.reset(f.groups[i].ghosts, false)
			f.recover(&f.groups[i])
		}
	}
	return nil
}

// Set makes the filter a copy of another, so that a search can follow several
// futures of one belief. The copy samples, if it must, with dice from the seed.
func (f *Filter) Set(from *Filter, seed uint64) {
	f.options, f.model, f.team, f.random = from.options, from.model, from.team, dice.New(seed)
	f.obs, f.known, f.started, f.updated = from.obs, from.known, from.started, from.updated
	f.predict.configure(f.model, f.options, f.random)
	f.predict.eaten = &f.ghostsEaten
	f.pellets.Set(&from.pellets)
	f.groups = resized(f.groups, len(from.groups))
	for i := range f.groups {
		h, g := &f.groups[i], &from.groups[i]
		*h = hypotheses{
			ghosts: append(h.ghosts[:0], g.ghosts...), states: append(h.states[:0], g.states...),
			weights: append(h.weights[:0], g.weights...), cumulative: append(h.cumulative[:0], g.cumulative...), exact: g.exact,
		}
	}
}

// rememberItems brings the known world up to date.
func (f *Filter) rememberItems(follows bool) {
	obs := &f.obs
	f.known = obs.World
	if obs.Sight() == pacman.FullSight {
		return
	}
	if !follows {
		f.pellets.Reset()
	}
	f.pellets.Observe(obs)
	// This cannot fail: every pellet that is really left is kept.
	_ = f.known.SetItems(func(cell mazes.Cell) bool { return f.pellets.Item(cell) != mazes.Empty })
}

// assume makes the belief certain of each ghost's state.
func (f *Filter) assume(state func(ghost int) pacman.GhostState) {
	f.formGroups()
	for i := range f.groups {
		h := &f.groups[i]
		for _, ghost := range h.ghosts {
			h.states = append(h.states, state(ghost))
		}
		h.weights = append(h.weights, 1)
		h.normalise()
	}
}

// formGroups makes an empty set of hypotheses for each group of ghosts that are tracked together.
func (f *Filter) formGroups() {
	f.groups = f.groups[:0]
	for ghost := range f.obs.Ghosts() {
		if ghost > 0 && (f.options.Method == Particles || f.team[ghost%len(f.team)].ReadsLeader) {
			f.groups[0].ghosts = append(f.groups[0].ghosts, ghost)
			continue
		}
		f.groups = slices.Grow(f.groups, 1)[:len(f.groups)+1]
		h := &f.groups[len(f.groups)-1]
		h.reset(append(h.ghosts[:0], ghost), true)
	}
}

// World returns what is known for sure: the last observation, with the pellets
// that are out of sight put back. Ghosts out of sight are Absent.
func (f *Filter) World() pacman.World { return f.known }

// Sample overwrites w with a whole world, drawn from the belief. It leaves the
// filter as it is, and allocates nothing in a game of up to four ghosts.
func (f *Filter) Sample(w *pacman.World, random *rand.Rand) {
	*w = f.known
	for i := range f.groups {
		h := &f.groups[i]
		h.place(w, h.draw(random))
	}
}

// States yields the states that a ghost could be in, with their probabilities.
// A state comes more than once if the ghost is tracked with others.
func (f *Filter) States(ghost int) iter.Seq2[pacman.GhostState, float64] {
	return func(yield func(pacman.GhostState, float64) bool) {
		h, column := f.groupOf(ghost)
		for k := 0; h != nil && k < h.len(); k++ {
			if !yield(h.row(k)[column], h.weights[k]) {
				return
			}
		}
	}
}

// Exact reports whether the belief about a ghost is the true posterior, so that
// [Filter.States] misses nothing. That ends, until the next life, when the
// filter samples or has to recover.
func (f *Filter) Exact(ghost int) bool {
	h, _ := f.groupOf(ghost)
	return h != nil && h.exact
}

// Belief returns the probability that a ghost is in each cell, or nil if there
// is no such ghost. An inexact belief rules out no cell that is out of sight.
func (f *Filter) Belief(ghost int) []float64 {
	h, _ := f.groupOf(ghost)
	if h == nil {
		return nil
	}
	belief := make([]float64, f.obs.Maze().Cells())
	for state, probability := range f.States(ghost) {
		if state.Status == pacman.Absent {
			return nil // the game is over
		}
		belief[state.Cell] += probability
	}
	if h.exact || f.obs.Ghost(ghost).Status != pacman.Absent {
		return belief
	}
	unseen := len(belief)
	for range f.obs.Sight().Cells(f.obs.Maze(), f.obs.Pacman()) {
		unseen--
	}
	for cell, probability := range belief {
		if !f.obs.Sees(mazes.Cell(cell)) {
			belief[cell] = float64(probability*(1-smoothing)) + smoothing/float64(unseen)
		}
	}
	return belief
}

// certain reports whether only one world is possible.
func (f *Filter) certain() bool {
	return !slices.ContainsFunc(f.groups, func(h hypotheses) bool { return h.len() > 1 })
}

func (f *Filter) groupOf(ghost int) (h *hypotheses, column int) {
	for i := range f.groups {
		if column := slices.Index(f.groups[i].ghosts, ghost); column >= 0 {
			return &f.groups[i], column
		}
	}
	return nil, 0
}
