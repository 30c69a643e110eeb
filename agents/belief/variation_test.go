package belief_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pacrl/pacrl/agents"
	"github.com/pacrl/pacrl/agents/belief"
	"github.com/pacrl/pacrl/internal/testutil/fixture"
	"github.com/pacrl/pacrl/pacman"
	"github.com/pacrl/pacrl/pacman/rules"
	"github.com/pacrl/pacrl/pacman/variation"
)

// The filter reads Pac-Man's move off what he sees, so a move that stuck changes nothing.
func TestTheFilterStaysExactUnderStickyActionsAndRandomStarts(t *testing.T) {
	r := rules.Berkeley()
	r.Pacman.Sight, r.MaxSteps = pacman.CorridorSight, 60
	games, err := variation.New(fixture.Env(t, r, fixture.Maze(t, "small")), variation.Options{RandomStart: true})
	require.NoError(t, err)
	filter, err := belief.NewFilter(belief.DefaultFilterOptions())
	require.NoError(t, err)
	for seed := range uint64(20) {
		env := games.Env(seed)
		require.NoError(t, filter.Start(agents.NewEpisode(env, pacman.Pacman, seed)))
		_, err := agents.Play(t.Context(), env, &agents.Random{}, seed, agents.Sticky(0.5), agents.OnState(func(s pacman.State) error {
			require.NoError(t, filter.Update(new(env.Observe(s, pacman.Pacman))))
			for ghost := 0; ghost < s.Ghosts() && !s.Done(); ghost++ {
				require.True(t, filter.Exact(ghost))
				require.Positive(t, filter.Belief(ghost)[s.Ghost(ghost).Cell])
			}
			return nil
		}))
		require.NoError(t, err)
	}
}
