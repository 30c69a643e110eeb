package ppo

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pacrl/pacrl/internal/testutil/fixture"
	"github.com/pacrl/pacrl/learn"
	"github.com/pacrl/pacrl/learn/internal/torchtest"
	"github.com/pacrl/pacrl/learn/nn"
	"github.com/pacrl/pacrl/pacman/rules"
)

func TestUpdatesMatchPyTorch(t *testing.T) {
	l, err := New(Options{Options: torchtest.Options(), Update: Update{Horizon: 1, Epochs: torchtest.Updates, Minibatch: 100, Clip: 0.2, ValueCoef: 0.5}})
	require.NoError(t, err)
	torchtest.Check(t, l.Learner, l.trainer, func(steps []torchtest.Step, _ *nn.Network) error {
		for _, s := range steps {
			l.rollout = append(l.rollout, sample{Decision: s.Decision()})
		}
		estimateAdvantages(l.rollout, torchtest.Lambda)
		return l.optimise(t.Context(), 0.1)
	})
}

func TestTimeOutsBootstrapAndDeathsDoNot(t *testing.T) {
	r := rules.Berkeley()
	r.MaxSteps = 6
	l, err := New(DefaultOptions())
	require.NoError(t, err)
	_, err = learn.Train(t.Context(), fixture.Env(t, r, fixture.Maze(t, "tiny")), l, learn.Options{Steps: 1024})
	require.NoError(t, err)
	var terminated, truncated int
	for _, s := range l.rollout {
		require.Equal(t, s.Terminated, s.NextValue == 0)
		if s.Terminated {
			terminated++
		} else if s.Truncated {
			truncated++
		}
	}
	assert.Positive(t, min(terminated, truncated))
}
