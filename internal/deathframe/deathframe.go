// Package deathframe rebuilds the board at a death that leaves lives. The engine has
// replaced it with a fresh one by the end of the step, but viewers want to show it.
package deathframe

import (
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
)

// Board plays the fatal step from s again up to the last harmless move, and puts
// Pac-Man and his killer where they met. byDice says that the ghosts moved by
// the state's seed; otherwise the other ghosts stay where the step found them.
func Board(env *pacman.Env, s pacman.State, move mazes.Move, death pacman.Events, byDice bool) pacman.State {
	for first := true; first || byDice && env.Model().Turn(&s.World) != pacman.Pacman; first = false {
		next := s
		if result, err := env.TakeTurn(&next, move); err != nil || result.Died {
			break
		}
		s, move = next, env.GhostMove(&next)
	}
	facing := func(from mazes.Cell, heading mazes.Move) mazes.Move {
		for direction := range mazes.Directions.All() {
			if s.Maze().Neighbour(from, direction) == death.DeathCell {
				return direction
			}
		}
		return heading
	}
	killer := s.Ghost(int(death.Killer))
	// Neither can fail: both stood in that cell a moment later.
	_ = s.SetPacman(death.DeathCell, facing(s.Pacman(), s.Heading()))
	_ = s.SetGhost(int(death.Killer), pacman.GhostState{Cell: death.DeathCell, Heading: facing(killer.Cell, killer.Heading)})
	return s
}
