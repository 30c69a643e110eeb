// Package replies enumerates the ghosts' replies to one of Pac-Man's moves: the
// chance nodes between two of his turns.
package replies

import (
	"math"
	"math/bits"
	"math/rand/v2"

	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
)

// All is the limit on forks that makes [Enumerator.Each] follow every reply. A
// fork is a ghost move with more than one outcome.
const All = math.MaxInt

// Enumerator is a depth-first search over ghost moves. It reuses its memory.
type Enumerator struct {
	Model pacman.Model
	// Doubt mixes the ghosts' odds with even ones: (1 - Doubt) P(move) + Doubt / legal moves.
	Doubt float64
	// Rotated visits a ghost's first move after its others, and not before. The order
	// decides how sums round and what is sampled, so a caller must never change it.
	Rotated bool
	// Random draws the moves past the limit on forks, which sets Sampled.
	Random  *rand.Rand
	Sampled bool

	copies []*pacman.World // by depth
}

// Each makes Pac-Man's move, and visits each world in which he may next be to move,
// with the weight times its probability. Once a path has reached the limit on forks, it follows
// only a random move.
//
// It plays on w itself, and a visit may change its world but not keep it. A visit
// that returns false ends the search, and then Each returns false.
func (e *Enumerator) Each(w *pacman.World, move mazes.Move, weight float64, forks int, visit func(*pacman.World, float64) bool) bool {
	return e.follow(w, move, weight, forks, 0, visit)
}

func (e *Enumerator) follow(w *pacman.World, move mazes.Move, weight float64, forks, depth int, visit func(*pacman.World, float64) bool) bool {
	for e.Model.Apply(w, move); e.Model.Turn(w) != pacman.Pacman; e.Model.Apply(w, move) {
		odds := e.Model.Odds(w)
		if e.Doubt > 0 {
			for move, even := range pacman.Evenly(e.Model.Legal(w)) {
				odds[move] = float64((1-e.Doubt)*odds[move]) + float64(e.Doubt*even)
			}
		}
		possible := odds.Possible()
		switch move = possible.First(); {
		case possible.Len() == 1:
			continue
		case forks == 0:
			move, e.Sampled = sample(odds, possible, e.Random.Float64()), true
			continue
		case !e.Rotated:
			move = mazes.Move(bits.Len8(uint8(possible)) - 1) // the last
		}
		// The other moves are played on a copy, and then this one on w.
		forks--
		if depth == len(e.copies) {
			e.copies = append(e.copies, new(pacman.World))
		}
		for other := range possible.Without(move).All() {
			fork := e.copies[depth]
			if *fork = *w; !e.follow(fork, other, float64(weight*odds[other]), forks, depth+1, visit) {
				return false
			}
		}
		weight = float64(weight * odds[move])
	}
	return visit(w, weight)
}

// sample inverts the cumulative distribution at a uniform number.
func sample(odds pacman.Odds, possible mazes.Moves, uniform float64) (move mazes.Move) {
	for move = range possible.All() {
		if uniform -= odds[move]; uniform < 0 {
			break
		}
	}
	return move
}
