package experiments

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestASweepInWhichAllFailHasNoWinner(t *testing.T) {
	l := newLab(t)
	e := l.load(`
mazes: [tiny]
runs: 1
episodes: 1
agents:
  - {agent: probe, name: none, params: {fault: panic}, sweep: {grid: {weight: [1, 2]}}}
  - {agent: probe, name: some, sweep: {grid: {fault: [panic, none]}}}`)
	_, err := e.Run(t.Context(), l.path("out"), RunOptions{})
	require.ErrorIs(t, err, ErrTrialsFailed)
	assert.Equal(t, []string{"false", "false"}, l.column("out/sweep.csv", "none", "winner"))

	page := l.read("out/report.html")
	assert.Contains(t, page, "In the sweep of none, 2 of 2 candidates failed, so it has no winner")
	assert.Contains(t, page, "none is untuned")
	assert.Contains(t, page, "In the sweep of some, 1 of 2 candidates failed. The first was {fault: panic}")
	assert.Regexp(t, `\| {fault: none} \| [\d.]+ \| [\d.]+% \| winner \|\n\| {fault: panic} \| n/a \| n/a \| failed: .*panic`, l.read("out/tables.md"))

	best, err := l.catalogue.Load(l.path("out/best.yaml"))
	require.NoError(t, err)
	assert.Len(t, best.resolved.Agents[0].Candidates, 2, "it stays a sweep")
	assert.Empty(t, best.resolved.Agents[1].Candidates)
}

func TestTheReportDescribesTheGameThatWasPlayed(t *testing.T) {
	l := newLab(t)
	l.write("line.lay", "%%%%%%%\n%P. ..%\n%%%%%%%\n")
	e := l.load(`
rules: {base: berkeley, ghosts: [random]}
mazes: [{name: short, maze: line.lay}, {name: thrice, maze: tiny, rules: {lives: 3}}]
max_steps: 3
runs: 1
episodes: 1
agents: [{agent: qlearning, train: {episodes: 2}}]`)
	_, err := e.Run(t.Context(), l.path("out"), RunOptions{})
	require.NoError(t, err)
	page := l.read("out/report.html")
	assert.Contains(t, page, "short under berkeley rules: 1 run of 1 game; the exact optimum is 17.0")
	assert.Contains(t, page, "thrice under modified berkeley rules (lives: 3)")
	assert.Contains(t, page, "3 lives, 1 ghost (random), at most 3 steps")
	assert.Contains(t, l.read("out/replays/qlearning_thrice_0_0.html"), "modified berkeley rules (lives: 3)")
}

func TestACurveAgainstATeamHasNoOptimumOfTheRulesOwnGhosts(t *testing.T) {
	for against, hasOptimum := range map[string]bool{"": true, ", against: [blinky]": false} {
		l := newLab(t)
		l.write("line.lay", corridorMaze)
		e := l.load("{rules: berkeley, mazes: [line.lay], max_steps: 3, runs: 1, episodes: 1, teams: [{ghosts: [blinky]}], " +
			"agents: [{agent: linear-q, train: {episodes: 2, eval_episodes: 1" + against + "}}]}")
		_, err := e.Run(t.Context(), l.path("out"), RunOptions{})
		require.NoError(t, err)
		assert.Equal(t, hasOptimum, strings.Contains(l.read("out/plots/curves_score_line.svg"), "exact optimum"), against)
	}
}
