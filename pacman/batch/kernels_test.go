package batch

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pacrl/pacrl/internal/dice"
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
