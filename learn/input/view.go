package input

import (
	"cmp"
	"math/rand/v2"

	"github.com/pacrl/pacrl/agents"
	"github.com/pacrl/pacrl/agents/belief"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
)

// View is what Pac-Man or a ghost knows, from its observations so far and the rules.
type View struct {
	// Actor is whose view it is.
	Actor pacman.Actor
	// World has every pellet that is left, or for a ghost those in sight. Ghosts out of sight are Absent.
	World pacman.World
	Rules *pacman.Rules
	// Ghosts has the states that each ghost could be in. One in sight is certain.
	// A ghost takes a teammate to be where it last was, unless that news is old.
	Ghosts [][]Hypothesis
	// Pacman is a ghost's belief about Pac-Man and the pellets. It is nil in Pac-Man's own view.
	Pacman *belief.PacmanFilter
	// Hunger counts the steps since Pac-Man last ate anything, or began a life.
	Hunger int
	// Moves are the actor's legal moves. Stop is left out where it would carry Pac-Man on.
	Moves mazes.Moves
}

// Hypothesis is a state that a ghost could be in.
type Hypothesis struct {
	pacman.GhostState
	Probability float32
}

const (
	// maxStates bounds the filter's work. It is exact for ghosts that wander in the classic maze.
	maxStates = 1000
	// negligible is the probability below which a view leaves a hypothesis out.
	negligible = 1e-4
)

// Memory makes a view from each observation of an episode. Under limited sight
// it runs a [belief.Filter]. The zero value is ready for Start.
type Memory struct {
	// MaxStates bounds the states that the filter keeps for a ghost; 0 means 1,000. Fewer
	// make a rougher belief that is quicker. Set it before the first Start.
	MaxStates int

	view    View
	lastAte int            // -1 before the first Update, which may come in mid-episode
	filter  *belief.Filter // nil under full sight
}

// Start begins an episode, forgetting any earlier one.
func (m *Memory) Start(episode agents.Episode) (err error) {
	m.view.Rules, m.lastAte = new(episode.Model.Rules()), -1
	if episode.Model.Sight(pacman.Pacman) == pacman.FullSight {
		m.filter = nil
		return nil
	}
	if m.filter == nil {
		options := belief.DefaultFilterOptions()
		options.MaxStates = cmp.Or(m.MaxStates, maxStates)
		options.Particles = options.MaxStates
		if m.filter, err = belief.NewFilter(options); err != nil {
			return err
		}
	}
	return m.filter.Start(episode)
}

// Update takes in Pac-Man's next observation.
func (m *Memory) Update(obs *pacman.Observation) error {
	v := &m.view
	if m.lastAte < 0 || endsHunger(obs.Events()) {
		m.lastAte = obs.Steps()
	}
	v.World, v.Hunger, v.Moves = obs.World, obs.Steps()-m.lastAte, obs.Legal()
	if v.Rules.Pacman.KeepsGoing && v.Moves.Has(obs.Heading()) && obs.Heading() != mazes.Stop {
		v.Moves = v.Moves.Without(mazes.Stop)
	}
	if m.filter != nil {
		if err := m.filter.Update(obs); err != nil {
			return err
		}
		v.World = m.filter.World()
	}
	v.Ghosts = resized(v.Ghosts, obs.Ghosts())
	for i := range v.Ghosts {
		v.Ghosts[i] = m.appendHypotheses(v.Ghosts[i][:0], i)
	}
	return nil
}

func endsHunger(e pacman.Events) bool {
	return e.Ate != mazes.Empty || e.GhostsEaten != 0 || e.AteFruit || e.Died
}

func (m *Memory) appendHypotheses(list []Hypothesis, ghost int) []Hypothesis {
	if seen := m.view.World.Ghost(ghost); seen.Status != pacman.Absent {
		seen.Memory = 0
		return append(list, Hypothesis{seen, 1})
	}
	if m.filter != nil {
		for state, probability := range m.filter.States(ghost) {
			if probability >= negligible && state.Status != pacman.Absent {
				list = append(list, Hypothesis{state, float32(probability)})
			}
		}
	}
	return list
}

// View returns the view as of the latest Update, which the next one overwrites.
func (m *Memory) View() *View { return &m.view }

// Set makes the memory a copy of another, ready for the next Update. See [belief.Filter.Set] for the seed.
func (m *Memory) Set(from *Memory, seed uint64) {
	m.view.Rules, m.lastAte = from.view.Rules, from.lastAte
	if from.filter == nil {
		m.filter = nil
		return
	}
	if m.filter == nil {
		m.filter = new(belief.Filter)
	}
	m.filter.Set(from.filter, seed)
}

// Sample overwrites w with a whole world, drawn from the belief.
func (m *Memory) Sample(w *pacman.World, random *rand.Rand) {
	if m.filter == nil {
		*w = m.view.World
	} else {
		m.filter.Sample(w, random)
	}
}

// Belief returns the probability that a ghost is in each cell, or nil under full sight.
func (m *Memory) Belief(ghost int) []float64 {
	if m.filter == nil {
		return nil
	}
	return m.filter.Belief(ghost)
}

// resized returns a slice of length n that keeps the old one's memory.
func resized[T any](s []T, n int) []T {
	if s = s[:cap(s)]; n > len(s) {
		s = append(s, make([]T, n-len(s))...)
	}
	return s[:n]
}
