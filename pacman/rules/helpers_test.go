package rules_test

import (
	"testing"

	"github.com/pacrl/pacrl/internal/testutil/fixture"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
)

func newEnv(t *testing.T, r pacman.Rules, mazeName string) *pacman.Env {
	t.Helper()
	return fixture.Env(t, r, fixture.Maze(t, mazeName))
}

// towards returns the first of the moves that ends nearest to a goal.
func towards(maze *mazes.Maze, from mazes.Cell, moves mazes.Moves, goals ...mazes.Cell) mazes.Move {
	best, least := moves.First(), mazes.Unreachable
	for move := range moves.All() {
		for _, goal := range goals {
			if distance := maze.Distance(maze.Next(from, move), goal); distance < least {
				best, least = move, distance
			}
		}
	}
	return best
}

func cellsWith(w *pacman.World, wanted mazes.Item) (cells []mazes.Cell) {
	for cell, item := range w.Items() {
		if item == wanted {
			cells = append(cells, cell)
		}
	}
	return cells
}

// graze returns the move towards the nearest item.
func graze(w *pacman.World) mazes.Move {
	items := append(cellsWith(w, mazes.Pellet), cellsWith(w, mazes.PowerPellet)...)
	return towards(w.Maze(), w.Pacman(), w.Maze().Exits(w.Pacman()), items...)
}
