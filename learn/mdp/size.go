package mdp

import (
	"context"
	"math"
	"math/rand/v2"

	"github.com/pacrl/pacrl/internal/dice"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
)

// plainlyExceeds tells a huge game from a small one without listing it, by the
// birthday paradox. Among n independent draws from at most N states, at least
// n²/2N pairs are expected to be equal, however uneven the odds. So if 50 are
// due and no more than 8 turn up, there are more than N states; the chance of
// being wrong is below one in a billion.
func plainlyExceeds(ctx context.Context, model pacman.Model, start *pacman.World, limit int) bool {
	const due, allowed = 50, 8
	var key []byte
	var path []pacman.World
	random, seen := dice.New(0), map[string]bool{}
	for draw := range int(math.Sqrt(2*due*float64(limit))) + allowed {
		path = wander(model, append(path[:0], *start), random)
		key = path[len(path)-1].AppendKey(key[:0])
		seen[string(key)] = true
		if repeats := draw + 1 - len(seen); repeats > allowed || ctx.Err() != nil {
			return false
		}
	}
	return true
}

// wander extends a path of worlds at random. It backs away from deaths and
// wins, near which many paths would end in the same few states.
func wander(model pacman.Model, path []pacman.World, random *rand.Rand) []pacman.World {
	const shortest, longest, mostTries, mostBack = 30, 60, 400, 12
	length, seed := shortest+random.IntN(longest-shortest), random.Uint64()
	for try := 0; len(path) < length && try < mostTries; try++ {
		w := path[len(path)-1]
		moves := model.Legal(&w)
		if ahead := moves.Without(mazes.Stop).Without(w.Heading().Reverse()); ahead != 0 && random.IntN(4) > 0 {
			moves = ahead
		}
		if model.Advance(&w, moves.Pick(random.Uint32()), seed); w.Over() || w.Events().Died {
			path = path[:max(1, len(path)-random.IntN(mostBack))]
		} else {
			path = append(path, w)
		}
	}
	return path
}
