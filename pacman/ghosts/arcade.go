package ghosts

import (
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
)

// Blinky is the arcade's red ghost: it aims at Pac-Man.
//
// All four arcade ghosts take the move that ends nearest to their target in a
// straight line. They choose as they arrive in a cell, a move ahead of acting.
// In scatter phases, and while they cannot see Pac-Man, they aim at their corners.
func Blinky() pacman.Behaviour {
	return pacman.Behaviour{Name: "blinky", IgnoresPacmanHeading: true, New: blinky.policy}
}

// Pinky is the arcade's pink ghost: it aims four cells ahead of Pac-Man.
func Pinky() pacman.Behaviour { return pacman.Behaviour{Name: "pinky", New: pinky.policy} }

// Inky is the arcade's cyan ghost: it aims at the point opposite the first
// ghost, across the cell two ahead of Pac-Man.
func Inky() pacman.Behaviour {
	return pacman.Behaviour{Name: "inky", ReadsLeader: true, New: inky.policy}
}

// Clyde is the arcade's orange ghost: it aims at Pac-Man from afar, and at its
// own corner once the cell that it came from is within eight of Pac-Man.
func Clyde() pacman.Behaviour {
	return pacman.Behaviour{Name: "clyde", IgnoresPacmanHeading: true, New: clyde.policy}
}

// personality is one of the four, in the order of the maze's scatter targets.
type personality int

const (
	blinky personality = iota
	pinky
	inky
	clyde
)

func (p personality) policy(setting pacman.Setting) pacman.Policy {
	a := newArcadeGhost(setting, p)
	choose := func(view pacman.View) mazes.Moves {
		switch {
		case view.Mode != pacman.Flee:
			return a.aim(view.Cell, view.Legal, a.target(&view))
		case a.Avoids && view.Pacman != mazes.NoCell:
			return a.avoid(view)
		case a.PacBotTargets:
			return view.Legal
		default:
			return 0 // leaves it to frightenedOdds
		}
	}
	return pacman.Policy{Choose: choose, Weigh: frightenedOdds, ChoosesOnArrival: true}
}

// arcadeGhost is one arcade ghost in one maze.
type arcadeGhost struct {
	pacman.Setting
	personality personality
	corner      mazes.Point
	// northShift is 1 for the arcade's overflow bug: facing north, ahead is also to the west.
	northShift int
	// bias[legal moves][direction] is added to 16 times the dot product in aim, so
	// that one max picks the move. It is very negative for an illegal move, breaks
	// ties with bits 2-3, and holds the direction in bits 0-1.
	bias [16][4]int
}

func newArcadeGhost(setting pacman.Setting, p personality) *arcadeGhost {
	a := &arcadeGhost{Setting: setting, personality: p, corner: setting.Maze.ScatterTarget(int(p)), northShift: 1}
	if setting.PacBotTargets {
		if a.northShift = 0; p <= pinky {
			a.corner.Y--
		}
	}
	for legal := range mazes.Directions + 1 {
		for rank, move := range setting.Ties {
			a.bias[legal][move] = (3-rank)<<2 | int(move)
			if !legal.Has(move) {
				a.bias[legal][move] -= 1 << 30
			}
		}
	}
	return a
}

func (a *arcadeGhost) target(view *pacman.View) mazes.Point {
	if view.Mode == pacman.Scatter || view.Pacman == mazes.NoCell {
		return a.corner
	}
	pacmanAt := a.Maze.Point(view.Pacman)
	switch a.personality {
	case pinky:
		return a.ahead(pacmanAt, view.PacmanHeading, 4)
	case inky:
		pivot := a.ahead(pacmanAt, view.PacmanHeading, 2)
		leader := pivot
		if view.Leader != mazes.NoCell {
			leader = a.Maze.Point(view.Leader)
		} else if a.PacBotTargets {
			leader = mazes.Point{X: 32, Y: 32} // where the server keeps a ghost that is off the board
		}
		return mazes.Point{X: 2*pivot.X - leader.X, Y: 2*pivot.Y - leader.Y}
	case clyde:
		const retreatWithin = 8
		if squaredDistance(stepFrom(a.Maze.Point(view.Cell), view.Heading, -1), pacmanAt) < retreatWithin*retreatWithin {
			return a.corner
		}
	}
	return pacmanAt
}

func (a *arcadeGhost) ahead(from mazes.Point, heading mazes.Move, cells int) mazes.Point {
	to := stepFrom(from, heading, cells)
	if heading == mazes.North {
		to.X -= cells * a.northShift
	}
	return to
}

// aim returns the legal move that ends nearest to the target. For a unit move m
// and the offset d to the target, |d - m|² = |d|² - 2 d·m + 1, so that is the
// move with the greatest dot product d·m.
func (a *arcadeGhost) aim(from mazes.Cell, legal mazes.Moves, target mazes.Point) mazes.Moves {
	at, bias := a.Maze.Point(from), &a.bias[legal&mazes.Directions]
	east, south := (target.X-at.X)<<4, (target.Y-at.Y)<<4
	best := max(bias[mazes.North]-south, bias[mazes.East]+east, bias[mazes.South]+south, bias[mazes.West]-east)
	return mazes.Only(mazes.Move(best & 3))
}

// avoid returns the moves that lead away from Pac-Man, or else those that close in least.
func (a *arcadeGhost) avoid(view pacman.View) mazes.Moves {
	at, threat := a.Maze.Point(view.Cell), a.Maze.Point(view.Pacman)
	return cheapest(view.Legal, func(move mazes.Move) int {
		return max(0, squaredDistance(at, threat)-squaredDistance(stepFrom(at, move, 1), threat))
	})
}

// frightenedOdds tries a random direction, and then the next ones clockwise until one is open.
func frightenedOdds(view pacman.View) (odds pacman.Odds) {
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
