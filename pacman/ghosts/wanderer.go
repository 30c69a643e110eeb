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
			c := sightChaser{setting.Maze, hasTunnel(setting.Maze)}
			return pacman.Policy{Wander: wander, Choose: func(view pacman.View) mazes.Moves {
				towards := c.towards(view.Cell, view.Pacman, view.Legal)
				if view.Mode == pacman.Flee {
					return view.Legal &^ towards
				}
				return towards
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

type sightChaser struct {
	maze      *mazes.Maze
	hasTunnel bool
}

// towards returns the move along the corridor in which the target stands. Where
// sight reaches round corners or through a tunnel, it takes a shortest path.
func (c sightChaser) towards(cell, target mazes.Cell, legal mazes.Moves) mazes.Moves {
	if !c.hasTunnel && c.maze.InLine(cell, target) {
		from, to := c.maze.Point(cell), c.maze.Point(target)
		return straightTowards[1+sign(to.Y-from.Y)][1+sign(to.X-from.X)]
	}
	return cheapest(legal, func(move mazes.Move) int { return c.maze.Distance(c.maze.Next(cell, move), target) })
}

var straightTowards = [3][3]mazes.Moves{
	{0, 1 << mazes.North, 0},
	{1 << mazes.West, 0, 1 << mazes.East},
	{0, 1 << mazes.South, 0},
}

func sign(n int) int { return max(-1, min(n, 1)) }

func hasTunnel(maze *mazes.Maze) bool {
	for cell := range mazes.Cell(maze.Cells()) {
		if maze.InTunnel(cell) {
			return true
		}
	}
	return false
}
