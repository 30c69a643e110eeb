package mdp

import (
	"context"
	"math"
	"math/rand/v2"

	"github.com/pacrl/pacrl/internal/dice"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
)

// checkSize refuses a game that is far past the limit.
func checkSize(ctx context.Context, model pacman.Model, start pacman.World, limit int) error {
	if probablyExceeds(ctx, model, &start, limit) {
		return errTooMany(model, limit, "states")
	}
	return nil
}

// probablyExceeds estimates a game's size, without listing it, from birthday
// collisions of random walks. Among n independent draws from at most N states, at
// least n²/2N pairs are expected to be equal, whatever the distribution. So if 50 are
// expected and no more than 8 turn up, there are more than N states; the chance of
// being wrong is below one in a billion.
//
// Short walks spread best in a small maze, and long ones where the ghosts are deterministic.
func probablyExceeds(ctx context.Context, model pacman.Model, start *pacman.World, limit int) bool {
	return fewCollisions(ctx, model, start, limit, 30) || fewCollisions(ctx, model, start, limit, 90)
}

// fewCollisions is the test of probablyExceeds, on the last states of walks
// whose length is from steps to 2 × steps.
func fewCollisions(ctx context.Context, model pacman.Model, start *pacman.World, limit, steps int) bool {
	const expected, allowed = 50, 8
	var key []byte
	var path []pacman.World
	random, seen := dice.New(0), map[string]bool{}
	for draw := range int(math.Sqrt(2*expected*float64(limit))) + allowed {
		path = randomWalk(model, append(path[:0], *start), steps+random.IntN(steps), random)
		key = path[len(path)-1].AppendKey(key[:0])
		seen[string(key)] = true
		if collisions := draw + 1 - len(seen); collisions > allowed || ctx.Err() != nil {
			return false
		}
	}
	return true
}

// randomWalk extends a path of worlds. It backtracks from deaths and wins, near which
// many paths would end in the same few states.
func randomWalk(model pacman.Model, path []pacman.World, length int, random *rand.Rand) []pacman.World {
	const triesPerStep, maxBacktrack = 8, 12
	seed := random.Uint64()
	for try := 0; len(path) < length && try < triesPerStep*length; try++ {
		w := path[len(path)-1]
		moves := model.Legal(&w)
		if ahead := moves.Without(mazes.Stop).Without(w.Heading().Reverse()); ahead != 0 && random.IntN(4) > 0 {
			moves = ahead
		}
		if model.Advance(&w, moves.Pick(random.Uint32()), seed); w.Over() || w.Events().Died {
			path = path[:max(1, len(path)-random.IntN(maxBacktrack))]
		} else {
			path = append(path, w)
		}
	}
	return path
}
