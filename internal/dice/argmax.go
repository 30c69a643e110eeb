package dice

import "math/rand/v2"

// ArgMax returns the i below n with the highest score. It breaks ties uniformly at random.
func ArgMax(n int, score func(i int) float64, r *rand.Rand) (best int) {
	highest, ties := score(0), 1
	for i := 1; i < n; i++ {
		if value := score(i); value > highest {
			best, highest, ties = i, value, 1
		} else if value == highest {
			if ties++; r.IntN(ties) == 0 {
				best = i
			}
		}
	}
	return best
}
