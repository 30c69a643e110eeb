package pacman

import "strconv"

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
