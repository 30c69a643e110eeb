package cli

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/pacrl/pacrl/experiments"
	"github.com/pacrl/pacrl/learn"
)

func TestALogGetsProgressLinesAtAModestRate(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var log strings.Builder
		var options experiments.RunOptions
		showProgress(&log, &options)
		options.Progress(3, 20)
		pass := func(seconds int) {
			for range seconds {
				time.Sleep(time.Second)
				options.Watch([]experiments.TrialStatus{
					{Trial: "ppo on small, run 1", Share: 0.25, Steps: 5000, Evaluation: &learn.Point{MeanScore: 12.34, WinRate: 0.5}},
					{Trial: "mcts on small, run 1", Share: 0.1, Games: 2},
				})
			}
		}
		pass(4)
		assert.Empty(t, log.String())
		pass(1)
		assert.Equal(t, `5s: 3 of 20 trials done, 2 running
  ppo on small, run 1: 5000 steps (25%), score 12.3, win rate 50%
  mcts on small, run 1: test games played: 2
`, log.String())
		pass(3600)
		assert.InDelta(t, 75, strings.Count(log.String(), "trials done"), 10)
	})
}
