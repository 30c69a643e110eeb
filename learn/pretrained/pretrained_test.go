package pretrained

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pacrl/pacrl/agents"
	"github.com/pacrl/pacrl/agents/agenttest"
	"github.com/pacrl/pacrl/internal/testutil/fixture"
	"github.com/pacrl/pacrl/learn"
	"github.com/pacrl/pacrl/learn/ppo"
	"github.com/pacrl/pacrl/pacman"
	"github.com/pacrl/pacrl/pacman/rules"
)

func TestTheWeightsNeverChange(t *testing.T) {
	assert.Equal(t, "89feebb410aaac10", fmt.Sprintf("%.8x", sha256.Sum256(weights)))
	assert.Less(t, len(weights), 1_000_000)
}

func TestItKeepsTheContract(t *testing.T) {
	assert.NoError(t, agenttest.Check(t.Context(), New))
}

func TestItWinsInAMazeThatItNeverMet(t *testing.T) {
	agent, err := New()
	require.NoError(t, err)
	env := fixture.Env(t, rules.Berkeley(), fixture.Maze(t, "medium"))
	for seed := range uint64(10) {
		end, err := agents.Play(t.Context(), env, agent, seed)
		require.NoError(t, err)
		assert.Equal(t, pacman.Won, end.Outcome())
	}
}

func TestPPOCanLoadTheFile(t *testing.T) {
	options := ppo.DefaultOptions()
	options.Hidden = []int{96, 48}
	learner, err := ppo.New(options)
	require.NoError(t, err)
	assert.NoError(t, learn.Load(bytes.NewReader(weights), learner, fixture.Env(t, rules.Arcade(), fixture.Maze(t, "small")).Model()))
}
