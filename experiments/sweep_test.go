package experiments

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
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
	for tuning := range trialsOf(p.tuning) {
		for testing := range trialsOf(p.testing) {
			assert.NotEqual(t, testing.episodeSeed(0), tuning.episodeSeed(0))
			assert.NotEqual(t, testing.trainingSeed(), tuning.trainingSeed())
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

func TestTheMetricPicksTheWinner(t *testing.T) {
	scorer, survivor := verdict{score: 900, wins: 1}, verdict{score: 500, wins: 2}
	assert.True(t, scorer.beats(survivor, byScore))
	assert.True(t, survivor.beats(scorer, byWinRate))
	assert.False(t, scorer.beats(scorer, byScore), "the first of equals wins")
}

func TestRandomSearchCoversItsSpans(t *testing.T) {
	s := sweep{Samples: new(400), Random: map[string]span{
		"even":  {Min: new(0.0), Max: new(10.0)},
		"log":   {Min: new(0.0001), Max: new(1.0), Log: true},
		"whole": {Min: new(1.0), Max: new(4.0), Integer: true},
		"word":  {Values: []any{"a", "b"}},
	}}
	settings := s.settings(1)
	var belowFive, belowHundredth int
	counts := map[any]int{}
	for _, setting := range settings {
		assert.InDelta(t, 5, setting["even"], 5)
		if setting["even"].(float64) < 5 {
			belowFive++
		}
		if setting["log"].(float64) < 0.01 {
			belowHundredth++
		}
		counts[setting["whole"]]++
		counts[setting["word"]]++
	}
	assert.InDelta(t, 200, belowFive, 35)
	assert.InDelta(t, 200, belowHundredth, 35)
	assert.InDeltaMapValues(t, map[any]int{int64(1): 100, int64(2): 100, int64(3): 100, int64(4): 100, "a": 200, "b": 200}, counts, 35)

	s.Samples = new(10)
	assert.Equal(t, settings[:10], s.settings(1), "more samples add to those of fewer")
}

func TestASweepReachesNestedOptions(t *testing.T) {
	e := newLab(t).load(`
agents:
  - agent: sarsa
    params: {alpha: {from: 0.5, to: 0.1, episodes: 100}}
    sweep: {grid: {alpha.to: [0.2, 0.3], gamma: [0.7]}}`)
	require.Len(t, e.contestants[0].candidates, 2)
	params, err := plainJSON(&e.contestants[0].candidates[1].entry.Params)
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
