package variation

import (
	"github.com/pacrl/pacrl/internal/dice"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
)

// Stick returns the move that Pac-Man makes in a state under sticky actions
// (Machado et al., 2018): with that probability the last one made, and
// otherwise the one asked for. An episode's first move never sticks.
func Stick(probability float64, s *pacman.State, asked, last mazes.Move) mazes.Move {
	const stream = 0x737469636b79 << 16 // "sticky", to set these draws apart from the ghosts'
	if probability == 0 || s.Steps() == 0 {
		return asked
	}
	if bits := dice.NewStream(s.Seed() ^ stream).At(uint64(s.Steps())); float64(bits>>11) < probability*(1<<53) {
		return last
	}
	return asked
}
