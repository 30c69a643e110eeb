package agents

import (
	"errors"
	"slices"

	"github.com/pacrl/pacrl/internal/check"
	"github.com/pacrl/pacrl/pacman"
)

const maxDelay = 100

// Sharing says what the ghosts of a [Team] tell each other. The zero value is nothing.
type Sharing struct {
	// Share shows each ghost what the others saw.
	Share bool `yaml:"share,omitempty" json:"share,omitempty"`
	// Delay is how many of Pac-Man's steps that takes, up to 100.
	Delay int `yaml:"delay,omitempty" json:"delay,omitempty"`
}

// Validate refuses a delay that is out of range or has nothing to delay.
func (s Sharing) Validate() error {
	if s.Delay != 0 && !s.Share {
		return errors.New("delay needs `share: true`")
	}
	return check.Range("delay", s.Delay, 0, maxDelay)
}

// sightings is a ring buffer that keeps what each ghost saw at the latest steps, until it is due to be shared.
type sightings struct {
	share bool
	ring  [][]pacman.Observation
	steps int
}

func (s *sightings) start(sharing Sharing) {
	if s.share, s.steps = sharing.Share, 0; s.ring == nil {
		s.ring = make([][]pacman.Observation, sharing.Delay+1)
	}
}

// add returns what each ghost sees now, and the sightings that are now due.
func (s *sightings) add(env *pacman.Env, state *pacman.State) (now, due []pacman.Observation) {
	slot := &s.ring[s.steps%len(s.ring)]
	*slot = slices.Grow((*slot)[:0], state.Ghosts())[:state.Ghosts()]
	for i := range *slot {
		env.ObserveInto(&(*slot)[i], state, pacman.Ghost(i))
	}
	if s.steps++; s.share && s.steps >= len(s.ring) {
		due = s.ring[s.steps%len(s.ring)]
	}
	return *slot, due
}
