package mazes_test

import (
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pacrl/pacrl/mazes"
)

func TestMoves(t *testing.T) {
	for _, want := range []struct {
		letter                     rune
		move, reverse, left, right mazes.Move
		offset                     mazes.Point
	}{
		{'N', mazes.North, mazes.South, mazes.West, mazes.East, xy(0, -1)},
		{'E', mazes.East, mazes.West, mazes.North, mazes.South, xy(1, 0)},
		{'S', mazes.South, mazes.North, mazes.East, mazes.West, xy(0, 1)},
		{'W', mazes.West, mazes.East, mazes.South, mazes.North, xy(-1, 0)},
		{'.', mazes.Stop, mazes.Stop, mazes.Stop, mazes.Stop, xy(0, 0)},
	} {
		move, err := mazes.ParseMove(want.letter)
		require.NoError(t, err)
		assert.Equal(t, want.move, move)
		assert.Equal(t, string(want.letter), move.String())
		assert.Equal(t, want.reverse, move.Reverse())
		assert.Equal(t, want.left, move.Left())
		assert.Equal(t, want.right, move.Right())
		assert.Equal(t, want.offset, move.Offset())
	}
}

func TestBadMoves(t *testing.T) {
	_, err := mazes.ParseMove('x')
	require.ErrorContains(t, err, "'x' is not a move")
	assert.Equal(t, "Move(9)", mazes.Move(9).String())
	assert.Zero(t, mazes.Move(9).Offset())
	assert.False(t, mazes.Directions.With(mazes.Stop).Has(9))
}

func TestSetsOfMoves(t *testing.T) {
	set := mazes.Only(mazes.West).With(mazes.Stop).With(mazes.East)
	assert.Equal(t, "EW.", set.String())
	assert.Equal(t, 3, set.Len())
	assert.Equal(t, mazes.East, set.First())
	assert.Equal(t, []mazes.Move{mazes.East, mazes.West, mazes.Stop}, slices.Collect(set.All()))
	assert.True(t, set.Has(mazes.West))
	assert.False(t, set.Without(mazes.West).Has(mazes.West))
	assert.Equal(t, "NESW", mazes.Directions.String())
	assert.Equal(t, mazes.Stop, mazes.Moves(0).First())
	assert.Equal(t, mazes.Stop, mazes.Moves(0).Pick(7))
}

func TestPickIsFair(t *testing.T) {
	const draws = 600
	for set := mazes.Moves(1); set < 32; set++ {
		counts := map[mazes.Move]int{}
		for i := range uint64(draws) {
			counts[set.Pick(uint32((2*i+1)<<31/draws))]++
		}
		for move := range set.All() {
			assert.Equal(t, draws/set.Len(), counts[move], "%v of %v", move, set)
		}
		assert.True(t, set.Has(set.Pick(0)) && set.Has(set.Pick(math.MaxUint32)))
	}
}
