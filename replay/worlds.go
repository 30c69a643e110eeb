package replay

import (
	"errors"

	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
)

// OfWorlds shows a game that was played elsewhere, such as on the PacBot server, from its world
// at the start and after each step. Steps may be missing. The notes are shown to the reader.
func OfWorlds(env *pacman.Env, worlds []pacman.World, notes ...string) (*Game, error) {
	if len(worlds) == 0 {
		return nil, errors.New("a game needs a world to start from")
	}
	for i := range worlds {
		if err := env.Check(&pacman.State{World: worlds[i]}); err != nil {
			return nil, err
		}
	}
	start := pacman.State{World: worlds[0]}
	g := &Game{env: env, moments: []moment{{state: start}}, last: start, notes: notes, unseeded: true}
	for _, w := range worlds[1:] {
		before, first := g.last, len(g.moments)
		if err := g.add(decision{move: moveBetween(&before.World, &w)}, pacman.State{World: w}, false); err != nil {
			return g, g.end(err)
		}
		eaten := before.PelletsLeft() + before.PowerPelletsLeft() - w.PelletsLeft() - w.PowerPelletsLeft()
		if eaten > 1 || w.Steps() != before.Steps()+1 {
			for i := first; i < len(g.moments); i++ {
				g.moments[i].skipped = true
			}
		}
	}
	return g, nil
}

// moveBetween returns the move with which Pac-Man ended a step.
func moveBetween(before, after *pacman.World) mazes.Move {
	to := after.Pacman()
	if events := after.Events(); events.Died {
		to = events.DeathCell
	} else if events.Cleared {
		board := atLastItem(pacman.State{World: *before}, events.Ate)
		to = board.Pacman()
	}
	for move := range mazes.Directions.All() {
		if before.Maze().Neighbour(before.Pacman(), move) == to {
			return move
		}
	}
	if to == before.Pacman() {
		return mazes.Stop
	}
	return after.Heading()
}
