package experiments

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"github.com/pacrl/pacrl/agents"
	"github.com/pacrl/pacrl/experiments/internal/store"
	"github.com/pacrl/pacrl/experiments/internal/trial"
	"github.com/pacrl/pacrl/learn/qlearn"
)

func TestOnlyNewTrialsArePlayed(t *testing.T) {
	l := newLab(t)
	l.write("own.lay", corridorMaze)
	l.write("moves.txt", "EESS")
	config := func(runs int, agents string) string {
		return fmt.Sprintf("{mazes: [tiny, own.lay], episodes: 1, max_steps: 20, runs: %d, agents: [%s]}", runs, agents)
	}
	const two = "probe, {agent: probe, name: scripted, params: {script: moves.txt}}"
	assert.Equal(t, 4, l.run(config(2, "probe"), "out"))
	assert.Equal(t, 0, l.run(config(2, "probe"), "out"), "nothing new")
	assert.Equal(t, 0, l.run(config(2, "{agent: probe, name: a}, {agent: probe, name: b, params: {weight: 7}}"), "out"), "new names")
	assert.Equal(t, 4, l.run(config(2, two), "out"), "one more agent")
	assert.Equal(t, 20, l.run(config(7, two), "out"), "five more runs")
	l.write("own.lay", strings.Replace(corridorMaze, ".", "o", 1))
	assert.Equal(t, 14, l.run(config(7, two), "out"), "an edited maze")
	l.write("moves.txt", "SSEE")
	assert.Equal(t, 14, l.run(config(7, two), "out"), "an edited file")

	l.run(config(7, two), "fresh")
	assert.Equal(t, l.results("fresh"), l.results("out"))
}

func TestEverySettingThatDecidesAGameIsInItsKey(t *testing.T) {
	keys := map[string]string{}
	for _, change := range []string{
		"agents: [sarsa]", "agents: [qlearning]", "agents: [sarsa], seed: 2", "agents: [sarsa], episodes: 2", "agents: [sarsa], max_steps: 9",
		"agents: [sarsa], rules: {lives: 2}", "agents: [sarsa], rules: {ghosts: []}", "agents: [sarsa], mazes: [{name: x, maze: classic}]",
		"agents: [{agent: sarsa, sight: 4}]", "agents: [{agent: sarsa, params: {gamma: 0.1}}]",
		"agents: [greedy]", "agents: [{agent: greedy, belief: true}]", "agents: [{agent: greedy, belief: {worlds: 3}}]",
		"agents: [{agent: sarsa, train: {episodes: 5}}]", "agents: [{agent: sarsa, train: {mazes: [classic]}}]",
	} {
		e, err := NewCatalogue().Parse("{" + change + "}")
		require.NoError(t, err)
		for _, build := range []string{"old", "new"} {
			p, err := trial.NewPlan(e.resolved, store.Folder{}, build)
			require.NoError(t, err)
			assert.Empty(t, keys[p.Testing[0].Key], change)
			keys[p.Testing[0].Key] = change
		}
	}
}

func TestFailedAndDamagedTrialsArePlayedAgain(t *testing.T) {
	l := newLab(t)
	const config = "{mazes: [tiny], runs: 4, episodes: 2, agents: [{agent: probe, params: {fault: flaky}}]}"
	l.broken.Store(true)
	require.ErrorIs(t, l.tryRun(config, "out"), ErrTrialsFailed)
	l.broken.Store(false)
	assert.Equal(t, 8, l.run(config, "out"))
	whole := l.results("out")

	stored, err := filepath.Glob(l.path("out/trials/*/*.games"))
	require.NoError(t, err)
	require.NoError(t, os.Truncate(stored[0], 0))
	require.NoError(t, os.Truncate(stored[1], 30))
	name := strings.TrimPrefix(stored[2], l.dir)
	l.write(name, "9"+l.read(name))
	_, err = l.open("out").Report(t.Context(), l.options())
	assert.ErrorContains(t, err, "lacks 3 of its trials")
	assert.Equal(t, 6, l.run(config, "out"))
	assert.Equal(t, whole, l.results("out"))
}

// interrupted is a learner that calls a function at the start of each training episode.
type interrupted struct {
	*qlearn.Tabular
	onStart func()
}

func (i interrupted) Start(ctx context.Context, episode agents.Episode) error {
	i.onStart()
	return i.Tabular.Start(ctx, episode)
}

func TestTrainingGoesOnFromItsCheckpoint(t *testing.T) {
	l := newLab(t)
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	require.NoError(t, l.catalogue.Add(Define("student", "", qlearn.DefaultTabularOptions, func(o qlearn.TabularOptions) (interrupted, error) {
		learner, err := qlearn.NewQLearning(o)
		return interrupted{learner, func() {
			if l.episodes.Add(1) == 30 {
				interrupt()
			}
		}}, err
	})))
	const config = "{mazes: [tiny], runs: 1, agents: [{agent: student, params: {epsilon: {from: 1, to: 0, episodes: 50}}, train: {episodes: 50, eval_every: 1, eval_episodes: 1}}]}"
	options := l.options()
	options.CheckpointEvery = time.Nanosecond
	_, err := l.load(config).Run(ctx, l.path("out"), options)
	require.ErrorIs(t, err, context.Canceled)
	assert.NoFileExists(t, l.path("out/episodes.csv"))

	assert.Less(t, l.run(config, "out"), 50)
	assert.Equal(t, 50, l.run(config, "unbroken"))
	assert.Equal(t, l.results("unbroken"), l.results("out"))
	left, _ := filepath.Glob(l.path("out/trials/*/*.checkpoint"))
	assert.Empty(t, left)
}

const victimConfig = "{name: victim, rules: berkeley, mazes: [tiny], runs: 12, episodes: 100, agents: [greedy, {agent: qlearning, train: {episodes: 200, eval_episodes: 2}}]}"

func TestAKilledRunResumesToTheSameBytes(t *testing.T) {
	const variable = "PACRL_TEST_VICTIM"
	if out := os.Getenv(variable); out != "" {
		e, err := NewCatalogue().Parse(victimConfig)
		require.NoError(t, err)
		_, err = e.Run(t.Context(), out, RunOptions{NoReport: true, CheckpointEvery: time.Microsecond, Progress: func(int, int) { fmt.Print(".") }})
		require.NoError(t, err)
		return
	}
	l := newLab(t)
	for _, trials := range []int{1, 4, 9} {
		victim := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")
		victim.Env = append(os.Environ(), variable+"="+l.path("out"))
		progress, err := victim.StdoutPipe()
		require.NoError(t, err)
		require.NoError(t, victim.Start())
		for range trials {
			_, _ = progress.Read(make([]byte, 1))
		}
		_ = victim.Process.Kill()
		_ = victim.Wait()
	}
	require.DirExists(t, l.path("out/trials"))
	l.run(victimConfig, "out")
	l.run(victimConfig, "unbroken")
	assert.Equal(t, l.results("unbroken"), l.results("out"))
	for _, pattern := range []string{"out/.pacrl-*", "out/trials/*/.pacrl-*"} {
		left, _ := filepath.Glob(l.path(pattern))
		assert.Empty(t, left)
	}
}

func TestADiskFaultEndsTheRunAndBlamesNoAgent(t *testing.T) {
	l := newLab(t)
	l.write("out/trials", "a file where a folder must go")
	err := l.tryRun(mixedConfig, "out")
	require.ErrorContains(t, err, "run the same command to go on")
	assert.NotErrorIs(t, err, ErrTrialsFailed)

	require.NoError(t, os.Remove(l.path("out/trials")))
	l.run(mixedConfig, "out")
}

func TestTwoRunsShareAFolder(t *testing.T) {
	l := newLab(t)
	alone := l.run(mixedConfig, "alone")
	l.episodes.Store(0)
	e := l.load(mixedConfig)
	var group errgroup.Group
	for range 2 {
		group.Go(func() error {
			_, err := e.Run(t.Context(), l.path("out"), RunOptions{NoReport: true})
			return err
		})
	}
	require.NoError(t, group.Wait())
	assert.Equal(t, l.results("alone"), l.results("out"))
	assert.EqualValues(t, alone, l.episodes.Load(), "nothing is played twice")
}

func TestOtherResultsAreNeverOverwritten(t *testing.T) {
	l := newLab(t)
	const config = "mazes: [tiny]\nruns: 1\nagents: [probe]\n"
	l.write("foreign/summary.csv", "precious")
	assert.ErrorContains(t, l.tryRun(config, "foreign"), "already holds summary.csv")
	entries, _ := os.ReadDir(l.path("foreign"))
	assert.Len(t, entries, 1)

	l.run(config, "out")
	first := l.results("out")
	assert.ErrorContains(t, l.tryRun(config+"name: other", "out"), `holds the results of "test", not of "other"`)
	assert.Equal(t, first, l.results("out"))

	stale := l.open("out")
	l.run(config+"seed: 2", "out")
	assert.NotEqual(t, first, l.results("out"))
	assert.Equal(t, first, l.results("out/earlier/1"))
	_, err := stale.Run(t.Context(), l.options())
	assert.ErrorContains(t, err, "a different config")
}

func TestAnotherBuildsTrialsAreReusedOnlyOnRequest(t *testing.T) {
	l := newLab(t)
	const config = "{mazes: [tiny], runs: 1, episodes: 2, agents: [probe]}"
	reuse := RunOptions{NoReport: true, Reuse: true}
	f, err := l.load(config).Prepare(t.Context(), l.path("out"), reuse)
	require.NoError(t, err)
	l.write("out/manifest.json", strings.Replace(l.read("out/manifest.json"), f.manifest.Build, "older", 1))
	_, err = l.open("out").Run(t.Context(), l.options())
	require.ErrorContains(t, err, "another build")
	for range 2 {
		_, err = l.load(config).Run(t.Context(), l.path("out"), reuse)
		require.NoError(t, err)
	}
	assert.EqualValues(t, 2, l.episodes.Load())
	_, err = l.open("out").Report(t.Context(), l.options())
	require.NoError(t, err, "any build can report")
	assert.Equal(t, 2, l.run(config, "out"))
}
