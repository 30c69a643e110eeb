// Package memory is a short memory of where things have been. A [Track] keeps
// the latest positions of one object and gives its velocity, [Project] says
// where a bouncing object will cross a line, and [Collisions] averages the
// places where it hit.
//
// The design is that of Cody Freeman's PongAIMemory. It depends on no game.
package memory

import (
	"slices"

	"github.com/pacrl/pacrl/internal/check"
)

const maxCapacity = 1 << 20

// Vector is a position, or a velocity in distance per step.
type Vector struct{ X, Y float64 }

// Track is a bounded queue of positions that can be read at any age.
type Track struct {
	// ring grows to its capacity. From then on a new position replaces the oldest.
	ring   []Vector
	newest int
}

// NewTrack returns an empty track that keeps the latest capacity positions,
// up to about a million.
func NewTrack(capacity int) (*Track, error) {
	if err := check.Range("capacity", capacity, 1, maxCapacity); err != nil {
		return nil, err
	}
	return &Track{ring: make([]Vector, 0, capacity)}, nil
}

// Add remembers a position, and forgets the oldest if the track is full.
func (t *Track) Add(position Vector) {
	if len(t.ring) < cap(t.ring) {
		t.newest, t.ring = len(t.ring), append(t.ring, position)
	} else if len(t.ring) > 0 {
		t.newest = (t.newest + 1) % len(t.ring)
		t.ring[t.newest] = position
	}
}

// Clear forgets every position.
func (t *Track) Clear() { t.ring = t.ring[:0] }

// Len returns the number of positions remembered.
func (t *Track) Len() int { return len(t.ring) }

// At returns the position from age steps ago, where 0 is the latest. It
// reports false if the track does not reach back that far.
func (t *Track) At(age int) (Vector, bool) {
	if age < 0 || age >= len(t.ring) {
		return Vector{}, false
	}
	return t.ring[(t.newest-age+len(t.ring))%len(t.ring)], true
}

// Contains reports whether the position is among those remembered.
func (t *Track) Contains(position Vector) bool { return slices.Contains(t.ring, position) }

// HasData reports whether the track holds the three positions that give both velocities.
func (t *Track) HasData() bool { return len(t.ring) >= 3 }

// Velocity returns the latest step. It reports false with fewer than two positions.
func (t *Track) Velocity() (Vector, bool) { return t.step(0) }

// PreviousVelocity returns the step before the latest. It reports false with
// fewer than three positions.
func (t *Track) PreviousVelocity() (Vector, bool) { return t.step(1) }

func (t *Track) step(age int) (Vector, bool) {
	from, ok := t.At(age + 1)
	if !ok {
		return Vector{}, false
	}
	to, _ := t.At(age)
	return Vector{to.X - from.X, to.Y - from.Y}, true
}
