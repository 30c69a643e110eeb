package report

import (
	"bytes"
	"fmt"
	"image/png"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pacrl/pacrl/mazes"
)

func TestNamesInPlotsAreWhole(t *testing.T) {
	names := []string{"強化学習エージェントその一", "強化学習エージェントその二", "q eps=0.05 gamma=0.8 alpha=0.2", "q eps=0.05 gamma=0.9 alpha=0.2"}
	e := Experiment{Tasks: []Task{builtinTask(t, "tiny")}}
	for _, name := range names {
		e.Agents = append(e.Agents, Agent{Name: name, Learns: true})
	}
	results := madeUp(t, e, 3, 1)
	require.NoError(t, results.rows[0][3].Fail(0, "panic"))
	ranking := results.rankings()[0]
	for _, f := range []*figure{rankingFigures(ranking)[0], curveFigures(ranking)[0]} {
		svg, err := f.svg()
		require.NoError(t, err)
		for _, name := range names[:3] {
			assert.Contains(t, string(svg), ">"+name+"<")
		}
		assert.Contains(t, string(svg), ">"+names[3]+" [failed 1 of 3 runs]<")
	}
	long := hostileNames()[8]
	assert.Equal(t, long, strings.Join(textLines(long, maxLabel), ""))
}

func TestPNGsTellJapaneseLettersApart(t *testing.T) {
	picture := func(name string) []byte {
		results, rows := empty(t, Agent{Name: name})
		play(t, rows[0], []int{1})
		data, err := rankingFigures(results.rankings()[0])[0].png()
		require.NoError(t, err)
		return data
	}
	assert.False(t, bytes.Equal(picture("その一"), picture("その二")))
}

func TestAFastLearnersRiseIsStretchedAndTimed(t *testing.T) {
	for unit, converged := range map[string]string{"episodes": "30", "steps": "210"} {
		results, err := New(Experiment{Agents: []Agent{{Name: "fast"}}, Tasks: []Task{{}}, CurvesBySteps: unit == "steps"})
		require.NoError(t, err)
		for episodes := 0; episodes <= 100_000; episodes += 10 {
			p := CurvePoint{TrainedEpisodes: episodes, TrainedSteps: 7 * episodes, MeanScore: min(3.1*float64(episodes), 100)}
			require.NoError(t, results.rows[0][0].AddCurvePoint(p))
		}
		ranking := results.rankings()[0]
		assert.Equal(t, column{Header: unit + " to converge", Cells: []string{converged}}, trainingTable(ranking).Columns[1])
		chart := curveFigures(ranking)[0].chart.(lineChart)
		assert.Equal(t, "training "+unit+" (log scale)", chart.x)
		points := chart.lines[0].points
		assert.Greater(t, points[3].x/points[len(points)-1].x, 0.1, "the rise takes a tenth of the axis")
	}
}

func TestADeathInALargeMazeFillsABlock(t *testing.T) {
	wall := strings.Repeat("%", 101) + "\n"
	maze, err := mazes.Parse(wall + "%P" + strings.Repeat(".", 98) + "%\n" + wall)
	require.NoError(t, err)
	h, err := newHeatMap(maze, map[mazes.Cell]int{20: 1})
	require.NoError(t, err)
	picture, err := png.Decode(bytes.NewReader(h.PNG))
	require.NoError(t, err)
	marked := 0
	for x := range 101 {
		marked += int(count(heatPalette().Index(picture.At(x, 1)) > wallShade))
	}
	assert.Equal(t, 5, marked)
}

func TestLaTeXLetsNoFloatsPileUpAndGuardsOtherScripts(t *testing.T) {
	one := table{Title: "迷", Columns: []column{{Header: "agent", Text: true, Cells: []string{strings.Repeat("x", 40)}}}}
	text := string(latex(slices.Repeat([]table{one}, 60)))
	for part := range strings.SplitSeq(text, `\clearpage`) {
		assert.LessOrEqual(t, strings.Count(part, `\begin{table}`), 18)
	}
	assert.Contains(t, text, `\caption{\pacrlchar{8FF7}{迷}`)
	assert.Contains(t, text, fmt.Sprintf(`%s\\%s`, strings.Repeat("x", 32), strings.Repeat("x", 8)))
}
