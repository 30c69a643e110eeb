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
//
// Short walks spread best in a small maze, and long ones where ghosts play no dice.
func plainlyExceeds(ctx context.Context, model pacman.Model, start *pacman.World, limit int) bool {
	return seldomRepeats(ctx, model, start, limit, 30) || seldomRepeats(ctx, model, start, limit, 90)
}

// seldomRepeats draws states at the ends of walks of one to two times so many steps.
func seldomRepeats(ctx context.Context, model pacman.Model, start *pacman.World, limit, steps int) bool {
	const due, allowed = 50, 8
	var key []byte
	var path []pacman.World
	random, seen := dice.New(0), map[string]bool{}
	for draw := range int(math.Sqrt(2*due*float64(limit))) + allowed {
		path = wander(model, append(path[:0], *start), steps+random.IntN(steps), random)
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
func wander(model pacman.Model, path []pacman.World, length int, random *rand.Rand) []pacman.World {
	const triesPerStep, mostBack = 8, 12
	seed := random.Uint64()
	for try := 0; len(path) < length && try < triesPerStep*length; try++ {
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
