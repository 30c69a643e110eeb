package publish

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pacrl/pacrl/catalogue/builtin"
	"github.com/pacrl/pacrl/experiments/internal/config"
	"github.com/pacrl/pacrl/experiments/internal/store"
	"github.com/pacrl/pacrl/experiments/internal/trial"
)

func TestOnlyAgentsThatDifferInSightAloneShareAVariant(t *testing.T) {
	e, err := config.Parse(config.NewCatalogue(builtin.Kinds()), `
rules: pacbot
agents:
  - astar
  - {agent: astar, name: guessing, sight: 2, belief: true}
  - {agent: astar, name: hasty, sight: 3, belief: {worlds: 1}}
  - {agent: astar, name: heavy, params: {ghost_cost: 9}}
  - sarsa
  - {agent: sarsa, name: brief, sight: 2, train: {episodes: 1}}`)
	require.NoError(t, err)
	plan, err := trial.NewPlan(e, store.Folder{}, "")
	require.NoError(t, err)
	description, err := Publisher{Experiment: e}.describe(plan)
	require.NoError(t, err)
	variants := map[string]string{}
	for _, agent := range description.Agents {
		variants[agent.Variant] = agent.Name
		assert.Equal(t, agent.Kind == "sarsa", agent.Learns)
	}
	assert.Len(t, variants, 5)
	assert.Equal(t, "guessing", variants[description.Agents[0].Variant])
	assert.True(t, description.Tasks[0].TieBreak)
}
