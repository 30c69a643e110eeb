package pacman

import (
	"strconv"

	"github.com/pacrl/pacrl/mazes"
)

// Actor is Pac-Man or one of the ghosts.
type Actor int

// Pacman is the player.
const Pacman Actor = 0

// Ghost returns the actor of ghost i, counted from 0 in the maze's order.
func Ghost(i int) Actor { return Actor(i + 1) }

// Index returns the i of Ghost(i), or -1 for Pac-Man.
func (a Actor) Index() int { return int(a) - 1 }

// String returns "Pac-Man", or "ghost 1" for Ghost(0), as mazes number them.
func (a Actor) String() string {
	if a == Pacman {
		return "Pac-Man"
	}
	return "ghost " + strconv.Itoa(int(a))
}

// GhostState is one ghost on the board.
type GhostState struct {
	// Cell is NoCell for an Absent ghost.
	Cell mazes.Cell
	// Memory belongs to the ghost's [Policy].
	Memory int32
	// Wait is the ticks from Pac-Man's next move to the ghost's. Below 0, the ghost moves first.
	Wait int16
	// Scared is how long it stays edible, in the rules' [FrightUnit].
	Scared uint16
	Status GhostStatus
	// Reversing counts down to a forced reversal: at 1, its next move goes back.
	// In lockstep, 1 is added if the next move goes back, 2 if the second does,
	// and 4 for each reversal in a row from the third on.
	Reversing uint8
	Heading   mazes.Move
	// Between means that it is half-way from Cell to the next cell along
	// Heading. Only a scared ghost can be.
	Between bool
}

// GhostStatus says what a ghost is doing.
type GhostStatus uint8

// The statuses of a ghost.
const (
	// Roaming ghosts follow their behaviour, or the shortest way out of the house.
	Roaming GhostStatus = iota
	// Waiting ghosts stand still until Pac-Man has eaten enough.
	Waiting
	// Returning ghosts were eaten, and travel home as harmless eyes.
	Returning
	// Absent ghosts are out of the observer's sight. They touch nobody and can only Stop.
	Absent
)

// Dangerous reports whether touching the ghost would kill Pac-Man.
func (g GhostState) Dangerous() bool { return g.Status <= Waiting && g.Scared == 0 }

// AbsentGhost returns the state of a ghost that is not on the board.
func AbsentGhost() GhostState { return absentGhost }

var absentGhost = GhostState{Cell: mazes.NoCell, Wait: maxWait, Heading: mazes.Stop, Status: Absent}

// Position returns the ghost's x and y, which end in .5 between cells.
// An Absent ghost is at -1, -1.
func (g GhostState) Position(maze *mazes.Maze) (x, y float64) {
	if g.Status == Absent {
		return -1, -1
	}
	at, ahead := maze.Point(g.Cell), mazes.Point{}
	if g.Between {
		ahead = g.Heading.Offset()
	}
	return float64(2*at.X+ahead.X) / 2, float64(2*at.Y+ahead.Y) / 2
}
