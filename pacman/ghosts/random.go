package ghosts

import "github.com/pacrl/pacrl/pacman"

// Random picks evenly among the ways ahead, and turns back only in a dead end.
// It is the RandomGhost of UC Berkeley's Pac-Man projects.
func Random() pacman.Behaviour { return pacman.Behaviour{Name: "random"} }

// RandomWalk picks evenly among all open directions, the way back too. It is
// what Pac-Man expects of a driven team that may turn back.
func RandomWalk() pacman.Behaviour { return pacman.Behaviour{Name: "random-walk", Reverses: true} }

// Free may also turn back and stand still. Left alone it moves at random; it
// is meant to be driven from outside, with [pacman.Env.TakeTurn] or a recording.
func Free() pacman.Behaviour { return pacman.Behaviour{Name: "free", Reverses: true, Stops: true} }
