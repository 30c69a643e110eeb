package experiments

import (
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pacrl/pacrl/agents"
)

func TestAnyNumberOfWorkersWritesTheSameBytes(t *testing.T) {
	l := newLab(t)
	for _, workers := range []int{1, 5} {
		_, err := l.load(mixedConfig).Run(t.Context(), l.path(strconv.Itoa(workers)), RunOptions{Workers: workers, NoReport: true})
		require.NoError(t, err)
	}
	assert.Equal(t, l.results("1"), l.results("5"))
	assert.Equal(t, l.built.Load(), l.closed.Load(), "every agent is closed")
	assert.Len(t, l.column("1/episodes.csv", "probe", "score"), 2*3*4)
	assert.Equal(t, []string{"corridor", "corridor"}, l.column("1/summary.csv", "greedy", "sight"))
	assert.Equal(t, []string{"0", "10", "20", "0"}, l.column("1/curves.csv", "qlearning", "trained_episodes")[:4])
}

func TestEveryAgentMeetsTheSameSeeds(t *testing.T) {
	l := newLab(t)
	l.run(mixedConfig, "out")
	seeds := l.column("out/episodes.csv", "probe", "seed")
	assert.Equal(t, seeds, l.column("out/episodes.csv", "qlearning", "seed"))
	assert.Equal(t, seeds, l.column("out/episodes.csv", "greedy", "seed"))
	assert.Len(t, slices.Compact(slices.Sorted(slices.Values(seeds))), len(seeds), "no two games share one")

	l.run("seed: 0"+mixedConfig, "zero")
	assert.NotContains(t, seeds, l.column("zero/episodes.csv", "probe", "seed")[0], "0 is not the default seed")
}

func TestAgentsThatFailLeaveTheOthersToFinish(t *testing.T) {
	l := newLab(t)
	err := l.tryRun(`
mazes: [tiny]
runs: 1
episodes: 3
agents:
  - {agent: probe, name: panics, params: {fault: panic, after: 2}}
  - {agent: probe, name: errs, params: {fault: error}}
  - {agent: probe, name: unborn, params: {fault: constructor}}
  - greedy`, "out")
	require.ErrorIs(t, err, ErrTrialsFailed)
	assert.ErrorContains(t, err, "trials failed: 3 in all")
	for _, agent := range []string{"errs", "unborn"} {
		assert.Equal(t, []string{"failed", "failed", "failed"}, l.column("out/episodes.csv", agent, "outcome"), agent)
	}
	assert.Equal(t, 2, slices.Index(l.column("out/episodes.csv", "panics", "outcome"), "failed"))
	assert.NotContains(t, l.column("out/episodes.csv", "greedy", "outcome"), "failed")
	assert.Regexp(t, `panics on tiny, run 0 failed: panic: boom \(helpers_test.go:\d+\)`, l.noted())
	assert.Equal(t, l.built.Load(), l.closed.Load())

	_, err = l.open("out").Verify(t.Context(), l.options())
	assert.NoError(t, err, "failures repeat too")
}

func TestAnAgentThatHangsIsCountedAsFailed(t *testing.T) {
	l := newLab(t)
	const config = "{mazes: [tiny], runs: 1, episodes: 2, move_timeout: 0.3, agents: [{agent: probe, params: {fault: hang, after: 1}}, greedy]}"
	require.ErrorIs(t, l.tryRun(config, "out"), ErrTrialsFailed)
	assert.Equal(t, 1, slices.Index(l.column("out/episodes.csv", "probe", "outcome"), "failed"))
	assert.NotContains(t, l.column("out/episodes.csv", "greedy", "outcome"), "failed")
	assert.Contains(t, l.noted(), "hung: no move for 300ms")
}

func TestEvaluationDoesNotChangeTheTrainedAgent(t *testing.T) {
	l := newLab(t)
	l.run(`
mazes: [tiny]
runs: 1
agents:
  - {agent: qlearning, name: never, train: {episodes: 200, eval_episodes: 0}}
  - {agent: qlearning, name: often, train: {episodes: 200, eval_every: 10}}
  - {agent: qlearning, name: seldom, train: {episodes: 200, eval_every: 100}}`, "out")
	never := l.trained("out/trained/never_tiny_0.json").Knowledge
	assert.Equal(t, never, l.trained("out/trained/often_tiny_0.json").Knowledge)
	assert.Equal(t, never, l.trained("out/trained/seldom_tiny_0.json").Knowledge)
	assert.Equal(t, l.column("out/curves.csv", "often", "mean_score")[10], l.column("out/curves.csv", "seldom", "mean_score")[1])
}

func TestATrainedAgentLoadsAndPlaysTheSame(t *testing.T) {
	l := newLab(t)
	const game = "rules: berkeley\nruns: 1\nmazes: [%s]\nagents: [{agent: qlearning, %s}]"
	const load = "load: first/trained/qlearning_tiny_0.json"
	l.run(fmt.Sprintf(game, "tiny", "train: {episodes: 300}"), "first")
	l.run(fmt.Sprintf(game, "tiny", load), "second")
	assert.Equal(t, l.read("first/episodes.csv"), l.read("second/episodes.csv"))
	assert.Equal(t, 1, strings.Count(l.read("second/curves.csv"), "\n"), "it does not train")

	l.run(fmt.Sprintf(game, "tiny", load+", sight: corridor, belief: true"), "guessing")

	l.write("wrong.yaml", fmt.Sprintf(game, "small", load))
	_, err := l.catalogue.Load(l.path("wrong.yaml"))
	assert.Regexp(t, `line 4: .*"tiny".*"small"`, err)
}

func TestTrainingStopsAtTheTargetWinRate(t *testing.T) {
	l := newLab(t)
	l.run("{rules: berkeley, mazes: [tiny], runs: 1, agents: [{agent: qlearning, train: {episodes: 5000, eval_every: 100, target_win_rate: 0.5}}]}", "out")
	rates := l.column("out/curves.csv", "qlearning", "win_rate")
	for i, text := range rates {
		rate, err := strconv.ParseFloat(text, 64)
		require.NoError(t, err)
		assert.Equal(t, i == len(rates)-1, rate >= 0.5)
	}
	assert.Less(t, len(rates), 50)
}

func TestTrainingOnOtherMazes(t *testing.T) {
	l := newLab(t)
	l.run(`
rules: berkeley
mazes: [tiny]
runs: 1
episodes: 2
max_steps: 50
agents:
  - {agent: linear-q, name: home, train: {episodes: 4, eval_episodes: 0}}
  - {agent: linear-q, name: listed, train: {episodes: 4, eval_episodes: 0, mazes: [tiny]}}
  - {agent: linear-q, name: away, train: {episodes: 4, eval_episodes: 0, mazes: [{generate: {width: 9, height: 9}, count: 2}]}}`, "out")
	assert.Equal(t, l.read("out/trained/home_tiny_0.json"), l.read("out/trained/listed_tiny_0.json"))
	assert.NotEqual(t, l.trained("out/trained/home_tiny_0.json").Knowledge, l.trained("out/trained/away_tiny_0.json").Knowledge)
}

func TestOneRunHasNoInterval(t *testing.T) {
	l := newLab(t)
	l.run("{mazes: [tiny], runs: 1, agents: [{agent: qlearning, train: {episodes: 10}}]}", "out")
	for _, name := range []string{"score_low", "score_high", "win_low", "win_high"} {
		assert.Equal(t, []string{""}, l.column("out/summary.csv", "qlearning", name), name)
	}
}

func TestABeliefLetsAPlannerPlayWithLessSight(t *testing.T) {
	l := newLab(t)
	l.run("{mazes: [tiny], runs: 1, episodes: 3, max_steps: 30, agents: [{agent: value-iteration, belief: {worlds: 2}}]}", "out")
	assert.Equal(t, []string{"corridor"}, l.column("out/summary.csv", "value-iteration", "sight"))
	game, err := l.open("out").Game("", "", 0, 0)
	require.NoError(t, err)
	assert.Implements(t, (*agents.Believer)(nil), game.Agent)
}

func TestNamesStayText(t *testing.T) {
	l := newLab(t)
	l.run(`{mazes: [{name: '../a,"b"', maze: tiny}], runs: 1, episodes: 1, agents: [{agent: sarsa, name: "=1+1", train: {episodes: 1}}]}`, "out")
	for _, file := range []string{"episodes.csv", "curves.csv", "summary.csv"} {
		assert.Equal(t, `../a,"b"`, l.column("out/"+file, "'=1+1", "maze")[0])
	}
	trained, err := os.ReadDir(l.path("out/trained"))
	require.NoError(t, err)
	assert.Regexp(t, `^[a-z0-9_-]+\.json$`, trained[0].Name())
	_, err = l.open("out").Verify(t.Context(), l.options())
	assert.NoError(t, err)
}

func TestBenchMeasuresTheGamesOfTheFirstRun(t *testing.T) {
	l := newLab(t)
	const config = "{mazes: [tiny], runs: 1, agents: [{agent: sarsa, train: {episodes: 50}}, {agent: probe, params: {fault: panic}}, random]}"
	results, _ := l.load(config).Run(t.Context(), l.path("out"), l.options())
	costs, err := l.load(config).Bench(t.Context(), 0)
	require.ErrorIs(t, err, ErrTrialsFailed)
	require.Len(t, costs, 3)
	assert.Equal(t, results.Summary()[0].Score.Value, costs[0].MeanScore)
	assert.Contains(t, costs[1].Failure, "boom")
	assert.Less(t, costs[2].AllocationsPerMove, 0.5)
}

func TestEachMazesTableHasItsOwnRulesAndSight(t *testing.T) {
	l := newLab(t)
	results, err := l.load(`
runs: 1
episodes: 1
mazes: [tiny, {name: open, maze: tiny, rules: {base: berkeley, lives: 2}}]
agents: [random, {agent: greedy, sight: 3}]`).Run(t.Context(), l.path("out"), l.options())
	require.NoError(t, err)
	assert.Equal(t, []string{"corridor", "full"}, l.column("out/summary.csv", "random", "sight"))
	assert.Equal(t, []string{"radius 3", "radius 3"}, l.column("out/summary.csv", "greedy", "sight"))
	var table strings.Builder
	require.NoError(t, results.WriteTable(&table))
	assert.Regexp(t, `(?s)tiny under pacbuzz rules.*open under modified berkeley rules.*Over 2 mazes.*random +corridor or full`, table.String())
}
