package greedy

import (
	"math"

	"github.com/pacrl/pacrl/internal/bfs"
	"github.com/pacrl/pacrl/mazes"
)

const (
	// fallbackDistance makes the fallback's choice worth as much as a pellet this far away.
	fallbackDistance = 10
	// maxDetour is how far beyond the nearest remembered pellet Pac-Man looks for others.
	maxDetour = 10
	// deathRadius is how near the mean place of death a pellet loses half its worth.
	deathRadius = 5
)

// pelletGains returns what the pellets down each corridor are worth, and
// whether Pac-Man knows of any.
func (a *Agent) pelletGains(moves mazes.Moves) (gains byMove, found bool) {
	empty := moves
	for move := range moves.All() {
		distance := 1
		for cell := a.maze.Next(a.here, move); cell != mazes.NoCell && cell != a.here; cell = a.maze.Next(cell, move) {
			if a.item(cell) != mazes.Empty {
				gains[move] += a.pelletWorth(cell, distance)
				empty = empty.Without(move)
			}
			distance++
		}
	}
	if !a.options.RememberPellets {
		return gains, empty != moves
	}
	for move, pellet := range a.nearestPellets(moves, empty) {
		if pellet.Steps > 0 {
			gains[move] = a.pelletWorth(pellet.Cell, pellet.Steps)
		}
	}
	return gains, true
}

// item returns what Pac-Man knows to lie in a cell.
func (a *Agent) item(cell mazes.Cell) mazes.Item {
	if a.options.RememberPellets {
		return a.pellets.Item(cell)
	}
	return a.obs.Item(cell)
}

func (a *Agent) pelletWorth(cell mazes.Cell, distance int) float64 {
	value := a.options.PelletValue
	if death, ok := a.deaths.Mean(); ok && a.options.AvoidDeaths {
		if p := a.position(cell); math.Abs(p.X-death.X)+math.Abs(p.Y-death.Y) <= deathRadius {
			value /= 2
		}
	}
	return a.options.discounted(value, distance)
}

// nearestPellets returns, for the wanted ones of the moves, the nearest uneaten
// pellet to which that move is the shortest way. A move that has none
// within maxDetour gets a place of 0 steps.
func (a *Agent) nearestPellets(moves, wanted mazes.Moves) (nearest [mazes.Stop]bfs.Place) {
	limit := mazes.Unreachable
	a.searchAlong(moves)
	for at, ok := a.search.Next(); ok && wanted != 0 && at.Steps <= limit; at, ok = a.search.Next() {
		if a.pellets.Item(at.Cell) != mazes.Empty {
			limit = min(limit, at.Steps+maxDetour)
			if wanted.Has(at.First) {
				nearest[at.First], wanted = at, wanted.Without(at.First)
			}
		}
		a.search.Spread(at, mazes.Directions)
	}
	return nearest
}

// explore returns the fallback's choice among the moves.
func (a *Agent) explore(moves mazes.Moves) mazes.Move {
	heading := a.obs.Heading()
	switch a.options.Fallback {
	case WallWalk:
		return firstOpen(moves, mazes.Only(heading.Right()), mazes.Only(heading), mazes.Only(heading.Left())).First()
	case BreadthFirst:
		a.searchAlong(moves)
		for at, ok := a.search.Next(); ok; at, ok = a.search.Next() {
			if a.pellets.Item(at.Cell) != mazes.Empty {
				return at.First
			}
			a.search.Spread(at, mazes.Directions)
		}
	}
	return firstOpen(moves, mazes.Only(a.walking), moves.Without(heading.Reverse())).Pick(a.random.Uint32())
}
