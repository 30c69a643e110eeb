package replay

import (
	"bytes"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pacrl/pacrl/agents"
	"github.com/pacrl/pacrl/pacman/ghosts"
	"github.com/pacrl/pacrl/pacman/record"
	"github.com/pacrl/pacrl/pacman/rules"
)

func chasers(t *testing.T) *agents.Team {
	t.Helper()
	team, err := agents.NewTeam(func(int) (agents.Agent, error) {
		return &agents.Scripted{Behaviour: ghosts.Directional()}, nil
	}, agents.Sharing{Share: true, Delay: 1})
	require.NoError(t, err)
	return team
}

func TestAGameAgainstATeamIsRecordedAndOpensWithoutIt(t *testing.T) {
	for seed, r := range rules.All() {
		spec := rules.Spec{Base: r.Name, Ghosts: rules.Names{[]string{"random", "random-walk"}[seed%2]}}
		team := chasers(t)
		watched, err := WatchTeam(t.Context(), newEnv(t, spec, 300, "classic"), &agents.Random{}, team, uint64(seed), 0.25)
		require.NoError(t, err)
		require.NoError(t, team.Close())

		rec, err := watched.Recording(rules.Spec{Base: r.Name})
		require.NoError(t, err)
		var stored bytes.Buffer
		require.NoError(t, rec.Write(&stored))
		rec, err = record.Read(&stored)
		require.NoError(t, err)
		assert.Equal(t, spec, rec.Rules)
		assert.Equal(t, watched.pageData(), open(t, rec).pageData(), r.Name)
	}
}
