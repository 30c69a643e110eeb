package belief_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pacrl/pacrl/agents/belief"
	"github.com/pacrl/pacrl/internal/dice"
	"github.com/pacrl/pacrl/pacman"
	"github.com/pacrl/pacrl/pacman/rules"
)

// BenchmarkUpdate times one observation on the classic maze under corridor
// sight, and reports the mean probability given to an unseen ghost's true cell.
func BenchmarkUpdate(b *testing.B) {
	for _, options := range []belief.FilterOptions{belief.DefaultFilterOptions(), particles(2000)} {
		for _, r := range rules.All() {
			b.Run(string(options.Method)+"/"+r.Name, func(b *testing.B) {
				env := newEnv(b, r, pacman.CorridorSight, builtin(b, "classic"))
				filter := newFilter(b, env, options)
				var moments []moment
				for seed := range uint64(10) {
					moments = append(moments, stroll(env, seed, 300)...)
				}
				truth := meanOddsOfTruth(b, filter, moments)
				for i := 0; b.Loop(); i++ {
					if err := filter.Update(&moments[i%len(moments)].obs); err != nil {
						b.Fatal(err)
					}
				}
				b.ReportMetric(truth, "P(truth)")
			})
		}
	}
}

func meanOddsOfTruth(b *testing.B, filter *belief.Filter, moments []moment) float64 {
	var sum, count float64
	for _, now := range moments {
		require.NoError(b, filter.Update(&now.obs))
		for ghost := range now.state.Ghosts() {
			if now.obs.Ghost(ghost).Status == pacman.Absent {
				sum += filter.Belief(ghost)[now.state.Ghost(ghost).Cell]
				count++
			}
		}
	}
	return sum / count
}

func BenchmarkSample(b *testing.B) {
	env := newEnv(b, rules.PacBuzz(), pacman.CorridorSight, builtin(b, "classic"))
	filter := newFilter(b, env, belief.DefaultFilterOptions())
	for _, now := range stroll(env, 1, 100) {
		require.NoError(b, filter.Update(&now.obs))
	}
	var w pacman.World
	random := dice.New(1)
	for b.Loop() {
		filter.Sample(&w, random)
	}
}
