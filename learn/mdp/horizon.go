package mdp

import (
	"context"
	"fmt"
	"math"

	"github.com/pacrl/pacrl/pacman"
)

// OptimumWithinLimit is [Optimum] for the game as it is played, which ends after
// the rules' MaxSteps. It is right to within 0.001. Besides what Optimum refuses,
// it refuses a game that would take more than a few seconds.
func OptimumWithinLimit(ctx context.Context, model pacman.Model) (float64, error) {
	steps := model.Rules().MaxSteps
	if steps == 0 {
		return Optimum(ctx, model)
	}
	game, err := enumerateForOptimum(ctx, model)
	if err != nil {
		return 0, err
	}
	return game.backwardInduction(ctx, steps)
}

// backwardInduction returns the value of the start with n steps left:
//
//	V₀(s) = 0,  Vₙ(s) = max R(s, a) + Σ P(s' | s, a) Vₙ₋₁(s')
func (t *table) backwardInduction(ctx context.Context, steps int) (float64, error) {
	const tolerance, mostUpdates = 1e-3, 1e9
	values, previous := make([]float64, t.states()), make([]float64, t.states())
	for n := 1; n <= steps; n++ {
		if err := ctx.Err(); err != nil {
			return 0, err
		}
		if float64(n)*float64(len(t.next)+len(t.rewards)) > mostUpdates {
			return 0, fmt.Errorf("%w: %d states over %d steps", ErrTooLarge, t.states(), steps)
		}
		values, previous = previous, values
		change := 0.0
		for state := range values {
			values[state] = math.Inf(-1)
			for action, end := t.actions(int32(state)); action < end; action++ {
				q := t.rewards[action]
				next, odds := t.outcomes(action)
				for i := range next {
					q += float64(odds[i] * previous[next[i]])
				}
				values[state] = max(values[state], q)
			}
			change = max(change, math.Abs(values[state]-previous[state]))
		}
		// No later step changes a value by more than this one did.
		if change*float64(steps-n) <= tolerance {
			break
		}
	}
	return values[0], nil
}
