package rules

import (
	"github.com/pacrl/pacrl/internal/pacbotrank"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
)

// PacBot is the game of Harvard's PacBot robot competition: three lives, the
// four arcade ghosts at two cells a second, and a robot that makes three moves
// to their two. A perfect game on the classic maze is worth 14,600.
func PacBot() pacman.Rules {
	const second, step = 24, 12 // a step is one move of a ghost
	return pacman.Rules{
		Name:           "pacbot",
		TicksPerSecond: second,
		Lives:          3,
		Scores:         pacman.Scores{Pellet: 10, PowerPellet: 50, Ghosts: []int{200, 400, 800, 1600}},
		Board:          pacman.BoardRules{PowerPelletsCount: true, StartWest: true},
		Ghosts: pacman.GhostRules{
			Team: arcadeTeam(),
			Ties: []mazes.Move{mazes.East, mazes.North, mazes.West, mazes.South},
			NoUp: true,
		},
		Fright: pacman.FrightRules{Reverses: true, Avoids: true, RevivedScatter: true},
		House:  pacman.HouseRules{ReleaseEvery: 5 * second, Respawn: pacman.InHouse, RespawnDelay: 4 * step},
		Paces: []pacman.Pace{{
			Pacman:   8,
			Ghosts:   []int{step},
			Fright:   20 * second,
			Schedule: []int{36 * step, 100 * step, 35 * step, 100 * step, 25 * step, 100 * step, 25 * step},
		}},
	}
}

// RankPacBot orders two finished games as the competition does: by score,
// then by lives left, then by time taken. It is negative if a ranks above b,
// which suits [slices.SortFunc].
func RankPacBot(a, b pacman.World) int {
	result := func(w *pacman.World) pacbotrank.Result {
		return pacbotrank.Result{Score: float64(w.Score()), Lives: float64(w.Lives()), Ticks: float64(w.Tick())}
	}
	return pacbotrank.Compare(result(&a), result(&b))
}
