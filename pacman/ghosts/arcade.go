package ghosts

import (
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
)

// Blinky is the arcade's red ghost: he aims at Pac-Man.
//
// All four arcade ghosts take the move that ends nearest to their target in a
// straight line. They choose as they arrive in a cell, a move ahead of acting.
// In scatter phases, and while they cannot see Pac-Man, they aim at their corners.
func Blinky() pacman.Behaviour {
	blinky := arcadeGhost("blinky", 0, func(a *aimer, view pacman.View) mazes.Point {
		return a.Maze.Point(view.Pacman)
	})
	blinky.IgnoresPacmanHeading = true
	return blinky
}

// Pinky is the arcade's pink ghost: she aims four cells ahead of Pac-Man.
func Pinky() pacman.Behaviour {
	return arcadeGhost("pinky", 1, func(a *aimer, view pacman.View) mazes.Point {
		return a.aheadOfPacman(view, 4)
	})
}

// Inky is the arcade's cyan ghost: he aims at the point opposite the first
// ghost, across the cell two ahead of Pac-Man.
func Inky() pacman.Behaviour {
	return arcadeGhost("inky", 2, func(a *aimer, view pacman.View) mazes.Point {
		pivot := a.aheadOfPacman(view, 2)
		if view.Leader == mazes.NoCell {
			return pivot
		}
		leader := a.Maze.Point(view.Leader)
		return mazes.Point{X: 2*pivot.X - leader.X, Y: 2*pivot.Y - leader.Y}
	})
}

// Clyde is the arcade's orange ghost: he aims at Pac-Man from afar, and at his
// own corner once the cell that he came from is within eight of him.
func Clyde() pacman.Behaviour {
	clyde := arcadeGhost("clyde", 3, func(a *aimer, view pacman.View) mazes.Point {
		const shyWithin = 8
		previous, target := stepFrom(a.Maze.Point(view.Cell), view.Heading, -1), a.Maze.Point(view.Pacman)
		if squaredDistance(previous, target) < shyWithin*shyWithin {
			return a.corner
		}
		return target
	})
	clyde.IgnoresPacmanHeading = true
	return clyde
}

// aimer is one arcade ghost in one maze. Its memory is the set that holds the
// move it has chosen for its cell, or is empty.
type aimer struct {
	pacman.Setting
	corner      mazes.Point
	chaseTarget func(*aimer, pacman.View) mazes.Point
}

func arcadeGhost(name string, corner int, chaseTarget func(*aimer, pacman.View) mazes.Point) pacman.Behaviour {
	return pacman.Behaviour{Name: name, New: func(setting pacman.Setting) pacman.Policy {
		a := &aimer{setting, setting.Maze.ScatterTarget(corner), chaseTarget}
		return pacman.Policy{Choose: a.choose, Weigh: panicOdds, Remember: a.plan}
	}}
}

func (a *aimer) plan(view pacman.View) int32 {
	if view.Legal.Len() == 1 || view.Mode == pacman.Flee {
		return 0
	}
	return int32(a.aim(view))
}

func (a *aimer) choose(view pacman.View) mazes.Moves {
	switch planned := mazes.Moves(view.Memory) & view.Legal; {
	case planned != 0:
		return planned
	case view.Mode != pacman.Flee:
		return a.aim(view)
	case a.Avoids && view.Pacman != mazes.NoCell:
		return a.avoid(view)
	default:
		return 0 // leaves it to panicOdds
	}
}

func (a *aimer) aim(view pacman.View) mazes.Moves {
	target := a.corner
	if view.Mode == pacman.Chase && view.Pacman != mazes.NoCell {
		target = a.chaseTarget(a, view)
	}
	at := a.Maze.Point(view.Cell)
	nearest := cheapest(view.Legal, func(move mazes.Move) int { return squaredDistance(stepFrom(at, move, 1), target) })
	return breakTie(nearest, a.Ties)
}

// avoid returns the moves that lead away from Pac-Man, or else those that close in least.
func (a *aimer) avoid(view pacman.View) mazes.Moves {
	at, threat := a.Maze.Point(view.Cell), a.Maze.Point(view.Pacman)
	return cheapest(view.Legal, func(move mazes.Move) int {
		return max(0, squaredDistance(at, threat)-squaredDistance(stepFrom(at, move, 1), threat))
	})
}

// panicOdds tries a random direction, and then the next ones clockwise until one is open.
func panicOdds(view pacman.View) (odds pacman.Odds) {
	for move := range mazes.Directions.All() {
		for range 3 {
			if !view.Legal.Has(move) {
				move = move.Right()
			}
		}
		odds[move] += 0.25
	}
	return odds
}

// aheadOfPacman keeps the arcade's overflow: facing north, ahead is also to the west.
func (a *aimer) aheadOfPacman(view pacman.View, cells int) mazes.Point {
	ahead := stepFrom(a.Maze.Point(view.Pacman), view.PacmanHeading, cells)
	if view.PacmanHeading == mazes.North {
		ahead.X -= cells
	}
	return ahead
}
