package pocman_test

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pacrl/pacrl/internal/dice"
	"github.com/pacrl/pacrl/pomdp"
	"github.com/pacrl/pacrl/pomdp/pocman"
)

func newGame(t testing.TB, maze string) *pocman.Game {
	game, err := pocman.New(maze)
	require.NoError(t, err)
	return game
}

// sample gathers the mean and the variance of a figure.
type sample struct{ n, sum, squares float64 }

func (s *sample) add(x float64)   { s.n, s.sum, s.squares = s.n+1, s.sum+x, s.squares+x*x }
func (s *sample) mean() float64   { return s.sum / s.n }
func (s *sample) stdErr() float64 { return math.Sqrt((s.squares/s.n - s.mean()*s.mean()) / s.n) }

// errorsFrom returns the distance from another mean, in standard errors of the difference.
func (s *sample) errorsFrom(mean, stdErr float64) float64 {
	return math.Abs(s.mean()-mean) / math.Hypot(s.stdErr(), stdErr)
}

// bitCounter counts the bits of the observations that a player gets.
type bitCounter struct {
	pomdp.Player
	steps float64
	bits  [10]float64
}

func (c *bitCounter) Observe(action int, observation uint64, reward float64) {
	c.steps++
	for i := range c.bits {
		c.bits[i] += float64(observation >> i & 1)
	}
	c.Player.Observe(action, observation, reward)
}

// The fingerprints are of the original C++ program, over 200,000 episodes each.
const fingerprintEpisodes = 200_000

type fingerprint struct {
	maze, policy string
	cut          int
	// The mean and standard deviation of the return, the discounted return, the length and the food eaten.
	figures [4][2]float64
	died    float64
	// bits has the share of observations with each bit set.
	bits []float64
}

var fingerprints = []fingerprint{
	{"full", "legal", 0, [4][2]float64{{-77.43, 24.28}, {-10.04, 24.14}, {34.03, 25.17}, {5.658, 3.602}}, 1,
		[]float64{.0575, .0375, .0078, .0427, .4674, .7320, .4916, .7332, .5591, .1102}},
	{"full", "legal", 89, [4][2]float64{{-72.82, 32.19}, {-9.94, 24.20}, {32.92, 20.77}, {5.597, 3.415}}, .9589, nil},
	{"micro", "legal", 0, [4][2]float64{{-81.03, 24.57}, {-25.42, 32.91}, {26.39, 23.75}, {4.523, 3.266}}, .9999,
		[]float64{.0340, .0216, .0105, .0217, .6635, .6673, .4917, .6674, .6156, .1386}},
	{"micro", "legal", 89, [4][2]float64{{-78.31, 26.43}, {-25.47, 32.98}, {25.76, 21.39}, {4.482, 3.183}}, .9738, nil},
	{"full", "any", 0, [4][2]float64{{-429.04, 264.50}, {-167.53, 46.23}, {32.60, 22.55}, {4.097, 2.540}}, 1, nil},
	{"full", "any", 89, [4][2]float64{{-416.16, 215.92}, {-167.45, 46.31}, {31.78, 19.14}, {4.059, 2.437}}, .9695, nil},
	{"full", "preferred", 0, [4][2]float64{{57.02, 104.95}, {39.01, 40.77}, {82.05, 65.90}, {23.818, 15.787}}, 1,
		[]float64{.0652, .0608, .0367, .0647, .5259, .6405, .5062, .6423, .5566, .1414}},
	{"full", "preferred", 89, [4][2]float64{{76.26, 118.73}, {38.93, 40.90}, {59.62, 28.91}, {20.038, 10.922}}, .6512, nil},
}

// anyMove picks among all four moves, walls or not.
type anyMove struct{ random *rand.Rand }

func (p *anyMove) Start(seed uint64)                { p.random = dice.New(seed) }
func (p *anyMove) Act(context.Context) (int, error) { return p.random.IntN(4), nil }
func (p *anyMove) Observe(int, uint64, float64)     {}

func TestItMatchesTheOriginalsFingerprints(t *testing.T) {
	episodes := 10_000
	if os.Getenv("PACRL_SLOW") != "" {
		episodes = fingerprintEpisodes
	}
	shareTolerance := 0.003 * math.Sqrt(fingerprintEpisodes/float64(episodes))
	for row, want := range fingerprints {
		t.Run(fmt.Sprint(want.maze, "/", want.policy, "/", want.cut), func(t *testing.T) {
			game, player := newGame(t, want.maze), &bitCounter{Player: &anyMove{}}
			if want.policy != "any" {
				player.Player = pocman.NewRandom(game, pomdp.Rollout(want.policy))
			}
			var figures [4]sample
			var died float64
			for i := range episodes {
				e, err := pomdp.Play(t.Context(), game, player, uint64(row*fingerprintEpisodes+i), want.cut)
				require.NoError(t, err)
				for k, x := range [4]float64{e.Return(1), e.Return(pocman.Discount), float64(len(e.Rewards)), float64(e.Last.Eaten())} {
					figures[k].add(x)
				}
				if e.Last.Died() {
					died++
				}
			}
			worstMean, worstShare := 0.0, math.Abs(died/float64(episodes)-want.died)
			for k, figure := range want.figures {
				worstMean = max(worstMean, figures[k].errorsFrom(figure[0], figure[1]/math.Sqrt(fingerprintEpisodes)))
			}
			for k, share := range want.bits {
				worstShare = max(worstShare, math.Abs(player.bits[k]/player.steps-share))
			}
			t.Logf("means within %.1f standard errors, shares within %.4f", worstMean, worstShare)
			assert.Less(t, worstMean, 4.0)
			assert.Less(t, worstShare, shareTolerance)
		})
	}
}

func TestPOMCPMatchesTheOriginal(t *testing.T) {
	game := newGame(t, "full")
	// The mean and standard error of the original's return and discounted return.
	for simulations, want := range map[int][2][2]float64{16: {{46.7, 6.6}, {36.1, 1.8}}, 64: {{145.1, 11.2}, {57.9, 2.3}}} {
		options := pomdp.DefaultOptions()
		options.Simulations = simulations
		player, err := pocman.NewPOMCP(game, options)
		require.NoError(t, err)
		var total, discounted sample
		for seed := range uint64(2000 / simulations) {
			e, err := pomdp.Play(t.Context(), game, player, seed, pocman.Steps)
			require.NoError(t, err)
			total.add(e.Return(1))
			discounted.add(e.Return(pocman.Discount))
		}
		assert.Less(t, total.errorsFrom(want[0][0], want[0][1]), 4.0, simulations)
		assert.Less(t, discounted.errorsFrom(want[1][0], want[1][1]), 4.0, simulations)
	}
}
