package ghosts

import (
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
)

// Wanderer is the ghost of pacBuzz. It goes straight on until a wall makes it
// choose, and then picks at random, but never the way it came. On sight of
// Pac-Man it goes for him, turning back if need be; scared, it goes any other way.
func Wanderer() pacman.Behaviour {
	return pacman.Behaviour{
		Name:                 "wanderer",
		Reverses:             true,
		IgnoresPacmanHeading: true,
		New: func(setting pacman.Setting) pacman.Policy {
			return pacman.Policy{Wander: wander, Choose: func(view pacman.View) mazes.Moves {
				if view.Mode == pacman.Flee {
					return view.Legal &^ towardsPacman(setting.Maze, view)
				}
				return towardsPacman(setting.Maze, view)
			}}
		},
	}
}

func wander(legal mazes.Moves, heading mazes.Move) mazes.Moves {
	if straight := legal & mazes.Only(heading); straight != 0 {
		return straight
	}
	return legal.Without(heading.Reverse())
}

// towardsPacman returns the moves along the corridor in which he stands. A
// ghost whose sight reaches round corners takes a shortest path instead.
func towardsPacman(maze *mazes.Maze, view pacman.View) mazes.Moves {
	if maze.InLine(view.Cell, view.Pacman) {
		return cheapest(view.Legal, func(move mazes.Move) int { return straightDistance(maze, view.Cell, move, view.Pacman) })
	}
	return cheapest(view.Legal, func(move mazes.Move) int { return maze.Distance(maze.Next(view.Cell, move), view.Pacman) })
}

// straightDistance counts the steps in one direction from a cell to another.
func straightDistance(maze *mazes.Maze, from mazes.Cell, direction mazes.Move, to mazes.Cell) int {
	steps := 1
	for cell := maze.Next(from, direction); cell != mazes.NoCell && cell != from; cell = maze.Next(cell, direction) {
		if cell == to {
			return steps
		}
		steps++
	}
	return mazes.Unreachable
}
