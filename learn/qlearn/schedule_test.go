package qlearn_test

import (
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.yaml.in/yaml/v4"

	"github.com/pacrl/pacrl/agents"
	"github.com/pacrl/pacrl/learn/qlearn"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
	"github.com/pacrl/pacrl/pacman/rules"
)

func TestSchedulesReadAndWriteAsYAMLAndJSON(t *testing.T) {
	type codec struct {
		marshal   func(any) ([]byte, error)
		unmarshal func([]byte, any) error
	}
	for _, c := range []codec{{json.Marshal, json.Unmarshal}, {yaml.Marshal, yaml.Unmarshal}} {
		for text, want := range map[string]qlearn.Schedule{
			`0.25`:                                   qlearn.Constant(0.25),
			`0`:                                      qlearn.Constant(0),
			`{"from": 1, "to": 0.5, "episodes": 10}`: {From: 1, To: 0.5, Episodes: 10},
		} {
			read, reread := qlearn.Schedule{From: 9, To: 9, Episodes: 9}, qlearn.Schedule{}
			require.NoError(t, c.unmarshal([]byte(text), &read))
			require.NoError(t, c.unmarshal(must(c.marshal(read)), &reread))
			assert.Equal(t, want, read)
			assert.Equal(t, want, reread)
		}
		for _, text := range []string{
			`"fast"`, `[1, 0]`, `{"from": 1, "to": 0}`, `{"from": 1, "to": 0, "games": 5}`,
			`{"from": 1, "to": 0, "episodes": 2.5}`, `{"from": 1, "to": 0, "episodes": 1e30}`,
		} {
			assert.ErrorContains(t, c.unmarshal([]byte(text), new(qlearn.Schedule)), "a schedule such as", text)
		}
		assert.ErrorContains(t, c.unmarshal([]byte(`{"from": 1, "to": null, "episodes": 5}`), new(qlearn.Schedule)), "a schedule such as")
	}
}

func TestAlphaFollowsItsSchedule(t *testing.T) {
	env, options := newEnv(t, rules.Berkeley(), "%%%%", "%P.%", "%%%%"), alphaOne()
	options.Alpha = qlearn.Schedule{From: 0.5, To: 0, Episodes: 2}
	learner := must(qlearn.NewQLearning(options))
	for _, share := range []float64{0.5, 0.625, 0.625, 0.625} {
		assert.Equal(t, share*509, lastQ(learner, teach(t, env, learner, "E")))
	}
}

func TestEpsilonFollowsItsScheduleAndSparesTheFrozenAgent(t *testing.T) {
	env, options := newEnv(t, rules.Berkeley(), "%%%%", "%P.%", "%%%%"), alphaOne()
	options.Epsilon = qlearn.Schedule{From: 1, To: 0, Episodes: 2}
	learner := must(qlearn.NewQLearning(options))
	shareOfStops := func(agent agents.Agent) (share float64) {
		require.NoError(t, agent.Start(t.Context(), agents.NewEpisode(env, pacman.Pacman, 0)))
		for range 2000 {
			if must(agent.Act(t.Context(), env.Observe(env.Reset(0), pacman.Pacman))) == mazes.Stop {
				share += 1.0 / 2000
			}
		}
		return share
	}
	teach(t, env, learner, "E")
	assert.InDelta(t, 0.25, shareOfStops(learner), 0.04, "half of the moves are random, and half of those are Stop")
	assert.Zero(t, shareOfStops(learner.Frozen()))
	teach(t, env, learner, "E")
	assert.Zero(t, shareOfStops(learner))
}
