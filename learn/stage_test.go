package learn_test

import (
	"context"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pacrl/pacrl/agents"
	"github.com/pacrl/pacrl/internal/testutil/fixture"
	"github.com/pacrl/pacrl/learn"
	"github.com/pacrl/pacrl/learn/ppo"
	"github.com/pacrl/pacrl/learn/qlearn"
	"github.com/pacrl/pacrl/pacman/rules"
	"github.com/pacrl/pacrl/pacman/variation"
)

// diarist notes each episode's maze and first reward.
type diarist struct {
	*qlearn.Linear
	mazes   []string
	rewards []int
}

func (d *diarist) Start(ctx context.Context, episode agents.Episode) error {
	d.mazes = append(d.mazes, episode.Model.Maze(0).Name())
	return d.Linear.Start(ctx, episode)
}

func (d *diarist) Learn(step agents.Step) error {
	if step.Before.Steps() == 0 {
		d.rewards = append(d.rewards, step.Reward)
	}
	return d.Linear.Learn(step)
}

func TestStagesHaveTheirOwnGamesAndRewards(t *testing.T) {
	r := rules.Berkeley()
	r.MaxSteps = 5
	env := fixture.Env(t, r, fixture.Maze(t, "classic"))
	var set variation.Set
	require.NoError(t, set.Add(fixture.Maze(t, "small")))
	require.NoError(t, set.Add(fixture.Maze(t, "medium")))
	games, err := variation.New(env, variation.Options{Mazes: &set})
	require.NoError(t, err)
	linear, err := qlearn.NewLinear(qlearn.DefaultLinearOptions())
	require.NoError(t, err)
	d := &diarist{Linear: linear}
	progress, err := learn.Train(t.Context(), env, d, learn.Options{Episodes: 5, EvalEpisodes: 1, Stages: []learn.Stage{
		{Length: 3, Games: games, InTurn: true, Shaping: &variation.Shaping{Step: 2.6}}, {Shaping: &variation.Shaping{Step: -7}},
	}})
	require.NoError(t, err)
	assert.Equal(t, []string{"small", "medium", "small", "classic", "classic"}, d.mazes)
	assert.Equal(t, []int{3, 3, 3, -7, -7}, d.rewards)
	require.Len(t, progress.Curve, 3)
	assert.Equal(t, 3, progress.Curve[1].Episodes)
}

func TestAShapingsDeathReplacesTheLearnersOwn(t *testing.T) {
	r := rules.PacBuzz()
	r.MaxSteps = 200
	env := fixture.Env(t, r, fixture.Maze(t, "small"))
	for name, build := range map[string]func(deathCost float64) (learn.Learner, error){
		"linear-q": func(cost float64) (learn.Learner, error) {
			options := qlearn.DefaultLinearOptions()
			options.DeathCost = cost
			return qlearn.NewLinear(options)
		},
		"ppo": func(cost float64) (learn.Learner, error) {
			options := ppo.DefaultOptions()
			options.DeathCost, options.Games, options.Hidden = cost, 4, []int{8}
			return ppo.New(options)
		},
	} {
		learnt := func(cost float64, shaping *variation.Shaping) string {
			learner, err := build(cost)
			require.NoError(t, err)
			_, err = learn.Train(t.Context(), env, learner, learn.Options{Steps: 1000, Stages: []learn.Stage{{Shaping: shaping}}})
			require.NoError(t, err)
			knowledge, err := learner.MarshalKnowledge()
			require.NoError(t, err)
			return string(knowledge)
		}
		plain, deadly := &variation.Shaping{Points: 1}, &variation.Shaping{Points: 1, Death: -100}
		assert.True(t, learnt(10, plain) == learnt(10, nil), name)
		assert.False(t, learnt(10, plain) == learnt(99, plain), name)
		assert.True(t, learnt(10, deadly) == learnt(99, deadly), name)
		assert.False(t, learnt(0, deadly) == learnt(0, plain), name)
	}
}
