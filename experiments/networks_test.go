package experiments

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pacrl/pacrl/agents"
	"github.com/pacrl/pacrl/internal/safetensors"
	"github.com/pacrl/pacrl/learn/alphazero"
	"github.com/pacrl/pacrl/learn/ppo"
	"github.com/pacrl/pacrl/pacman"
)

const (
	shortTraining = "train: {steps: 256, eval_every: 128, eval_episodes: 1}"
	shortPPO      = "{agent: ppo, params: {input: window, hidden: [8], games: 4, horizon: 16, gamma: 0.9, death_cost: 30, learning_rate: 0.01, lambda: 0.5}, " + shortTraining + "}"
	shortDQN      = "{agent: dqn, params: {hidden: [8], games: 2, replay: 40, minibatch: 16, target_every: 3}, " + shortTraining + "}"
	shortZero     = "{agent: alphazero, params: {hidden: [], games: 4, simulations: 4, train_simulations: 2}, " + shortTraining + "}"
	loadPPO       = "load: first/trained/ppo_small_0.safetensors"
)

func networkConfig(agents ...string) string {
	return "{rules: berkeley, mazes: [small], runs: 1, episodes: 2, max_steps: 25, agents: [" + strings.Join(agents, ", ") + "]}"
}

func (l *lab) network(name string) safetensors.File {
	file, err := safetensors.Unmarshal([]byte(l.read(name)))
	require.NoError(l, err)
	return file
}

func TestANetworksSweepGivesTheFileOfItsWinner(t *testing.T) {
	l := newLab(t)
	l.run(networkConfig("{agent: ppo, params: {games: 4, horizon: 16}, sweep: {grid: {hidden: [[], [4, 4]], input: [moves, planes]}}, "+shortTraining+"}"), "out")
	assert.ElementsMatch(t, []string{"true", "false", "false", "false"}, l.column("out/sweep.csv", "ppo", "winner"))
	l.run(l.read("out/best.yaml"), "best")
	assert.Equal(t, l.network("out/trained/ppo_small_0.safetensors"), l.network("best/trained/ppo_small_0.safetensors"))
}

func TestALoadedNetworkKeepsItsOptionsAndStartsWarm(t *testing.T) {
	l := newLab(t)
	l.run(networkConfig(shortPPO), "first")
	first := l.network("first/trained/ppo_small_0.safetensors")
	l.run(networkConfig("{agent: ppo, "+loadPPO+"}"), "played")
	assert.Equal(t, l.read("first/episodes.csv"), l.read("played/episodes.csv"))

	l.run(networkConfig("{agent: ppo, "+loadPPO+", "+shortTraining+"}", "{agent: alphazero, "+loadPPO+", train: {steps: 64, eval_episodes: 0}}"), "more")
	more := l.network("more/trained/ppo_small_0.safetensors")
	assert.Equal(t, first.Metadata["options"], more.Metadata["options"])
	assert.Equal(t, "512", more.Metadata["steps"])
	assert.NotEqual(t, first.Metadata["sha256"], more.Metadata["sha256"])
	assert.Equal(t, []string{"0", "128", "256"}, l.column("more/curves.csv", "ppo", "trained_steps"))
	assert.Equal(t, l.column("first/curves.csv", "ppo", "mean_score")[2], l.column("more/curves.csv", "ppo", "mean_score")[0])

	zero, want := l.network("more/trained/alphazero_small_0.safetensors"), alphazero.DefaultOptions()
	want.Input, want.Hidden, want.Gamma, want.DeathCost = "window", []int{8}, 0.9, 30
	var got alphazero.Options
	require.NoError(t, json.Unmarshal([]byte(zero.Metadata["options"]), &got))
	assert.Equal(t, want, got)
	assert.Equal(t, "320", zero.Metadata["steps"])
	assert.NotContains(t, l.noted(), "not carried over")
	_, err := l.open("more").Verify(t.Context(), l.options())
	assert.NoError(t, err)
}

func TestNetworksFromShardsMergeAndShowTheirValues(t *testing.T) {
	l, config := newLab(t), networkConfig(shortPPO, shortDQN, shortZero)
	l.run(config, "alone")
	for i, out := range []string{"a", "b"} {
		f, err := l.load(config).Prepare(t.Context(), l.path(out), l.options())
		require.NoError(t, err)
		require.NoError(t, f.RunShard(t.Context(), Shard{i + 1, 2}, l.options()))
	}
	f := l.open("a")
	copied, err := f.Import(t.Context(), l.path("b"), l.options())
	require.NoError(t, err)
	assert.Positive(t, copied)
	_, err = f.Report(t.Context(), l.options())
	require.NoError(t, err)
	assert.Equal(t, l.results("alone"), l.results("a"))

	for _, agent := range []string{"ppo", "dqn", "alphazero"} {
		game, err := f.Game(agent, "", 0, 0)
		require.NoError(t, err)
		require.NoError(t, game.Agent.Start(t.Context(), agents.NewEpisode(game.Env, pacman.Pacman, game.Seed)))
		obs := game.Env.Observe(game.Env.Reset(game.Seed), pacman.Pacman)
		chosen, err := game.Agent.Act(t.Context(), obs)
		require.NoError(t, err)
		values := game.Agent.(agents.Valuer).Values()
		assert.Equal(t, obs.Legal(), values.Moves, agent)
		assert.NotZero(t, values.Of[chosen], agent)
		for move := range values.Moves.All() {
			assert.LessOrEqual(t, values.Of[move], values.Of[chosen], agent)
		}
	}
}

// everyRound makes a checkpoint after each round, under synctest's clock.
var everyRound = RunOptions{NoReport: true, Workers: 1, CheckpointEvery: -1}

func TestAKilledDQNGoesOnFromItsCheckpointToTheSameBytes(t *testing.T) { synctest.Test(t, killDQN) }

func killDQN(t *testing.T) {
	l, config := newLab(t), networkConfig(shortDQN)
	l.run(config, "whole")
	// No attempt lives through all 8 rounds, so one that began again would never finish.
	kills, killed := 0, errors.New("killed")
	for ; ; kills++ {
		require.Less(t, kills, 10)
		var operations atomic.Int64
		l.catalogue.disk.Fault = func(_, path string) error {
			if strings.Contains(path, "checkpoint") && operations.Add(1) > 8 || operations.Load() > 8 {
				return killed
			}
			return nil
		}
		_, err := l.load(config).Run(t.Context(), l.path("out"), everyRound)
		if err == nil {
			break
		}
		require.ErrorIs(t, err, killed)
	}
	assert.Greater(t, kills, 1)
	assert.Equal(t, l.results("whole"), l.results("out"))
}

// slowCheckpoints takes a second over each byte of a checkpoint.
type slowCheckpoints struct {
	*ppo.Learner
	read *atomic.Int64
}

func (s slowCheckpoints) WriteCheckpoint(w io.Writer) (err error) {
	for i := 0; i < 10 && err == nil; i++ {
		time.Sleep(time.Second)
		_, err = w.Write(make([]byte, 1))
	}
	return err
}

func (s slowCheckpoints) ReadCheckpoint(r io.Reader) (err error) {
	for i := 0; i < 10 && err == nil; i++ {
		time.Sleep(time.Second)
		_, err = r.Read(make([]byte, 1))
	}
	s.read.Add(1)
	return err
}

func TestALargeCheckpointIsNoHang(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l, killed := newLab(t), errors.New("killed")
		var read atomic.Int64
		require.NoError(t, l.catalogue.Add(Define("slow", "", ppo.DefaultOptions, func(o ppo.Options) (slowCheckpoints, error) {
			learner, err := ppo.New(o)
			return slowCheckpoints{learner, &read}, err
		})))
		e := l.load("{mazes: [tiny], runs: 1, episodes: 1, move_timeout: 3, agents: [{agent: slow, params: {games: 1}, train: {steps: 8, eval_episodes: 0}}]}")
		l.catalogue.disk.Fault = func(_, path string) error {
			if strings.Contains(path, ".agent") {
				return killed
			}
			return nil
		}
		_, err := e.Run(t.Context(), l.path("out"), everyRound)
		require.ErrorIs(t, err, killed)
		l.catalogue.disk.Fault = nil
		_, err = e.Run(t.Context(), l.path("out"), everyRound)
		require.NoError(t, err)
		assert.EqualValues(t, 1, read.Load())
	})
}

func TestMistakesWithNetworksAreRefusedBeforeTheRun(t *testing.T) {
	l := newLab(t)
	l.run(networkConfig(shortPPO), "first")
	file := l.read("first/trained/ppo_small_0.safetensors")
	l.write("cut.safetensors", file[:len(file)-9])
	l.write("changed.safetensors", file[:len(file)-4]+"1234")
	l.write("empty.safetensors", "")
	for _, c := range [][2]string{
		{"agent: ppo, load: cut.safetensors", `agents\[0\].load: .*cut.safetensors.*cut short`},
		{"agent: ppo, load: changed.safetensors", `agents\[0\].load: .*changed.safetensors.*weights are damaged`},
		{"agent: ppo, load: empty.safetensors", `agents\[0\].load: .*empty.safetensors.*not a trained agent`},
		{"agent: dqn, " + loadPPO, `holds a trained "ppo" agent, not "dqn"`},
		{"agent: linear-q, " + loadPPO, `holds a trained "ppo" agent, not "linear-q"`},
		{"agent: ppo, params: {input: moves}, " + loadPPO, `reads input "window", but the option input is "moves"`},
		{"agent: alphazero, params: {hidden: [9]}, " + loadPPO, `hidden layers \[8\], but the option hidden is \[9\]`},
		{"agent: ppo, train: {steps: 0}", `train.steps: is 0, but must be from 1`},
		{"agent: dqn, train: {episodes: 0}", `train.episodes: is 0, but must be from 1`},
		{"agent: ppo, train: {steps: 10, episodes: 10}", "either `episodes` or `steps`, not both"},
	} {
		l.write("test.yaml", networkConfig(fmt.Sprintf("{%s}", c[0])))
		_, err := l.catalogue.Load(l.path("test.yaml"))
		assert.Regexp(t, c[1], err, c[0])
	}
}
