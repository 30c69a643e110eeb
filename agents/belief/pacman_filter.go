package belief

import (
	"slices"

	"github.com/pacrl/pacrl/agents"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
)

// PacmanFilter is a ghost's belief about Pac-Man, the pellets and its teammates. Call Start, and
// then Watch with all that an [agents.Watcher] is shown. The zero value is ready to start.
//
// It is a histogram filter over Pac-Man's cell and heading. No ghost knows his policy, so the
// motion model is a guess: he mostly goes on, and seldom stops or turns back.
type PacmanFilter struct {
	sharing agents.Sharing
	// settled has taken in the whole team's sightings, up to the latest that were shared.
	// current goes on from there, with the ghost's own recent ones.
	settled, current histogram
	recent           []pacman.Observation
}

// Start begins an episode, forgetting any earlier one.
func (f *PacmanFilter) Start(episode agents.Episode) error {
	if err := episode.NeedGhost("a belief about Pac-Man"); err != nil {
		return err
	}
	start := episode.Model.Start()
	f.sharing, f.recent = episode.Sharing, f.recent[:0]
	f.settled.startLevel(&start)
	f.current.set(&f.settled)
	return nil
}

// Watch takes in one of Pac-Man's steps.
func (f *PacmanFilter) Watch(own *pacman.Observation, shared []pacman.Observation) {
	if len(shared) > 0 {
		f.settled.update(shared)
	}
	if f.recent = append(f.recent, *own); !f.sharing.Share {
		f.settled.update(f.recent)
	}
	f.recent = slices.Delete(f.recent, 0, max(0, len(f.recent)-f.sharing.Delay))
	if len(f.recent) > 0 {
		f.current.set(&f.settled)
	}
	for i := range f.recent {
		f.current.update(f.recent[i : i+1])
	}
}

func (f *PacmanFilter) now() *histogram {
	if f.sharing.Delay == 0 {
		return &f.settled
	}
	return &f.current
}

// Cells returns the probability that Pac-Man is in each cell. The next Watch overwrites it.
func (f *PacmanFilter) Cells() []float64 { return f.now().cells }

// Headings returns the probability that Pac-Man is in the cell and last moved each way, or stood still.
func (f *PacmanFilter) Headings(cell mazes.Cell) pacman.Odds { return f.now().places[cell] }

// Items returns the probability that each cell still has its pellet or power pellet. The next Watch overwrites it.
func (f *PacmanFilter) Items() []float64 { return f.now().items }

// Ghost returns ghost i as it was when last seen or heard of, and how many steps ago that was.
func (f *PacmanFilter) Ghost(i int) (state pacman.GhostState, age int) {
	h := f.now()
	return h.ghosts[i].state, h.steps - h.ghosts[i].step
}
