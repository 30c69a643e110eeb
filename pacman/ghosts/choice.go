package ghosts

import (
	"math"

	"github.com/pacrl/pacrl/mazes"
)

// cheapest returns those of the moves that cost least.
func cheapest(moves mazes.Moves, cost func(mazes.Move) int) (best mazes.Moves) {
	least := math.MaxInt
	for move := range moves.All() {
		switch c := cost(move); {
		case c < least:
			least, best = c, mazes.Only(move)
		case c == least:
			best = best.With(move)
		}
	}
	return best
}

// stepFrom returns the point that many cells along a direction, walls or not.
func stepFrom(p mazes.Point, direction mazes.Move, cells int) mazes.Point {
	offset := direction.Offset()
	return mazes.Point{X: p.X + cells*offset.X, Y: p.Y + cells*offset.Y}
}

func squaredDistance(a, b mazes.Point) int {
	dx, dy := a.X-b.X, a.Y-b.Y
	return dx*dx + dy*dy
}
