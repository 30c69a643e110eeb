package batch_test

import (
	"context"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pacrl/pacrl/agents"
	"github.com/pacrl/pacrl/internal/testutil/fixture"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
	"github.com/pacrl/pacrl/pacman/batch"
	"github.com/pacrl/pacrl/pacman/rules"
	"github.com/pacrl/pacrl/pacman/variation"
)

func TestAVariedBatchPlaysAsPlayDoes(t *testing.T) {
	var set variation.Set
	for _, name := range []string{"tiny", "small", "medium"} {
		require.NoError(t, set.Add(fixture.Maze(t, name)))
	}
	r := rules.Berkeley()
	r.MaxSteps = 30
	env, options := fixture.Env(t, r, set.Maze(0)), variation.Options{Sticky: 0.3, RandomStart: true, Mazes: &set}
	games, err := variation.New(env, options)
	require.NoError(t, err)
	stuck := 0
	for _, layout := range []batch.Layout{batch.Vector, batch.Planes, batch.WindowOf(2)} {
		b, out := newBatch(t, env, 1, func(o *batch.Options) { o.Layout, o.Variation, o.AutoReset = layout, options, batch.Never })
		for range 10 {
			require.NoError(t, b.Reset(nil, out))
			start := b.State(0)
			_, err := agents.Play(context.Background(), games.Env(start.Seed()), &agents.Random{}, start.Seed(), agents.Sticky(0.3), agents.OnStep(func(step agents.Step) error {
				require.NoError(t, b.Restore(0, b.Snapshot(0)))
				require.NoError(t, b.Step([]mazes.Move{step.Move}, out))
				requireShows(t, b, *step.After, out.Observations, out.Masks, 0)
				require.InDelta(t, step.Reward, out.Rewards[0], 0)
				if step.Made != step.Move {
					stuck++
				}
				return nil
			}))
			require.NoError(t, err)
		}
	}
	assert.Positive(t, stuck)
}

func TestAWindowIsCentredOnPacmanAndFollowsTunnels(t *testing.T) {
	env := fixture.Env(t, rules.Berkeley(), fixture.Maze(t, "%%%%%%", "P.o .G", "%%%%%%"))
	encoder := newEncoder(t, env, batch.WindowOf(2))
	require.Equal(t, []int{11, 5, 5}, encoder.Shape())
	numbers := encode(t, encoder, env.Observe(env.Reset(0), pacman.Pacman))
	middleRow := func(label string) []float32 {
		return row(row(numbers, slices.Index(encoder.Labels(), label), 25), 2, 5)
	}
	assert.Equal(t, []float32{0, 0, 1, 0, 0}, middleRow("pacman"))
	assert.Equal(t, []float32{1, 0, 0, 1, 0}, middleRow("pellets"))
	assert.Equal(t, []float32{0, 0, 0, 0, 1}, middleRow("power pellets"))
	assert.Equal(t, []float32{0, 1, 0, 0, 0}, middleRow("dangerous ghosts"))
	assert.Equal(t, slices.Repeat([]float32{1}, 10), numbers[:10], "a wall, and beyond it the outside")
	assert.ErrorContains(t, batch.WindowOf(0).Validate(), "radius")
}
