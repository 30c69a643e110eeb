package pacman_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pacrl/pacrl/internal/testutil/fixture"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
)

// If equal keys agree on one move, then by induction they agree on all.
func TestEqualKeysHaveEqualFutures(t *testing.T) {
	repeats := 0
	eachRandomGame(t, 150, func(g randomGame) {
		model, futures := g.Model(), map[string]string{}
		w := model.Start()
		for range 300 {
			key, future := string(w.AppendKey(nil)), nextMove(model, w)
			if earlier, ok := futures[key]; ok {
				require.Equal(t, earlier, future)
				repeats++
			}
			futures[key] = future
			if model.Apply(&w, model.Legal(&w).Pick(g.random.Uint32())); w.Over() {
				w = model.Start()
			}
		}
	})
	assert.Greater(t, repeats, 1000)
}

func nextMove(model pacman.Model, w pacman.World) string {
	future := fmt.Append(nil, model.Turn(&w), model.Odds(&w))
	for move := range model.Legal(&w).All() {
		next := w
		model.Apply(&next, move)
		future = next.AppendKey(fmt.Append(future, move, next.Score()-w.Score()))
	}
	return string(future)
}

func TestKeysLeaveOutScoreAndTime(t *testing.T) {
	r := plainRules(pusher(mazes.Stop))
	r.Scores.Step = -1
	env := fixture.Env(t, r, corridor(t, "P .%G"))
	start := env.Reset(0)
	s := start
	play(t, env, &s, "...")
	assert.Equal(t, start.AppendKey(nil), s.AppendKey(nil))
	play(t, env, &s, "E")
	assert.NotEqual(t, start.AppendKey(nil), s.AppendKey(nil))
}
