package deep_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pacrl/pacrl/learn"
	"github.com/pacrl/pacrl/learn/dqn"
	"github.com/pacrl/pacrl/learn/ppo"
	"github.com/pacrl/pacrl/pacman/rules"
)

func TestTheDefaultsReachTheOptimumOfTiny(t *testing.T) {
	const optimum = 529.5 // by value iteration, in learn/mdp
	p, err := ppo.New(ppo.DefaultOptions())
	require.NoError(t, err)
	d, err := dqn.New(dqn.DefaultOptions())
	require.NoError(t, err)
	for l, steps := range map[learn.Learner]int{p: 200_000, d: 60_000} {
		progress, err := learn.Train(t.Context(), game(t, rules.Berkeley(), "tiny"), l, learn.Options{Steps: steps, EvalEpisodes: 1000})
		require.NoError(t, err)
		assert.InEpsilon(t, optimum, progress.Curve[1].MeanScore, 0.01, l.Kind())
	}
}
