package belief_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pacrl/pacrl/agents/belief"
	"github.com/pacrl/pacrl/internal/testutil/fixture"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
	"github.com/pacrl/pacrl/pacman/ghosts"
	"github.com/pacrl/pacrl/pacman/rules"
)

// bruteForce is the posterior over whole worlds. It plays all the ghosts at
// once and compares whole observations, so it assumes no independence.
type bruteForce struct {
	model   pacman.Model
	worlds  []pacman.World
	weights []float64
}

func (b *bruteForce) step(now *snapshot) {
	next, index := bruteForce{model: b.model}, map[string]int{}
	want := b.model.Observe(&now.state.World, pacman.Pacman)
	var expand func(w pacman.World, move mazes.Move, weight float64)
	expand = func(w pacman.World, move mazes.Move, weight float64) {
		if b.model.Apply(&w, move); b.model.Turn(&w) != pacman.Pacman {
			for move, p := range b.model.Odds(&w) {
				if p > 0 {
					expand(w, mazes.Move(move), weight*p)
				}
			}
			return
		}
		if b.model.Observe(&w, pacman.Pacman) != want {
			return
		}
		for i := range w.Ghosts() {
			if reading, ok := now.obs.Reading(i); ok {
				weight *= pacman.ReadingOdds(reading, w.Maze().Manhattan(w.Pacman(), w.Ghost(i).Cell))
			}
		}
		key := string(w.AppendKey(nil))
		if k, ok := index[key]; ok {
			next.weights[k] += weight
		} else if weight > 0 {
			index[key] = len(next.worlds)
			next.worlds, next.weights = append(next.worlds, w), append(next.weights, weight)
		}
	}
	for k, w := range b.worlds {
		expand(w, now.move, b.weights[k])
	}
	*b = next
}

func (b *bruteForce) belief(ghost int) []float64 {
	belief, total := make([]float64, b.worlds[0].Maze().Cells()), 0.0
	for _, weight := range b.weights {
		total += weight
	}
	for k := range b.worlds {
		belief[b.worlds[k].Ghost(ghost).Cell] += b.weights[k] / total
	}
	return belief
}

// distance is the total variation distance.
func distance(a, b []float64) (d float64) {
	for i := range a {
		d += math.Abs(a[i]-b[i]) / 2
	}
	return d
}

func TestExactFilterEqualsBruteForce(t *testing.T) {
	directional, following := rules.Berkeley(), rules.Berkeley()
	directional.Name, directional.Ghosts.Team = "directional", []pacman.Behaviour{ghosts.Directional()}
	following.Name, following.Ghosts.Team = "following", []pacman.Behaviour{ghosts.Random(), ghosts.Inky(), ghosts.Inky()}
	for _, r := range append(rules.All(), directional, following) {
		t.Run(r.Name, func(t *testing.T) {
			uncertain := 0
			for seed, sight := range []pacman.Sight{pacman.CorridorSight, pacman.Radius(0), pacman.Radius(2), pacman.CorridorSight} {
				r.Lives, r.Levels, r.Pacman.Sensor = 3, 2, seed >= 2
				env := newEnv(t, r, sight, fixture.Maze(t, loops))
				filter := newFilter(t, env, belief.DefaultFilterOptions())
				truth := bruteForce{env.Model(), []pacman.World{env.Model().Start()}, []float64{1}}
				for step, now := range cautiousWalk(env, uint64(seed), 40) {
					if step > 0 {
						truth.step(&now)
					}
					require.NoError(t, filter.Update(&now.obs))
					for ghost := range 3 {
						require.True(t, filter.Exact(ghost))
						require.InDelta(t, 0, distance(truth.belief(ghost), filter.Belief(ghost)), 1e-12, "%v, step %d, ghost %d", sight, step, ghost)
					}
					uncertain += min(len(truth.worlds)-1, 1)
				}
			}
			if r.Name != "drools" { // its monster is deterministic
				assert.Positive(t, uncertain)
			}
		})
	}
}

func TestParticlesConvergeToTheExactBelief(t *testing.T) {
	r := rules.Berkeley()
	r.Lives, r.Pacman.Sensor = 3, true
	r.Ghosts.Team = []pacman.Behaviour{ghosts.Random(), ghosts.Inky(), ghosts.Directional()}
	env := newEnv(t, r, pacman.Radius(1), fixture.Maze(t, loops))
	meanError := func(n int) (mean float64) {
		const games, steps = 3, 25
		for seed := range uint64(games) {
			exact, sampled := newFilter(t, env, belief.DefaultFilterOptions()), newFilter(t, env, particles(n))
			for _, now := range cautiousWalk(env, seed, steps) {
				require.NoError(t, exact.Update(&now.obs))
				require.NoError(t, sampled.Update(&now.obs))
				for ghost := range 3 {
					mean += distance(exact.Belief(ghost), sampled.Belief(ghost)) / (games * steps * 3)
				}
			}
		}
		return mean
	}
	few, more, many := meanError(50), meanError(500), meanError(5000)
	t.Logf("mean total variation: %.4f, %.4f, %.4f", few, more, many)
	assert.Less(t, more, few/2)
	assert.Less(t, many, more/2)
	assert.Less(t, many, 0.01)
}
