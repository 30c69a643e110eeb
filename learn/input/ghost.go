package input

import (
	"github.com/pacrl/pacrl/agents"
	"github.com/pacrl/pacrl/agents/belief"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
)

// staleAfter is the age, in steps, at which news of a teammate is dropped, unless sharing takes even longer.
const staleAfter = 12

// GhostMemory makes a ghost's views, from its own observations and the sightings that its
// team shares. It runs a [belief.PacmanFilter]. The zero value is ready for Start.
type GhostMemory struct {
	view    View
	lastAte int
	delay   int
	filter  belief.PacmanFilter
}

// Start begins an episode, forgetting any earlier one. The view is that of the start, which everyone knows.
func (m *GhostMemory) Start(episode agents.Episode) error {
	if err := m.filter.Start(episode); err != nil {
		return err
	}
	m.view.Actor, m.view.Rules, m.view.Pacman, m.lastAte = episode.Actor, new(episode.Model.Rules()), &m.filter, 0
	m.delay = episode.Sharing.Delay
	m.Update(new(episode.Model.Observe(new(episode.Model.Start()), episode.Actor)))
	return nil
}

// Watch takes in one of Pac-Man's steps, as an [agents.Watcher] is shown it.
func (m *GhostMemory) Watch(own *pacman.Observation, shared []pacman.Observation) {
	if m.filter.Watch(own, shared); endsHunger(own.Events()) {
		m.lastAte = own.Steps()
	}
}

// Update makes the view for the ghost's turn.
func (m *GhostMemory) Update(obs *pacman.Observation) {
	v := &m.view
	v.World, v.Hunger, v.Moves = obs.World, obs.Steps()-m.lastAte, obs.Legal()
	v.Ghosts = resized(v.Ghosts, obs.Ghosts())
	for i := range v.Ghosts {
		state, age := obs.Ghost(i), 0
		if state.Status == pacman.Absent {
			state, age = m.filter.Ghost(i)
		}
		if v.Ghosts[i] = v.Ghosts[i][:0]; state.Cell != mazes.NoCell && (age < staleAfter || age <= m.delay) {
			v.Ghosts[i] = append(v.Ghosts[i], Hypothesis{state, 1})
		}
	}
}

// View returns the view as of the latest Update, which the next one overwrites.
func (m *GhostMemory) View() *View { return &m.view }
