package input_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pacrl/pacrl/agents"
	"github.com/pacrl/pacrl/learn/input"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
	"github.com/pacrl/pacrl/pacman/rules"
)

func TestAGhostKeepsSharedNewsHoweverLongTheDelay(t *testing.T) {
	// Nobody can see or reach anybody else.
	maze, err := mazes.Parse(`
%%%%%%%%%%%%%
%P .%G  %G  %
%%%%%%%%%%%%%`)
	require.NoError(t, err)
	env, err := pacman.New(rules.PacBuzz(), maze)
	require.NoError(t, err)
	for _, sharing := range []agents.Sharing{{}, {Share: true}, {Share: true, Delay: 20}} {
		episode := agents.NewEpisode(env, pacman.Ghost(0), 0)
		episode.Sharing = sharing
		var memory input.GhostMemory
		require.NoError(t, memory.Start(episode))
		var seen [][]pacman.Observation
		for s := env.Reset(0); len(seen) < 40; {
			env.StepInPlace(&s, mazes.Stop)
			now := []pacman.Observation{env.Observe(s, pacman.Ghost(0)), env.Observe(s, pacman.Ghost(1))}
			var shared []pacman.Observation
			if seen = append(seen, now); sharing.Share && len(seen) > sharing.Delay {
				shared = seen[len(seen)-1-sharing.Delay]
			}
			memory.Watch(&now[0], shared)
			memory.Update(&now[0])
		}
		assert.Equal(t, sharing.Share, len(memory.View().Ghosts[1]) == 1, sharing)
	}
}
