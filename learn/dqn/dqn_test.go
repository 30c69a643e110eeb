package dqn

import (
	"cmp"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pacrl/pacrl/internal/testutil/fixture"
	"github.com/pacrl/pacrl/learn"
	"github.com/pacrl/pacrl/learn/deep"
	"github.com/pacrl/pacrl/learn/internal/torchtest"
	"github.com/pacrl/pacrl/learn/nn"
	"github.com/pacrl/pacrl/pacman/rules"
)

func TestUpdatesMatchPyTorch(t *testing.T) {
	options := DefaultOptions()
	options.Options = torchtest.Options()
	l, err := New(options)
	require.NoError(t, err)
	torchtest.Check(t, l.Learner, l.trainer, func(steps []torchtest.Step, target *nn.Network) (err error) {
		var minibatch []experience
		for _, s := range steps {
			x := experience{new(s.State.Input()), new(s.Next.Input()), s.Action, s.Reward, float32(options.Gamma)}
			if s.Terminated {
				x.discount = 0
			}
			minibatch = append(minibatch, x)
		}
		l.target = target
		for range torchtest.Updates {
			err = cmp.Or(err, l.descend(t.Context(), minibatch))
		}
		return err
	})
}

func TestNStepReturnsStopAtTheEndsOfEpisodes(t *testing.T) {
	r := replayBuffer{Entries: make([]entry, 8)}
	for i, step := range []deep.Transition{{Reward: 99}, {Reward: 99}, {Reward: 1}, {Reward: 2}, {Reward: 4, Truncated: true}, {}, {Reward: 8}, {Reward: 16, Terminated: true}, {Reward: 32}, {}} {
		if *r.at(i) = (entry{Action: i, Transition: step}); step.Reward == 0 {
			r.at(i).Action = noAction
		}
		r.Added = i
	}
	got, random := map[int][3]any{}, rand.New(rand.NewPCG(1, 2))
	for range 200 {
		x := r.sample(random, 2, 0.5)
		got[x.action] = [3]any{float64(x.reward), float64(x.discount)}
		for i := 2; i < 10 && x.discount > 0; i++ {
			if x.next == &r.at(i).State {
				got[x.action] = [3]any{float64(x.reward), float64(x.discount), i}
			}
		}
	}
	assert.Equal(t, map[int][3]any{
		2: {2.0, 0.25, 4}, 3: {4.0, 0.25, 5}, 4: {4.0, 0.5, 5}, 6: {16.0, 0.0}, 7: {16.0, 0.0}, 8: {32.0, 0.5, 9},
	}, got)
}

func TestATimeOutKeepsItsLastState(t *testing.T) {
	r := rules.Berkeley()
	r.MaxSteps = 2
	l, err := New(DefaultOptions())
	require.NoError(t, err)
	_, err = learn.Train(t.Context(), fixture.Env(t, r, fixture.Maze(t, "small")), l, learn.Options{Steps: 4 * l.options.Games})
	require.NoError(t, err)
	e := l.replay[0].Entries
	assert.Equal(t, []bool{false, true, true, false}, []bool{e[0].Truncated, e[1].Truncated, e[2].Action == noAction, e[3].Action == noAction})
	assert.Equal(t, e[0].State, e[3].State)
	assert.NotEqual(t, e[0].State, e[2].State)
}
