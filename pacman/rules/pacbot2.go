package rules

import (
	"math"

	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
)

// PacBot2 is the game of the PacBot competition's Pacbot-2 server, move for
// move when it is played on the built-in maze pacbot2. The robot takes 8 ticks
// a move; the server leaves its speed open, so set each pace's Pacman to yours.
func PacBot2() pacman.Rules {
	const speedUp, robot = 2, 8
	r := pacman.Rules{
		Name:           "pacbot2",
		TicksPerSecond: 24,
		Lives:          3,
		Levels:         26,                           // the server has no last level, but by then the pellets alone have earned the highest score
		MaxSteps:       (math.MaxUint16 + 1) / robot, // the server's clock stops at 65,535
		Scores:         pacman.Scores{Pellet: 10, PowerPellet: 50, Ghosts: []int{200, 400, 800, 1600}},
		Board:          pacman.BoardRules{PowerPelletsCount: true, LastPelletSaves: true, FruitAfter: []int{70, 170}, FruitLasts: 30},
		Ghosts: pacman.GhostRules{
			Team:          arcadeTeam(),
			Ties:          []mazes.Move{mazes.North, mazes.West, mazes.South, mazes.East},
			PacBotTargets: true,
		},
		Fright: pacman.FrightRules{Unit: pacman.GhostMoves, Reverses: true},
		Lockstep: pacman.LockstepRules{
			Enabled:       true,
			PacmanHeading: mazes.East,
			Starts: []pacman.GhostStart{
				{Move: mazes.West}, {Move: mazes.South, Reversals: 5}, {Move: mazes.North, Reversals: 16}, {Move: mazes.North, Reversals: 32},
			},
			RevivedMove:  mazes.North,
			SpeedUp:      speedUp,
			AngerAt:      []int{20, 10},
			PenaltyAfter: 960,
			PenaltyEvery: 240,
			MaxScore:     math.MaxUint16,
		},
	}
	for period := 12; period >= 0; period -= speedUp {
		r.Paces = append(r.Paces, pacman.Pace{Pacman: robot, Ghosts: []int{max(period, 1)}, Fright: 40, Schedule: []int{60, 180}, Fruit: 100})
	}
	return r
}
