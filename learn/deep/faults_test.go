package deep_test

import (
	"bytes"
	"encoding/gob"
	"math"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pacrl/pacrl/internal/testutil/fixture"
	"github.com/pacrl/pacrl/learn"
	"github.com/pacrl/pacrl/learn/deep"
	"github.com/pacrl/pacrl/learn/dqn"
	"github.com/pacrl/pacrl/learn/ppo"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
	"github.com/pacrl/pacrl/pacman/rules"
)

func TestACheckpointWithAnImpossibleGameIsAnError(t *testing.T) {
	type history struct {
		Episode, Stage int
		Moves          []mazes.Move
	}
	type checkpoint struct {
		Format int
		Games  []history
	}
	env := game(t, rules.Berkeley(), "tiny")
	for want, damaged := range map[string]history{
		"an unknown move":        {Moves: []mazes.Move{9}},
		"in flight has ended":    {Moves: slices.Repeat([]mazes.Move{mazes.Stop}, 70)},
		"the stage is 1":         {Stage: 1},
		"episode's number is -1": {Episode: -1},
	} {
		l := newLearner(t, "ppo", func(o *deep.Options) { o.Games = 1 })
		trained(t, l, env, 8)
		var data bytes.Buffer
		require.NoError(t, gob.NewEncoder(&data).Encode(checkpoint{1, []history{damaged}}))
		err := l.ReadCheckpoint(&data)
		if err == nil {
			_, err = learn.Train(t.Context(), env, l, learn.Options{
				Steps: 16, Resume: learn.Progress{Steps: 8}, TrainOn: []*pacman.Env{env, env}, Stages: []learn.Stage{{Length: 100}, {}},
			})
		}
		assert.ErrorContains(t, err, want)
	}
}

func TestStatesThatWouldFillTheMemoryAreRefused(t *testing.T) {
	env := fixture.Env(t, rules.Berkeley(), fixture.Maze(t, "P"+strings.Repeat(".", 58)+"G"+strings.Repeat("\n"+strings.Repeat(".", 60), 60), ""))
	d, p := dqn.DefaultOptions(), ppo.DefaultOptions()
	d.Input, d.Hidden, d.Replay = "planes", nil, 1_000_000
	p.Input, p.Hidden, p.Horizon = "planes", nil, 4096
	replaying, err := dqn.New(d)
	require.NoError(t, err)
	rolling, err := ppo.New(p)
	require.NoError(t, err)
	for want, l := range map[string]learner{"a replay of 1000000 states would take": replaying, "a round of 262144 states would take": rolling} {
		_, err := learn.Train(t.Context(), env, l, learn.Options{Steps: 8})
		assert.ErrorContains(t, err, want)
	}
}

func TestEveryPassOverALargeBatchHasHeartbeats(t *testing.T) {
	options := dqn.DefaultOptions()
	options.Games, options.Minibatch, options.Replay = 1, 3200, 10
	byMove(1).use(&options.Options)
	l, err := dqn.New(options)
	require.NoError(t, err)
	var beats atomic.Int64
	_, err = learn.Train(t.Context(), game(t, rules.Berkeley(), "tiny"), l, learn.Options{Steps: 1, Heartbeat: func() { beats.Add(1) }})
	require.NoError(t, err)
	assert.Greater(t, beats.Load(), int64(3*100), "the two networks' values, and the descent")
}

func TestOddGamesTrain(t *testing.T) {
	small, room := fixture.Maze(t, "small"), fixture.Maze(t, "P.o.....", "........", "GGGGGGGG", "GGGGGGGG", "........")
	for name, c := range map[string]struct {
		spec   rules.Spec
		levels []*mazes.Maze
	}{
		"no ghosts, short levels": {rules.Spec{Ghosts: rules.Names{}, Levels: new(4)}, []*mazes.Maze{fixture.Maze(t, "%P.%", "%%%%"), fixture.Maze(t, "tiny")}},
		"16 ghosts in a room":     {rules.Spec{Base: "pacbot", Sight: new(pacman.FullSight)}, []*mazes.Maze{room}},
		"fast ghosts":             {rules.Spec{PacmanPeriod: new(100), GhostPeriods: []int{2}, Lives: new(3)}, []*mazes.Maze{small}},
	} {
		r, err := c.spec.Rules()
		require.NoError(t, err)
		r.MaxSteps = 20
		for _, kind := range kinds {
			l := newLearner(t, kind)
			_, err := learn.Train(t.Context(), fixture.Env(t, r, c.levels...), l, learn.Options{Steps: 96, EvalEpisodes: 1})
			require.NoError(t, err, "%s with %s", kind, name)
			assert.Less(t, math.Abs(l.Scalars()[0].Value), 1e6, "%s with %s", kind, name)
		}
	}
}
