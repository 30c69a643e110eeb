package rules

import (
	"github.com/pacrl/pacrl/pacman"
	"github.com/pacrl/pacrl/pacman/ghosts"
)

// Berkeley is the game of UC Berkeley's Pac-Man projects (http://ai.berkeley.edu),
// move for move. Each step costs a point, a win gives 500 and a death takes 500.
// Scared ghosts take half steps for 40 moves.
func Berkeley() pacman.Rules {
	return pacman.Rules{
		Name:           "berkeley",
		TicksPerSecond: 5 * roundTicks,
		Lives:          1,
		Scores:         pacman.Scores{Step: -1, Pellet: 10, Ghosts: []int{200}, Clear: 500, Death: -500},
		Board:          pacman.BoardRules{LastPelletSaves: true, OpenDoors: true},
		Ghosts:         pacman.GhostRules{Team: []pacman.Behaviour{ghosts.Random()}},
		Fright:         pacman.FrightRules{Unit: pacman.GhostMoves, HalfSteps: true},
		House:          pacman.HouseRules{Respawn: pacman.AtStart},
		Paces:          []pacman.Pace{{Pacman: roundTicks, Ghosts: []int{roundTicks}, Fright: 40}},
	}
}
