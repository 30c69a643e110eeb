package uct

import (
	"hash/fnv"
	"math/rand/v2"

	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
)

// Game is a pacrl game as a pomdp.Simulator. An action is a [mazes.Move], and
// the reward is the change in score.
type Game struct {
	Model pacman.Model
	// DeathCost is taken from the reward for each life that is lost.
	DeathCost float64
}

// Actions returns 5: the four directions and Stop.
func (g *Game) Actions() int { return int(mazes.Stop) + 1 }

// Start returns the world in which every episode begins.
func (g *Game) Start(*rand.Rand) pacman.World { return g.Model.Start() }

// Step plays a step. The observation is a hash of what Pac-Man then sees.
func (g *Game) Step(w *pacman.World, action int, r *rand.Rand) (observation uint64, reward float64, done bool) {
	reward = g.advance(w, mazes.Move(action), r)
	obs := g.Model.Observe(w, pacman.Pacman)
	return hash(&obs), reward, w.Over()
}

// advance plays a step, and returns its reward.
func (g *Game) advance(w *pacman.World, move mazes.Move, r *rand.Rand) (reward float64) {
	before := w.Score()
	g.Model.Advance(w, move, r.Uint64())
	if reward = float64(w.Score() - before); w.Events().Died {
		reward -= g.DeathCost
	}
	return reward
}

// hash leaves out the sensor's readings, which the Model does not simulate.
func hash(obs *pacman.Observation) uint64 {
	h := fnv.New64a()
	h.Write(obs.World.AppendKey(make([]byte, 0, 128)))
	return h.Sum64() + uint64(obs.Score())
}

// Legal returns Pac-Man's legal moves.
func (g *Game) Legal(w *pacman.World) []int { return actionLists[g.Model.Legal(w)] }

// Preferred returns the legal moves that neither stop nor turn back.
func (g *Game) Preferred(w *pacman.World) []int {
	return actionLists[g.Model.Legal(w).Without(mazes.Stop).Without(w.Heading().Reverse())]
}

// actionLists has the members of each set of moves.
var actionLists = func() (lists [2 << mazes.Stop][]int) {
	for set := range lists {
		for move := range mazes.Moves(set).All() {
			lists[set] = append(lists[set], int(move))
		}
	}
	return lists
}()
