package rules

import (
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
	"github.com/pacrl/pacrl/pacman/ghosts"
)

// Ten ticks a frame keep every speed within 1% of the arcade's.
const (
	arcadeFrame  = 10
	arcadeSecond = 60 * arcadeFrame
)

// Arcade is the 1980 arcade game at the level of cells, with the figures of
// Jamey Pittman's Pac-Man Dossier. Set Levels to play on past the first board;
// the pace changes up to level 21.
func Arcade() pacman.Rules {
	r := pacman.Rules{
		Name:           "arcade",
		TicksPerSecond: arcadeSecond,
		Lives:          3,
		Scores:         pacman.Scores{Pellet: 10, PowerPellet: 50, Ghosts: []int{200, 400, 800, 1600}, ExtraLifeAt: 10_000},
		Board:          pacman.BoardRules{PowerPelletsCount: true, StartWest: true, FruitAfter: []int{70, 170}, FruitLasts: 19 * arcadeSecond / 2},
		Pacman:         pacman.PacmanRules{KeepsGoing: true, PelletDelay: arcadeFrame, PowerPelletDelay: 3 * arcadeFrame},
		Ghosts: pacman.GhostRules{
			Team:  arcadeTeam(),
			Ties:  []mazes.Move{mazes.North, mazes.West, mazes.South, mazes.East},
			NoUp:  true,
			Elroy: true,
		},
		Fright: pacman.FrightRules{Reverses: true, IgnoresNoUp: true},
		House:  pacman.HouseRules{ReleaseAfterDeath: []int{0, 7, 17, 32}, Respawn: pacman.AsEyes},
	}
	for level := 1; level <= 21; level++ {
		r.Paces = append(r.Paces, arcadePace(level))
	}
	return r
}

func arcadeTeam() []pacman.Behaviour {
	return []pacman.Behaviour{ghosts.Blinky(), ghosts.Pinky(), ghosts.Inky(), ghosts.Clyde()}
}

// arcadePace returns the pace of a level, counted from 1.
func arcadePace(level int) pacman.Pace {
	const s = arcadeSecond
	elroyAt := byLevel(level, 20, 30, 40, 40, 40, 50, 50, 50, 60, 60, 60, 80, 80, 80, 100, 100, 100, 100, 120)
	ghost := byLevel(level, 75, 85, 85, 85, 95)
	pace := pacman.Pace{
		Pacman:        arcadePeriod(byLevel(level, 80, 90, 90, 90, 100)),
		PacmanPowered: arcadePeriod(byLevel(level, 90, 95, 95, 95, 100)),
		Ghosts:        []int{arcadePeriod(ghost)},
		Scared:        arcadePeriod(byLevel(level, 50, 55, 55, 55, 60)),
		Tunnel:        arcadePeriod(byLevel(level, 40, 45, 45, 45, 50)),
		Eyes:          arcadePeriod(150),
		Hurry: []pacman.Hurry{
			{ItemsLeft: elroyAt, Period: arcadePeriod(ghost + 5)},
			{ItemsLeft: elroyAt / 2, Period: arcadePeriod(ghost + 10)},
		},
		Fright:      s * byLevel(level, 6, 5, 4, 3, 2, 5, 2, 2, 1, 5, 2, 1, 1, 3, 1, 1, 0, 1, 0),
		Release:     byLevel(level, []int{0, 0, 30, 60}, []int{0, 0, 0, 50}, []int{0}),
		ReleaseIdle: s * byLevel(level, 4, 4, 4, 4, 3),
		Fruit:       byLevel(level, 100, 300, 500, 500, 700, 700, 1000, 1000, 2000, 2000, 3000, 3000, 5000),
	}
	switch {
	case level == 1:
		pace.Schedule = []int{7 * s, 20 * s, 7 * s, 20 * s, 5 * s, 20 * s, 5 * s}
	case level < 5:
		pace.Schedule = []int{7 * s, 20 * s, 7 * s, 20 * s, 5 * s, 1033 * s, arcadeFrame}
	default:
		pace.Schedule = []int{5 * s, 20 * s, 5 * s, 20 * s, 5 * s, 1037 * s, arcadeFrame}
	}
	if level >= 21 {
		pace.Pacman = arcadePeriod(90)
	}
	return pace
}

// byLevel picks a level's value from a list that starts at level 1. The last value repeats.
func byLevel[T any](level int, values ...T) T { return values[min(level, len(values))-1] }

// arcadePeriod turns a percentage of full speed, 9.47 cells a second, into ticks a cell.
func arcadePeriod(percent int) int {
	speed := 947 * percent // cells in 10,000 seconds
	return (arcadeSecond*10_000 + speed/2) / speed
}
