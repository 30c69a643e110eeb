package memory

import (
	"errors"
	"fmt"
	"math"
)

// ErrNeverArrives is what [Project] wraps for an object that moves away from
// the line or parallel to it.
var ErrNeverArrives = errors.New("never arrives")

// Project returns where an object crosses the line X = lineX, if it keeps its
// speed and bounces off the sides Y = 0 and Y = width.
func Project(position, velocity Vector, lineX, width float64) (Vector, error) {
	switch {
	case !finite(position.X, position.Y, velocity.X, velocity.Y, lineX):
		return Vector{}, fmt.Errorf("position %v, velocity %v and line x = %v must all be finite", position, velocity, lineX)
	case width <= 0 || !finite(width):
		return Vector{}, fmt.Errorf("the width is %v, but must be finite and above 0", width)
	case position.Y < 0 || position.Y > width:
		return Vector{}, fmt.Errorf("position %v is outside the sides y = 0 and y = %v", position, width)
	case position.X == lineX:
		return position, nil
	}
	steps := (lineX - position.X) / velocity.X
	// A bounce is a straight path through a mirror image of the board, and the
	// images repeat every two widths.
	straight := position.Y + float64(steps*velocity.Y)
	if steps < 0 || !finite(straight) {
		return Vector{}, fmt.Errorf("an object at %v with velocity %v %w at x = %v", position, velocity, ErrNeverArrives, lineX)
	}
	return Vector{lineX, math.Abs(math.Remainder(straight, 2*width))}, nil
}

func finite(values ...float64) bool {
	for _, v := range values {
		if math.IsNaN(v) || math.IsInf(v, 0) {
			return false
		}
	}
	return true
}
