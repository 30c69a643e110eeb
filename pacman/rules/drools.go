package rules

import (
	"github.com/pacrl/pacrl/pacman"
	"github.com/pacrl/pacrl/pacman/ghosts"
)

// Drools is the game of the Drools rule engine's Pac-Man example. The monster
// makes five moves to Pac-Man's three, power pellets frighten nobody, and everyone
// keeps going until a wall.
func Drools() pacman.Rules {
	return pacman.Rules{
		Name:           "drools",
		TicksPerSecond: 10,
		Lives:          1,
		Scores:         pacman.Scores{Pellet: 1, PowerPellet: 5},
		Board:          pacman.BoardRules{PowerPelletsCount: true},
		Pacman:         pacman.PacmanRules{KeepsGoing: true},
		Ghosts:         pacman.GhostRules{Team: []pacman.Behaviour{ghosts.Tracker()}},
		Paces:          []pacman.Pace{{Pacman: 5, Ghosts: []int{3}}},
	}
}
