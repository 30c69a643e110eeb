package experiments

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pacrl/pacrl/experiments/internal/config"
	"github.com/pacrl/pacrl/experiments/internal/trial"
)

func TestASweepsWinnerIsScoredOnOtherSeedsAndRunsAgain(t *testing.T) {
	l := newLab(t)
	l.write("own.lay", "%%%%%%\n%.P..%\n%%%%%%\n")
	l.write("lazy.txt", ".")
	l.write("thorough.txt", "WEEE")
	l.write("half.txt", "E")
	l.run(`
mazes: [own.lay]
runs: 2
episodes: 3
max_steps: 10
agents:
  - agent: probe
    params: {weight: 3}
    sweep: {grid: {script: [lazy.txt, thorough.txt, half.txt]}}`, "out")
	assert.Equal(t, []string{"0", "30", "20"}, l.column("out/sweep.csv", "probe", "mean_score"))
	assert.Equal(t, []string{"false", "true", "false"}, l.column("out/sweep.csv", "probe", "winner"))

	f := l.open("out")
	_, err := f.Verify(t.Context(), l.options())
	require.NoError(t, err)
	p, err := f.plan()
	require.NoError(t, err)
	for tuning := range trial.Each(p.Tuning) {
		for testing := range trial.Each(p.Testing) {
			assert.NotEqual(t, testing.EpisodeSeed(0), tuning.EpisodeSeed(0))
			assert.NotEqual(t, testing.TrainingSeed(), tuning.TrainingSeed())
		}
	}

	assert.Regexp(t, `thorough.txt, weight: 3`, l.read("out/best.yaml"))
	best, err := l.catalogue.Load(l.path("out/best.yaml"))
	require.NoError(t, err)
	_, err = best.Run(t.Context(), l.path("best"), l.options())
	require.NoError(t, err)
	assert.Equal(t, l.read("out/episodes.csv"), l.read("best/episodes.csv"))
	assert.NoFileExists(t, l.path("best/sweep.csv"))
}

func TestACandidateThatFailsCannotWin(t *testing.T) {
	l := newLab(t)
	err := l.tryRun("{mazes: [tiny], runs: 1, agents: [{agent: probe, sweep: {grid: {fault: [panic, none]}}}]}", "out")
	require.ErrorIs(t, err, ErrTrialsFailed)
	assert.Equal(t, []string{"false", "true"}, l.column("out/sweep.csv", "probe", "winner"))
	assert.NotContains(t, l.column("out/episodes.csv", "probe", "outcome"), "failed")
}

func TestASweepReachesNestedOptions(t *testing.T) {
	e := newLab(t).load(`
agents:
  - agent: sarsa
    params: {alpha: {from: 0.5, to: 0.1, episodes: 100}}
    sweep: {grid: {alpha.to: [0.2, 0.3], gamma: [0.7]}}`)
	require.Len(t, e.resolved.Agents[0].Candidates, 2)
	params, err := config.PlainJSON(&e.resolved.Agents[0].Candidates[1].Entry.Params)
	require.NoError(t, err)
	assert.Contains(t, string(params), `"alpha":{"episodes":100,"from":0.5,"to":0.3}`)
}

func TestTheReportNamesASweepsWinner(t *testing.T) {
	l := newLab(t)
	e := l.load("{mazes: [tiny], runs: 1, episodes: 1, agents: [{agent: greedy, sweep: {grid: {discount: [0.5]}}}]}")
	_, err := e.Run(t.Context(), l.path("out"), RunOptions{})
	require.NoError(t, err)
	assert.Contains(t, l.read("out/report.html"), "greedy plays with {discount: 0.5}, which a sweep chose")
	assert.NotContains(t, l.read("out/report.html"), "In place of pacrl")
}
