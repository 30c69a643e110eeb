package ppo

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pacrl/pacrl/agents"
	"github.com/pacrl/pacrl/internal/testutil/fixture"
	"github.com/pacrl/pacrl/learn"
	"github.com/pacrl/pacrl/pacman"
	"github.com/pacrl/pacrl/pacman/ghosts"
	"github.com/pacrl/pacrl/pacman/rules"
	"github.com/pacrl/pacrl/pacman/variation"
)

func TestGhostsDiscountByTimeAndDecideOnlyWithAChoice(t *testing.T) {
	const gamma = 0.9
	for _, ghost := range []pacman.Behaviour{ghosts.RandomWalk(), ghosts.Random()} {
		r, options := rules.PacBuzz(), DefaultTeamOptions()
		r.Ghosts.Team, options.Games, options.Gamma, options.Rewards = []pacman.Behaviour{ghost}, 4, gamma, variation.GhostRewards{Step: 1}
		l, err := NewTeam(options)
		require.NoError(t, err)
		_, err = learn.Train(t.Context(), fixture.Env(t, r, fixture.Maze(t, "classic")), l, learn.Options{
			Steps: 4 * options.Horizon, Against: []learn.Opponent{{Pacman: func() (agents.Agent, error) { return &agents.Random{}, nil }}},
		})
		require.NoError(t, err)
		lasted := map[int]bool{}
		for _, s := range l.rollout {
			lasted[int(math.Round(math.Log(float64(s.Discount))/math.Log(gamma)))] = true
			require.InDelta(t, (1-s.Discount)/(1-gamma), s.Reward, 1e-4, "1 + γ + ... + γ^(k-1)")
			require.Greater(t, s.State.Rows(), 1)
		}
		if ghost.Reverses {
			assert.Subset(t, lasted, map[int]bool{1: true, 2: true, 3: true, 4: true}, "each ghost's period")
		} else {
			assert.Greater(t, len(lasted), 8, "corridors of many lengths")
		}
	}
}
