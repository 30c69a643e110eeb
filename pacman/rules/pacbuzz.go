package rules

import (
	"github.com/pacrl/pacrl/pacman"
	"github.com/pacrl/pacrl/pacman/ghosts"
)

// PacBuzz is the game of the pacBuzz applet, and the default. Everyone sees
// only along corridors. Blinky, Pinky, Inky and Clyde move every 1, 2, 3 and 4
// rounds, wander, and chase on sight. There is one life.
func PacBuzz() pacman.Rules {
	return pacman.Rules{
		Name:           "pacbuzz",
		TicksPerSecond: 5 * roundTicks,
		Lives:          1,
		Scores:         pacman.Scores{Pellet: 10, PowerPellet: 50, Ghosts: []int{200}},
		Board:          pacman.BoardRules{PowerPelletsCount: true},
		Pacman:         pacman.PacmanRules{Sight: pacman.CorridorSight},
		Ghosts: pacman.GhostRules{
			Team:         []pacman.Behaviour{ghosts.Wanderer()},
			Sight:        pacman.CorridorSight,
			LevelSpeedUp: 10,
		},
		House: pacman.HouseRules{Respawn: pacman.InHouse},
		Paces: []pacman.Pace{{
			Pacman: roundTicks,
			Ghosts: []int{roundTicks, 2 * roundTicks, 3 * roundTicks, 4 * roundTicks},
			Fright: 40 * roundTicks,
		}},
	}
}
