package report

import (
	"bytes"
	"encoding/xml"
	"image/png"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gonum.org/v1/plot/vg"

	"github.com/pacrl/pacrl/mazes"
)

// written returns the report's files by path. It reads from above the report's
// folder, so as to find any that a name sent astray.
func written(t *testing.T, results *Results) map[string]string {
	t.Helper()
	root := t.TempDir()
	require.NoError(t, results.WriteReport(filepath.Join(root, "a", "b")))
	files := map[string]string{}
	require.NoError(t, fs.WalkDir(os.DirFS(root), ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := os.ReadFile(filepath.Join(root, path))
		files[strings.TrimPrefix(path, "a/b/")] = string(data)
		return err
	}))
	return files
}

func TestReportIsCompleteAndRepeats(t *testing.T) {
	build := func() map[string]string { return written(t, madeUp(t, tenAgents(t, "small"), 5, 4)) }
	files := build()
	plots := []string{
		"profiles", "ranking_score_small", "ranking_wins_small", "curves_score_small", "curves_wins_small",
		"sight_score_small", "sight_wins_small", "weights_adaptive_small",
	}
	assert.Len(t, files, 3+2*len(plots))
	for _, name := range plots {
		_, err := png.DecodeConfig(strings.NewReader(files["plots/"+name+".png"]))
		require.NoError(t, err, name)
		assert.NotContains(t, files["plots/"+name+".svg"], "NaN")
	}
	for _, label := range []string{"exact optimum", "random", "linear-q"} {
		assert.Contains(t, files["plots/curves_score_small.svg"], ">"+label+"<")
	}
	assert.Regexp(t, `(?s)>corridor<.*>3<.*>10<.*>full<`, files["plots/sight_wins_small.svg"])
	for _, part := range []string{"pacrl run made-up.yaml", "Who beats whom", "Holm", "ms/move", "blinky", `href="./replays/9-worst.html"`} {
		assert.Contains(t, files["report.html"], part)
	}
	for name, again := range build() {
		assert.True(t, again == files[name], "%s differs", name)
	}
}

func TestNamesStayText(t *testing.T) {
	files := written(t, hostile(t))
	for name, content := range files {
		assert.Regexp(t, `^(report\.html|tables\.(md|tex)|plots/[a-z0-9_-]+\.(png|svg))$`, name)
		if strings.HasSuffix(name, ".svg") {
			require.NoError(t, xml.Unmarshal([]byte(content), new(struct{})), name)
			assert.NotContains(t, content, "<script")
		}
	}

	page := files["report.html"]
	assert.Contains(t, page, "&lt;script&gt;alert(1)&lt;/script&gt;")
	for _, markup := range []string{"<script", "<img src=x", "ZgotmplZ"} {
		assert.NotContains(t, page, markup)
	}
	for _, link := range regexp.MustCompile(` (?:src|href)="([^"]{1,12})`).FindAllStringSubmatch(page, -1) {
		assert.Regexp(t, `^(data:|#|\./[^/])`, link[1], "the page must work offline")
	}

	assert.Contains(t, files["tables.md"], `| a\|b\_\*c\*\[d\](e) | full |`)
	assert.NotRegexp(t, `[^\\]<`, files["tables.md"])
	assert.Contains(t, files["tables.tex"], `\textbackslash{}input\{x\} 100\% \$x\textasciicircum{}2\$ \& \#1 \textasciitilde{} & corridor`)
}

func TestEveryTableGivesSightAndMethod(t *testing.T) {
	e := tenAgents(t, "tiny", "small")
	e.Agents = e.Agents[3:6]
	p, err := madeUp(t, e, 3, 2).page()
	require.NoError(t, err)
	require.Len(t, p.tables(), 8)
	for _, each := range p.tables() {
		text := string(markdown([]table{each}))
		assert.Contains(t, text, "corridor", each.Title)
		assert.Contains(t, each.Note, "over runs", each.Title)
	}
}

func TestPairingFindsAGapThatSharedLuckHides(t *testing.T) {
	results, rows := empty(t, Agent{Name: "a"}, Agent{Name: "b"}, Agent{Name: "twin"})
	play(t, rows[0], []int{110}, []int{911}, []int{509}, []int{310}, []int{712}, []int{9999})
	play(t, rows[1], []int{100}, []int{900}, []int{500}, []int{300}, []int{700})
	play(t, rows[2], []int{100}, []int{900}, []int{500}, []int{300}, []int{700})
	d, err := compareAgents(results.rankings()[0])
	require.NoError(t, err)

	assert.InDelta(t, 10.4, d.pairs[0].difference.Value, 1e-9, "only common runs count")
	assert.InDelta(t, 3*d.pairs[0].p, d.pairs[0].adjusted, 1e-12)
	cells := d.matrix().Rows[1].Cells
	assert.Equal(t, []string{"▼▼ 10", "", "0"}, []string{cells[0].Text, cells[1].Text, cells[2].Text})
	assert.Contains(t, d.conclusion(), "is significant")
}

func TestOneRunDecidesNoComparison(t *testing.T) {
	results, rows := empty(t, Agent{Name: "a"}, Agent{Name: "b"})
	play(t, rows[0], []int{900, 901, 902})
	play(t, rows[1], []int{1, 2, 3})
	d, err := compareAgents(results.rankings()[0])
	require.NoError(t, err)
	assert.Empty(t, d.matrix().Rows[0].Cells[1].Class)
	assert.Contains(t, d.conclusion(), "One run cannot say")
}

func TestPairsLeftOutStillCountInTheCorrection(t *testing.T) {
	agents := make([]Agent, 20)
	for i := range agents {
		agents[i].Name = strconv.Itoa(i)
	}
	results, rows := empty(t, agents...)
	for i, row := range rows {
		play(t, row, []int{100 * i}, []int{101 * i}, []int{102 * i})
	}
	d, err := compareAgents(results.rankings()[0])
	require.NoError(t, err)
	assert.Len(t, d.agents, maxCompared)
	assert.InDelta(t, 190*d.pairs[0].p, d.pairs[0].adjusted, 1e-12)
}

func TestCurveKeepsRunsThatStopEarlyButNotFailedOnes(t *testing.T) {
	_, rows := empty(t, Agent{Name: "a"})
	for _, p := range []CurvePoint{{0, 0, 0, 0, 0}, {0, 10, 100, 1, 0}, {1, 0, 0, 0, 0}, {1, 10, 20, 0, 0}, {1, 20, 40, 0, 0}, {2, 0, 999, 0, 0}} {
		require.NoError(t, rows[0].AddCurvePoint(p))
	}
	require.NoError(t, rows[0].Fail(2, "diverged"))
	var got [][2]float64
	for _, p := range rows[0].curve(measures()[0]) {
		got = append(got, [2]float64{p.x, p.Value})
	}
	assert.Equal(t, [][2]float64{{0, 0}, {10, 60}, {20, 70}}, got)
}

func TestSightLinesJoinOnlyEqualAgents(t *testing.T) {
	results, rows := empty(t,
		Agent{Name: "deep-full", Kind: "mcts", Variant: "deep", Sight: "full"},
		Agent{Name: "shallow", Kind: "mcts", Sight: "corridor"},
		Agent{Name: "deep-2", Kind: "mcts", Variant: "deep", Sight: "2"})
	for _, row := range rows {
		play(t, row, []int{1})
	}
	ranking := results.rankings()[0]
	assert.Empty(t, sightFigures(ranking[:2]))
	all := families(ranking)
	require.Len(t, all, 2)
	assert.Equal(t, []string{"deep-2", "deep-full"}, []string{all[0][0].Agent, all[0][1].Agent})
	assert.Equal(t, "shallow", familyLabel(all[1], all))
}

func TestHeatMapMarksTheCellOnItsOwnLevel(t *testing.T) {
	tiny, small := builtinTask(t, "tiny").Mazes[0], builtinTask(t, "small").Mazes[0]
	results, err := New(Experiment{Agents: []Agent{{}}, Tasks: []Task{{Mazes: []*mazes.Maze{tiny, small, small}, Ghosts: []string{"random", "random"}}}})
	require.NoError(t, err)
	row := results.rows[0][0]
	require.NoError(t, row.AddEpisode(Episode{Deaths: []Death{{1, 20, 1}, {2, 20, 1}, {1, 3, 2}}}))

	maps, err := row.heatMaps()
	require.NoError(t, err)
	require.Len(t, maps, 1)
	assert.Equal(t, "small", maps[0].Maze)
	picture, err := png.Decode(bytes.NewReader(maps[0].PNG))
	require.NoError(t, err)
	shade := func(p mazes.Point) int { return heatPalette().Index(picture.At(p.X, p.Y)) }
	assert.Equal(t, []int{7, 6, 0, wallShade}, []int{shade(small.Point(20)), shade(small.Point(3)), shade(small.Point(0)), shade(mazes.Point{})})
	assert.Equal(t, []killer{{"random 2", 2, 2.0 / 3}, {"ghost 3", 1, 1.0 / 3}}, row.killers())
}

func TestLabelsDoNotOverlap(t *testing.T) {
	heights := spreadOut([]vg.Length{0, 200, 1, 200, 0}, 0, 200)
	assert.InDeltaSlice(t, []float64{1, 200 / 13.65, 2, 200/13.65 - 1, 0}, []float64{
		float64(heights[0] / lineHeight), float64(heights[1] / lineHeight), float64(heights[2] / lineHeight),
		float64(heights[3] / lineHeight), float64(heights[4] / lineHeight),
	}, 1e-9)
}

func TestOddResultsStillGiveAReport(t *testing.T) {
	results, rows := empty(t, Agent{Name: "a", Learns: true}, Agent{Name: ""}, Agent{Name: "c"})
	assert.Contains(t, written(t, results)["report.html"], "No agent finished a run")

	for i, weights := range [][]float64{{0, 0}, {math.Inf(1), -math.MaxFloat64}, {5e-324, 1e-320}} {
		play(t, rows[i], []int{0}, []int{0})
		for k, weight := range weights {
			require.NoError(t, rows[i].AddWeight("w", k*i, weight))
			require.NoError(t, rows[i].AddCurvePoint(CurvePoint{TrainedEpisodes: k * i * i * i * i * i}))
		}
	}
	for name, content := range written(t, results) {
		if strings.HasSuffix(name, ".svg") || strings.HasPrefix(name, "tables") {
			assert.NotRegexp(t, `NaN|Inf`, content, name)
		}
	}
}

func TestUnwritableFileIsNamed(t *testing.T) {
	results, _ := empty(t, Agent{Name: "a"})
	folder := t.TempDir()
	require.NoError(t, os.Mkdir(filepath.Join(folder, "report.html"), 0o755))
	assert.ErrorContains(t, results.WriteReport(folder), "writing report.html")
}
