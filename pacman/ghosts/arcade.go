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
	return pacman.Behaviour{Name: "blinky", IgnoresPacmanHeading: true, New: blinky.policy}
}

// Pinky is the arcade's pink ghost: she aims four cells ahead of Pac-Man.
func Pinky() pacman.Behaviour { return pacman.Behaviour{Name: "pinky", New: pinky.policy} }

// Inky is the arcade's cyan ghost: he aims at the point opposite the first
// ghost, across the cell two ahead of Pac-Man.
func Inky() pacman.Behaviour {
	return pacman.Behaviour{Name: "inky", ReadsLeader: true, New: inky.policy}
}

// Clyde is the arcade's orange ghost: he aims at Pac-Man from afar, and at his
// own corner once the cell that he came from is within eight of him.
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
	a := newAimer(setting, p)
	choose := func(view pacman.View) mazes.Moves {
		switch {
		case view.Mode != pacman.Flee:
			return a.aim(view.Cell, view.Legal, a.target(&view))
		case a.Avoids && view.Pacman != mazes.NoCell:
			return a.avoid(view)
		default:
			return 0 // leaves it to panicOdds
		}
	}
	return pacman.Policy{Choose: choose, Weigh: panicOdds, ChoosesOnArrival: true}
}

// aimer is one arcade ghost in one maze.
type aimer struct {
	pacman.Setting
	personality personality
	corner      mazes.Point
	// bias is added to each direction's gain, by legal moves. It rules out the
	// illegal ones, breaks ties, and holds the direction in its two lowest bits.
	bias [16][4]int
}

func newAimer(setting pacman.Setting, p personality) *aimer {
	a := &aimer{Setting: setting, personality: p, corner: setting.Maze.ScatterTarget(int(p))}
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

func (a *aimer) target(view *pacman.View) mazes.Point {
	if view.Mode == pacman.Scatter || view.Pacman == mazes.NoCell {
		return a.corner
	}
	prey := a.Maze.Point(view.Pacman)
	switch a.personality {
	case pinky:
		return ahead(prey, view.PacmanHeading, 4)
	case inky:
		pivot := ahead(prey, view.PacmanHeading, 2)
		if view.Leader == mazes.NoCell {
			return pivot
		}
		leader := a.Maze.Point(view.Leader)
		return mazes.Point{X: 2*pivot.X - leader.X, Y: 2*pivot.Y - leader.Y}
	case clyde:
		const shyWithin = 8
		if squaredDistance(stepFrom(a.Maze.Point(view.Cell), view.Heading, -1), prey) < shyWithin*shyWithin {
			return a.corner
		}
	}
	return prey
}

// ahead keeps the arcade's overflow: facing north, ahead is also to the west.
func ahead(from mazes.Point, heading mazes.Move, cells int) mazes.Point {
	to := stepFrom(from, heading, cells)
	if heading == mazes.North {
		to.X -= cells
	}
	return to
}

// aim returns the legal move that ends nearest to the target. That is the one
// that gains most along its own axis, so no distance need be worked out.
func (a *aimer) aim(from mazes.Cell, legal mazes.Moves, target mazes.Point) mazes.Moves {
	at, bias := a.Maze.Point(from), &a.bias[legal&mazes.Directions]
	east, south := (target.X-at.X)<<4, (target.Y-at.Y)<<4
	best := max(bias[mazes.North]-south, bias[mazes.East]+east, bias[mazes.South]+south, bias[mazes.West]-east)
	return mazes.Only(mazes.Move(best & 3))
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
