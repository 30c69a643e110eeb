// Package ghosts has the built-in ghost behaviours. Any of them plays under
// any rule set: put it in the rules' team. To write your own, see
// [pacman.Behaviour] and the example, or package rulebased.
package ghosts

import "github.com/pacrl/pacrl/pacman"

// All returns every built-in behaviour.
func All() []pacman.Behaviour {
	return []pacman.Behaviour{
		Random(), Directional(), Wanderer(), Tracker(),
		Blinky(), Pinky(), Inky(), Clyde(),
		Behind(), Ahead(), Direct(), Roamer(),
		Free(), RandomWalk(),
	}
}
