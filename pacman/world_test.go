package pacman_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
	"github.com/pacrl/pacrl/pacman/rules"
)

func TestItemBitsFollowACorridorBeingEaten(t *testing.T) {
	for _, items := range []int{1, 63, 64, 65, 448, 449, 511, 512, 600} {
		wall := strings.Repeat("%", items+3)
		maze, err := mazes.Parse(wall + "\n%P" + strings.Repeat(".", items) + "%\n" + wall)
		require.NoError(t, err)
		env, err := pacman.New(rules.Berkeley(), maze)
		require.NoError(t, err)
		for s := env.Reset(0); !s.Done(); env.StepInPlace(&s, mazes.East) {
			want := make([]uint64, (items+63)/64)
			for i := s.Steps(); i < items; i++ {
				want[i/64] |= 1 << (i % 64)
			}
			require.Equal(t, want, s.AppendItemBits(nil), "%d items, step %d", items, s.Steps())
		}
	}
}
