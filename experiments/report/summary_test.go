package report

import (
	"bytes"
	"encoding/csv"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/olekukonko/tablewriter/pkg/twwidth"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pacrl/pacrl/mazes"
)

// empty returns results on the maze "tiny", and the agents' rows.
func empty(t *testing.T, agents ...Agent) (*Results, []*Row) {
	t.Helper()
	results, err := New(Experiment{Agents: agents, Tasks: []Task{builtinTask(t, "tiny")}})
	require.NoError(t, err)
	return results, results.rows[0]
}

// play adds a run for each list of scores; a positive score is a win.
func play(t *testing.T, row *Row, runs ...[]int) {
	t.Helper()
	for run, scores := range runs {
		for episode, score := range scores {
			require.NoError(t, row.AddEpisode(Episode{Run: run, Episode: episode, Score: score, Won: score > 0}))
		}
	}
}

func summaryCSV(t *testing.T, results *Results) string {
	t.Helper()
	var out strings.Builder
	require.NoError(t, results.WriteCSV(&out))
	return out.String()
}

func terminal(t *testing.T, results *Results) string {
	t.Helper()
	var out strings.Builder
	require.NoError(t, results.WriteTable(&out))
	return out.String()
}

func TestGamesOfATrainedAgentAreOneRun(t *testing.T) {
	standing := func(games int) Standing {
		results, rows := empty(t, Agent{Name: "learner", Learns: true})
		won, lost := slices.Repeat([]int{500}, games), slices.Repeat([]int{-500}, games)
		play(t, rows[0], won, won, lost, won, lost)
		return results.Summary()[0]
	}
	few, many := standing(1), standing(1000)
	assert.Equal(t, few.Score, many.Score)
	assert.Equal(t, few.WinRate, many.WinRate)
	assert.Less(t, many.WinRate.Low, 0.25)
}

func TestOneRunGivesNoInterval(t *testing.T) {
	results, rows := empty(t, Agent{Name: "learner", Sight: "full", Learns: true})
	play(t, rows[0], []int{10, 20, -30, 40})
	lines := strings.Split(summaryCSV(t, results), "\n")
	assert.True(t, strings.HasPrefix(lines[0], "agent,maze,sight,mean_score,score_low,score_high,win_rate,win_low,win_high,"))
	assert.True(t, strings.HasPrefix(lines[1], "learner,tiny,full,10,,,0.75,,,"), lines[1])
	assert.Contains(t, terminal(t, results), "One run gives no interval")
}

func TestAgreeingRunsAreSaidToAgreeBesideAWinInterval(t *testing.T) {
	results, rows := empty(t, Agent{Name: "steady"})
	play(t, rows[0], slices.Repeat([][]int{{500}}, 20)...)
	assert.Regexp(t, `500\.0 +all runs agree +100\.0% +\[83\.9%, 100\.0%\]`, terminal(t, results))
}

func TestRankingFollowsTheMeanWhichSeesDeaths(t *testing.T) {
	results, rows := empty(t, Agent{Name: "reckless"}, Agent{Name: "safe"})
	play(t, rows[0], []int{1000}, []int{1000}, []int{1000}, []int{-500})
	play(t, rows[1], []int{900}, []int{900}, []int{900}, []int{900})
	summary := results.Summary()
	assert.Greater(t, summary[0].IQM.Value, summary[1].IQM.Value)
	assert.Equal(t, []int{2, 1}, []int{summary[0].Rank, summary[1].Rank})
}

func TestTieBreak(t *testing.T) {
	results, rows := empty(t, Agent{Name: "slow"}, Agent{Name: "quick"}, Agent{Name: "alive"}, Agent{Name: "poor"})
	for i, e := range []Episode{{Score: 9, Lives: 1, Ticks: 50}, {Score: 9, Lives: 1, Ticks: 40}, {Score: 9, Lives: 2, Ticks: 99}, {Score: 8, Lives: 3}} {
		require.NoError(t, rows[i].AddEpisode(e))
	}
	ranks := func() (ranks []int) {
		for _, s := range results.Summary() {
			ranks = append(ranks, s.Rank)
		}
		return ranks
	}
	assert.Equal(t, []int{1, 1, 1, 4}, ranks())
	results.experiment.Tasks[0].TieBreak = true
	assert.Equal(t, []int{3, 2, 1, 4}, ranks())
}

func TestFailingDoesNotImproveARank(t *testing.T) {
	results, rows := empty(t, Agent{Name: "never"}, Agent{Name: "crashes"}, Agent{Name: "sound"})
	require.NoError(t, rows[0].Fail(0, "no such file"))
	play(t, rows[1], []int{900}, []int{5})
	require.NoError(t, rows[1].Fail(1, "panic: boom\nstack"))
	play(t, rows[2], []int{1}, []int{2})

	summary := results.Summary()
	assert.Equal(t, []int{0, 2, 1}, []int{summary[0].Rank, summary[1].Rank, summary[2].Rank})
	assert.InDelta(t, 900, summary[1].Score.Value, 0)
	assert.Contains(t, terminal(t, results), "crashes on tiny failed in 1 of 2 runs: panic: boom\n")
	assert.NotContains(t, summaryCSV(t, results), "NaN")
}

func TestOrderOfGamesChangesNothing(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	games := make([]Episode, 6000)
	for i := range games {
		games[i] = Episode{Run: i % 6, Episode: i / 6, Score: random.IntN(9000) - 500, Won: i%3 == 0, Deaths: []Death{{Cell: mazes.Cell(i % 5), Ghost: i % 2}}}
	}
	written := func() (string, []card) {
		results, rows := empty(t, Agent{Name: "a"})
		random.Shuffle(len(games), func(i, j int) { games[i], games[j] = games[j], games[i] })
		for _, game := range games {
			require.NoError(t, rows[0].AddEpisode(game))
		}
		shown, err := cards(results.rankings()[0])
		require.NoError(t, err)
		shown[0].Standing = Standing{}
		return summaryCSV(t, results), shown
	}
	firstCSV, firstCards := written()
	secondCSV, secondCards := written()
	assert.Equal(t, firstCSV, secondCSV)
	assert.Equal(t, firstCards, secondCards)
}

func TestAnotherAgentLeavesAnIntervalAlone(t *testing.T) {
	runs := [][]int{{1}, {20}, {300}, {45}, {77}, {9}}
	alone, rows := empty(t, Agent{Name: "a"})
	play(t, rows[0], runs...)
	together, rows := empty(t, Agent{Name: "b"}, Agent{Name: "a"})
	play(t, rows[0], runs[1:]...)
	play(t, rows[1], runs...)
	assert.Equal(t, alone.Summary()[0].Score, together.Summary()[1].Score)
}

func TestFewOrManyRunsUseStudentsInterval(t *testing.T) {
	results, rows := empty(t, Agent{Name: "a"})
	play(t, rows[0], slices.Repeat([][]int{{-100}, {100}}, 5000)...)
	assert.InDelta(t, 1.96, results.Summary()[0].Score.High, 0.001)
	assert.Contains(t, summaryCSV(t, results), "Student")

	results, rows = empty(t, Agent{Name: "a"})
	play(t, rows[0], []int{-100}, []int{100})
	assert.InDelta(t, 1270.6, results.Summary()[0].Score.High, 0.1)
	assert.Contains(t, terminal(t, results), "Student")
}

func TestSixRunsUseStudentsIntervalUnlessTheBootstrapIsAskedFor(t *testing.T) {
	results, rows := empty(t, Agent{Name: "a"})
	play(t, rows[0], []int{10}, []int{20}, []int{30}, []int{40}, []int{50}, []int{60})
	student := summaryCSV(t, results)
	assert.Contains(t, student, "95% Student over runs")
	assert.InDelta(t, 35+2.570582*math.Sqrt(350.0/6), results.Summary()[0].Score.High, 1e-4)

	results.experiment.BootstrapFewRuns = true
	assert.NotContains(t, terminal(t, results), "Student")
	assert.Contains(t, summaryCSV(t, results), "95% expanded bootstrap over runs")
}

func TestAConstantGapTakesTheSignTest(t *testing.T) {
	pair, err := comparePair([]float64{4000.1, 4100.2, 3900.3, 4200.4, 4050.7, 3999.9}, []float64{4000, 4100.1, 3900.2, 4200.3, 4050.6, 3999.8})
	require.NoError(t, err)
	assert.Equal(t, "0.031", pValue(pair.p))
}

func TestExtremes(t *testing.T) {
	_, rows := empty(t, Agent{Name: "a"})
	_, _, ok := rows[0].Extremes()
	assert.False(t, ok)
	play(t, rows[0], []int{-5, -9, -2}, []int{-2, -9})
	best, worst, ok := rows[0].Extremes()
	assert.True(t, ok)
	assert.Equal(t, Episode{Episode: 2, Score: -2}, best)
	assert.Equal(t, Episode{Episode: 1, Score: -9}, worst)
}

func TestMemoryDoesNotGrowWithEpisodes(t *testing.T) {
	heap := func() int64 {
		var memory runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&memory)
		return int64(memory.HeapAlloc)
	}
	_, rows := empty(t, Agent{Name: "a"})
	row, before := rows[0], heap()
	for i := range 1_000_000 {
		game := Episode{Run: i % 10, Episode: i / 10, Score: i, Deaths: []Death{{Cell: mazes.Cell(i % 7)}}}
		if row.AddEpisode(game) != nil || row.AddWeight("w", i, 1) != nil || row.AddCurvePoint(CurvePoint{TrainedEpisodes: i}) != nil {
			t.Fatal("refused episode", i)
		}
	}
	assert.Less(t, heap()-before, int64(1<<20))
	curve := row.curve(measures()[0])
	assert.InDelta(t, 999_999, curve[len(curve)-1].x, 0)
	assert.Equal(t, []bin{{games: 1_000_000}}, row.scores.rebin(0, 999_999, 1))
}

func TestTerminalTableFitsAndHoldsNoEscapes(t *testing.T) {
	for _, tieBreak := range []bool{false, true} {
		results := hostile(t)
		results.experiment.Tasks[0].TieBreak = tieBreak
		text := terminal(t, results)
		assert.NotContains(t, text, "\x1b")
		for line := range strings.SplitSeq(text, "\n") {
			assert.LessOrEqual(t, twwidth.Width(line), 100, line)
		}
	}
}

func TestCSVHoldsNamesButNoFormulas(t *testing.T) {
	records, err := csv.NewReader(bytes.NewBufferString(summaryCSV(t, hostile(t)))).ReadAll()
	require.NoError(t, err)
	for i, name := range hostileNames() {
		assert.Equal(t, name, strings.TrimPrefix(records[i+1][0], "'"))
		assert.NotRegexp(t, `^[=+@-]`, records[i+1][0])
	}
}

func TestBadInputIsRefused(t *testing.T) {
	agent, task := []Agent{{Name: "a"}}, []Task{{Name: "t"}}
	for want, e := range map[string]Experiment{
		"at least one agent": {Tasks: task},
		"appears twice":      {Agents: append(agent, agent...), Tasks: task},
		"nil maze":           {Agents: agent, Tasks: []Task{{Mazes: []*mazes.Maze{nil}}}},
		"optimum NaN":        {Agents: agent, Tasks: []Task{{Optimum: new(math.NaN())}}},
	} {
		_, err := New(e)
		assert.ErrorContains(t, err, want)
	}

	results, rows := empty(t, agent...)
	_, err := results.Row("b", "tiny")
	assert.ErrorContains(t, err, `no agent "b"`)
	row := rows[0]
	assert.ErrorContains(t, row.AddEpisode(Episode{Run: -1}), "run -1")
	assert.ErrorContains(t, row.Fail(math.MaxInt32, ""), "outside")
	for _, death := range []Death{{Cell: mazes.NoCell}, {Cell: 9999}, {Maze: 1}, {Ghost: -1}, {Ghost: 16}} {
		assert.ErrorContains(t, row.AddEpisode(Episode{Deaths: []Death{death}}), `agent "a" on "tiny"`)
	}
	assert.Error(t, row.AddCurvePoint(CurvePoint{MeanScore: math.NaN()}))
	assert.Error(t, row.AddCurvePoint(CurvePoint{WinRate: 50}))
	require.NoError(t, row.AddCurvePoint(CurvePoint{TrainedEpisodes: 10}))
	assert.ErrorContains(t, row.AddCurvePoint(CurvePoint{TrainedEpisodes: 5}), "follows")
	assert.ErrorContains(t, row.AddWeight("k", 0, math.NaN()), `"k" is NaN`)
	assert.Zero(t, results.Summary()[0].Episodes)
}

func TestFormats(t *testing.T) {
	assert.Equal(t, []string{"0.0%", "0.1%", "99.9%", "100.0%"}, []string{percent(0), percent(1e-6), percent(0.99999), percent(1)})
	assert.Equal(t, "0.0", tenths(-0.01))
	assert.Equal(t, "0.0025", milliseconds(5000, 2))
}
