package batch

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pacrl/pacrl/internal/dice"
	"github.com/pacrl/pacrl/internal/testutil/fixture"
	"github.com/pacrl/pacrl/internal/testutil/mazetest"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman/rules"
)

func TestExpandBitsWritesEachBitAndNoMore(t *testing.T) {
	random := dice.New(1)
	for count := range 200 {
		words, mask := make([]uint64, wordsFor(count)), make([]uint64, wordsFor(count))
		for i := range words {
			words[i], mask[i] = random.Uint64(), random.Uint64()|random.Uint64()
		}
		want := slices.Repeat([]float32{9}, count+8)
		for i := range count {
			want[i] = float32(words[i/64] & mask[i/64] >> (i % 64) & 1)
		}
		for _, expand := range []func([]float32, []uint64, []uint64){expandBits, expandBitsGo} {
			got := slices.Repeat([]float32{9}, count+8)
			expand(got[:count], words, mask)
			require.Equal(t, want, got)
		}
	}
}

func TestWriteVectorsAgreesWithItsTwin(t *testing.T) {
	for seed := range uint64(20) {
		random, options := dice.New(seed), DefaultOptions()
		options.Games = block
		b, err := New(fixture.Env(t, rules.All()[int(seed)%len(rules.All())], mazetest.Random(seed)), options)
		require.NoError(t, err)
		out, twin, moves := b.NewOutput(), b.NewOutput(), make([]mazes.Move, block)
		for range 30 {
			for i := range moves {
				moves[i] = mazes.Move(random.IntN(Actions))
			}
			require.NoError(t, b.Step(moves, out))
			v, sketches := b.writer.(*vectorWriter), b.crew.workers[0].scratch.sketches[:]
			job := v.job(0, sketches, twin.Observations, twin.Masks)
			if writeVectorsGo(&job); job.harmless {
				v.writeHarmless(b.games, sketches, twin.Observations)
			}
			require.True(t, slices.Equal(out.Observations, twin.Observations) && slices.Equal(out.Masks, twin.Masks), "seed %d", seed)
		}
	}
}
