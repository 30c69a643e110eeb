package mdp

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
	"github.com/pacrl/pacrl/pacman/rules"
)

func TestAHugeGameIsNoticedWithoutListingIt(t *testing.T) {
	maze, err := mazes.Builtin("classic")
	require.NoError(t, err)
	for _, r := range []pacman.Rules{rules.PacBuzz(), rules.Berkeley(), rules.PacBot(), rules.Arcade()} {
		env, err := pacman.New(r, maze)
		require.NoError(t, err)
		assert.True(t, probablyExceeds(t.Context(), env.Model(), new(env.Model().Start()), 100_000), r.Name)
	}
}
