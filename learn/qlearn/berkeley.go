package qlearn

import (
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
)

// Berkeley returns the four features of the SimpleExtractor in UC Berkeley's
// Pac-Man projects (http://ai.berkeley.edu). They know nothing of power
// pellets, and fear a scared ghost like any other.
func Berkeley() FeatureSet {
	return FeatureSet{
		Name:     "berkeley",
		Features: []string{"bias", "ghosts_one_step_away", "eats_food", "closest_food"},
		New: func(model pacman.Model) Extractor {
			return &berkeley{keepsGoing: model.Rules().Pacman.KeepsGoing}
		},
	}
}

type berkeley struct {
	// keepsGoing means that Stop carries Pac-Man on along his heading.
	keepsGoing bool
	obs        *pacman.Observation
	pellets    pelletMap
}

func (b *berkeley) Look(obs *pacman.Observation) {
	b.obs = obs
	b.pellets.look(obs)
}

func (b *berkeley) Extract(move mazes.Move, features []float64) {
	const bias, ghostsOneStepAway, eatsFood, closestFood = 0, 1, 2, 3
	maze := b.obs.Maze()
	if move == mazes.Stop && b.keepsGoing && b.obs.Legal().Has(b.obs.Heading()) {
		move = b.obs.Heading()
	}
	cell := maze.Next(b.obs.Pacman(), move)
	ghosts := b.ghostsBeside(cell)
	distance := b.pellets.nearest(cell, mazes.Pellet)

	features[bias] = 1.0 / scale
	features[ghostsOneStepAway] = float64(ghosts) / scale
	if ghosts == 0 && distance == 0 {
		features[eatsFood] = 1.0 / scale
	}
	if distance != mazes.Unreachable {
		features[closestFood] = float64(distance) / float64(scale*maze.Width()*maze.Height())
	}
}

// ghostsBeside counts the ghosts in the cell or a step from it.
func (b *berkeley) ghostsBeside(cell mazes.Cell) (count int) {
	maze := b.obs.Maze()
	for i := range b.obs.Ghosts() {
		g := b.obs.Ghost(i)
		if g.Between && (g.Heading == mazes.East || g.Heading == mazes.North) {
			g.Cell = maze.Neighbour(g.Cell, g.Heading) // Berkeley rounds east and north
		}
		for move := range mazes.Stop + 1 {
			if g.Status != pacman.Absent && maze.Neighbour(cell, move) == g.Cell {
				count++
				break
			}
		}
	}
	return count
}
