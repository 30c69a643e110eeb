package pocman

import (
	"context"
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pacrl/pacrl/internal/check"
	"github.com/pacrl/pacrl/internal/dice"
	"github.com/pacrl/pacrl/pomdp"
)

func mustBest(t testing.TB, g *Game, scenarios, maxSteps int) *best {
	player, err := NewBest(g, scenarios, maxSteps)
	require.NoError(t, err)
	return player.(*best)
}

// The exact answer comes from replaying the walk on every way to put food in ten cells.
func TestTheFoodBeliefIsThePosterior(t *testing.T) {
	g, random := mustNew(t, "micro"), dice.New(1)
	g.ghosts, g.seeded = 0, cellSet{1<<10 - 1}
	start := func(food uint64) State {
		return State{known: g.knownAtStart(), food: cellSet{food}, foodLeft: math.MaxInt16}
	}
	uncertain := 0
	for range 40 {
		truth, belief := start(random.Uint64N(1<<10)), newFoodBelief(&g.board)
		var worlds []State
		for food := range uint64(1 << 10) {
			worlds = append(worlds, start(food))
		}
		for range 12 {
			action := random.IntN(directions)
			observation, reward, _ := g.Step(&truth, action, random)
			belief.update(truth.pocman, g.cells[truth.pocman].block, observation&SmellsFood != 0, reward == 9 || reward == -16)
			kept := worlds[:0]
			for _, w := range worlds {
				if o, r, _ := g.Step(&w, action, random); o == observation && r == reward {
					kept = append(kept, w)
				}
			}
			worlds = kept
			for c := range cell(10) {
				share := 0.0
				for _, w := range worlds {
					share += float64(w.food[0]>>c&1) / float64(len(worlds))
				}
				require.InDelta(t, share, belief.probability(c), 1e-12)
				if share > 0.51 && share < 0.99 {
					uncertain++
				}
			}
		}
	}
	assert.Greater(t, uncertain, 100)
}

// playWatched plays an episode, and shows the true state to a function before each move.
func playWatched(t testing.TB, g *Game, p *best, seed uint64, watch func(*State)) (total float64, last State) {
	random := dice.New(seed)
	s := g.Start(random)
	p.Start(dice.Derive(seed, "player"))
	for range Steps {
		watch(&s)
		action, err := p.Act(t.Context())
		require.NoError(t, err)
		observation, reward, done := g.Step(&s, action, random)
		if total += reward; done {
			break
		}
		p.Observe(action, observation, reward)
	}
	return total, s
}

func TestBestKeepsTrackAndScoresWell(t *testing.T) {
	const episodes = 6
	g, sum, poweredSteps := mustNew(t, "full"), 0.0, 0
	p := mustBest(t, g, 64, Steps)
	for seed := range uint64(episodes) {
		total, _ := playWatched(t, g, p, seed, func(s *State) {
			require.Equal(t, s.known, p.known)
			require.Zero(t, s.food.without(p.food.possible))
			if p.steps > 0 {
				require.Equal(t, g.senseGhosts(&s.ghosts, s.pocman), g.senseGhosts(&p.ghosts.particles[0], s.pocman))
			}
			poweredSteps += min(1, int(s.power))
		})
		sum += total
	}
	assert.Positive(t, poweredSteps)
	assert.Greater(t, sum/episodes, 250.0)
}

func TestBestClearsTheMicroMazeWithoutACut(t *testing.T) {
	g := mustNew(t, "micro")
	e, err := pomdp.Play(t.Context(), g, mustBest(t, g, 64, 0), 1, 0)
	require.NoError(t, err)
	assert.Greater(t, e.Return(1), 1000.0)
}

func TestBestFindsAGhostThatItHadLost(t *testing.T) {
	g := mustNew(t, "full")
	p := mustBest(t, g, 16, Steps)
	p.Start(1)
	p.Observe(East, SeesGhost<<East|SeesGhost<<West, -1) // no ghost could be there so soon
	assert.Equal(t, uint64(SeesGhost<<East|SeesGhost<<West), g.senseGhosts(&p.ghosts.particles[0], p.known.pocman))
	p.Observe(East, SeesGhost<<North, -1) // nor ever in a wall
	_, err := p.Act(t.Context())
	assert.NoError(t, err)
}

// TestPinnedValues holds on every processor. It must be updated when a player changes.
func TestPinnedValues(t *testing.T) {
	g, hash := mustNew(t, "full"), uint64(0)
	p := mustBest(t, g, 64, Steps)
	playWatched(t, g, p, 1, func(*State) {
		if p.steps > 0 {
			_, value := p.search.choose(0, p.search.alive[0])
			hash = dice.Stream(hash).At(math.Float64bits(value))
		}
	})
	assert.Equal(t, uint64(0x8eb687d359c7b044), hash)
}

func TestMisuseIsAnError(t *testing.T) {
	g := mustNew(t, "micro")
	_, err := NewBest(g, 0, Steps)
	assert.ErrorContains(t, err, "scenarios is 0")
	_, err = NewBest(g, 1, -1)
	assert.ErrorContains(t, err, "maxSteps is -1")
	planner, err := NewPOMCP(g, pomdp.DefaultOptions())
	require.NoError(t, err)
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	for _, player := range []pomdp.Player{mustBest(t, g, 1, 0), NewRandom(g, pomdp.Legal), planner} {
		player.Observe(East, 0, -1)
		_, err = player.Act(t.Context())
		assert.ErrorIs(t, err, check.ErrNotStarted)
		_, err = pomdp.Play(cancelled, g, player, 1, 0)
		assert.ErrorIs(t, err, context.Canceled)
	}
}

// BenchmarkBounds measures what limits best, by taking the ghosts away or
// by telling it what is hidden. An op is an episode.
func BenchmarkBounds(b *testing.B) {
	for _, c := range []struct {
		name               string
		ghosts             int
		seeGhosts, seeFood bool
	}{
		{"no-ghosts", 0, true, false},
		{"ghosts-known", 4, true, false},
		{"food-known", 4, false, true},
		{"no-ghosts-food-known", 0, true, true},
	} {
		b.Run(c.name, func(b *testing.B) {
			g := mustNew(b, "full")
			g.ghosts = c.ghosts
			p := mustBest(b, g, DefaultScenarios, Steps)
			var n, sum, squares, deaths float64
			for b.Loop() {
				total, last := playWatched(b, g, p, uint64(n), func(s *State) {
					if c.seeGhosts {
						p.ghosts.particles = append(p.ghosts.particles[:0], s.ghosts)
					}
					if c.seeFood {
						p.food = knownFood(s.food)
					}
				})
				if n, sum, squares = n+1, sum+total, squares+total*total; last.died {
					deaths++
				}
			}
			b.ReportMetric(sum/n, "return")
			b.ReportMetric(math.Sqrt((squares/n-sum*sum/n/n)/n), "stderr")
			b.ReportMetric(deaths/n, "died")
		})
	}
}

func knownFood(food cellSet) foodBelief {
	f := foodBelief{possible: food}
	for c := range cell(maxCells) {
		if food.has(c) {
			f.clauses = append(f.clauses, only(c))
		}
	}
	return f
}
