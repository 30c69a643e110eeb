package ghosts

import (
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
)

// Directional takes, four times in five, a move that brings it closest to
// Pac-Man by Manhattan distance (farthest when scared), and otherwise any move.
// It is the DirectionalGhost of UC Berkeley's Pac-Man projects. It moves at
// random while it cannot see Pac-Man.
func Directional() pacman.Behaviour {
	return pacman.Behaviour{
		Name:                 "directional",
		IgnoresPacmanHeading: true,
		New: func(setting pacman.Setting) pacman.Policy {
			return pacman.Policy{Weigh: func(view pacman.View) pacman.Odds { return directionalOdds(setting.Maze, view) }}
		},
	}
}

func directionalOdds(maze *mazes.Maze, view pacman.View) (odds pacman.Odds) {
	const bestShare, anyShare = 0.8, 0.2
	if view.Pacman == mazes.NoCell {
		return pacman.Evenly(view.Legal)
	}
	best := cheapest(view.Legal, func(move mazes.Move) int {
		distance := maze.Manhattan(maze.Next(view.Cell, move), view.Pacman)
		if view.Mode == pacman.Flee {
			return -distance
		}
		return distance
	})
	for move := range view.Legal.All() {
		odds[move] = anyShare / float64(view.Legal.Len())
		if best.Has(move) {
			odds[move] += bestShare / float64(best.Len())
		}
	}
	return odds
}
