package serve

import (
	"encoding/json"
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pacrl/pacrl/agents"
	"github.com/pacrl/pacrl/pacman"
	"github.com/pacrl/pacrl/pacman/rules"
)

func TestTurnsPlayTheGameThatATeamPlays(t *testing.T) {
	for _, r := range rules.All() {
		var s session
		_, err := s.open(fmt.Appendf(nil, `{"rules": %q, "max_steps": 150, "games": 1}`, r.Name))
		require.NoError(t, err)
		_, err = s.openTurns([]byte(`{"pacman": {"agent": "random"}}`))
		require.NoError(t, err)
		env := s.turns.env
		team, err := agents.NewTeam(func(int) (agents.Agent, error) { return &agents.Random{}, nil }, agents.Sharing{})
		require.NoError(t, err)
		want, err := agents.Play(t.Context(), env, &agents.Random{}, 7, agents.DriveTeam(team))
		require.NoError(t, err)

		var reply turnReply
		scripts, request, earned := team.Moves(), `{"seed": 7}`, 0.0
		for {
			parts, err := s.takeTurn([]byte(request))
			require.NoError(t, err, r.Name)
			require.NoError(t, json.Unmarshal(parts[0], &reply))
			if earned += reply.Rewards[0]; reply.Outcome != pacman.Running.String() {
				break
			}
			script := &scripts[reply.Turn.Index()]
			request = fmt.Sprintf(`{"action": %d}`, map[byte]int{'E': 1, 'S': 2, 'W': 3, '.': 4}[(*script)[0]])
			*script = (*script)[1:]
		}
		assert.Equal(t, make([]string, len(scripts)), scripts, r.Name)
		assert.Equal(t, []any{want.Steps(), want.Score(), float64(want.Score())}, []any{reply.Steps, reply.Score, earned}, r.Name)
	}
}

func TestABadTurnSaysWhyAndChangesNothing(t *testing.T) {
	const stop, west = `U{"action": 4}`, `U{"action": 3}`
	for request, want := range map[string]string{
		stop:                         "ghost_0 at [4, 1] cannot take action 4: its action mask allows [3]",
		`U{"action": 5}`:             "from 0 to 4",
		`U{}`:                        "either a seed or an action",
		"V\x02":                      "from 0 for Pac-Man to 1",
		"V":                          "one byte",
		`T{"delay": 1}`:              "delay needs",
		`T{"ghost_rewards":{"a":1}}`: `unknown key "a"`,
		`T{"pacman":{"agent":"x"}}`:  "needs max_steps",
	} {
		replies := converse(t, duel, "T{}", stop, request, west)
		assert.Regexp(t, "^E", replies[3])
		assert.Contains(t, replies[3], want)
		assert.Equal(t, `U{"turn":0,"rewards":[-1,0],"score":-1,"steps":1,"outcome":"running"}`, replies[4])
	}
	replies := converse(t, duel, "T{}", stop, west, stop, west, stop, duel, stop, "V\x00")
	assert.Contains(t, replies[5], `"rewards":[-501,1]`)
	assert.Contains(t, replies[6], "the episode is over")
	assert.Equal(t, []string{"Eno game of turns is open", "Eno game of turns is open"}, replies[8:])
}
