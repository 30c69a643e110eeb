package report

import (
	"encoding/csv"
	"encoding/xml"
	"fmt"
	"strconv"
	"strings"
	"testing"

	"github.com/olekukonko/tablewriter/pkg/twwidth"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// playedTournament has two runs of ten games in each cell. catches gives how many of those end in a catch, and the rest time out.
func playedTournament(t *testing.T, agents, teams []string, catches func(agent, team int) int) *Results {
	e := Experiment{Tasks: []Task{builtinTask(t, "tiny")}}
	for _, name := range agents {
		e.Agents = append(e.Agents, Agent{Name: name, Sight: "full"})
	}
	for _, name := range teams {
		e.Teams = append(e.Teams, Team{Name: name, Description: name})
	}
	results, err := New(e)
	require.NoError(t, err)
	for a, agent := range agents {
		for g, team := range teams {
			row, err := results.RowAgainst(agent, team, "tiny")
			require.NoError(t, err)
			for game := range 20 {
				require.NoError(t, row.AddEpisode(Episode{Run: game / 10, Episode: game % 10, Score: 100*a + g, TimedOut: game%10 >= catches(a, g)}))
			}
		}
	}
	return results
}

func terminalText(t *testing.T, results *Results) string {
	var text strings.Builder
	require.NoError(t, results.WriteTable(&text))
	return text.String()
}

func TestHigherIsStrongerOnBothSides(t *testing.T) {
	results := playedTournament(t, []string{"prey", "hider"}, []string{"tame", "=fierce"}, func(a, g int) int { return [][]int{{5, 10}, {0, 5}}[a][g] })
	var file strings.Builder
	require.NoError(t, results.WriteRatingsCSV(&file))
	records, err := csv.NewReader(strings.NewReader(file.String())).ReadAll()
	require.NoError(t, err)
	assert.Equal(t, []string{"side", "name", "rating", "low", "high"}, records[0])
	// By symmetry the ratings are x and -x, and the cells at the ends have the log-odds 2x, with 3/4 of a drawn game.
	x := 0.5 * 3.995137912 // ln(20.375 / 0.375)
	for i, want := range []string{"pacman hider", "pacman prey", "ghosts '=fierce", "ghosts tame"} {
		assert.Equal(t, want, strings.Join(records[i+1][:2], " "))
		rating, err := strconv.ParseFloat(records[i+1][2], 64)
		require.NoError(t, err)
		assert.InDelta(t, x*float64(1-2*(i%2)), rating, 1e-6)
	}
	text := terminalText(t, results)
	assert.Regexp(t, `hider +prey\n.*\n +1 +=fierce +50.0% +100.0%\n +2 +tame +0.0% +50.0%`, text)
	assert.Regexp(t, `=fierce +101 +1\n +2 +tame +100 +0\n`, text)
}

func TestATournamentsPageMarksFaultsAndKeepsNamesText(t *testing.T) {
	const hostile = "<script>a|b</script>"
	results := playedTournament(t, []string{hostile, "broken"}, []string{hostile, "other"}, func(a, g int) int { return a + g })
	for _, team := range []string{hostile, "other"} {
		row, err := results.RowAgainst("broken", team, "tiny")
		require.NoError(t, err)
		require.NoError(t, row.Fail(0, "boom"))
		require.NoError(t, row.Fail(1, "boom"))
	}
	for _, sides := range [][2]string{{"broken", ""}, {"", "other"}} {
		row, err := results.RowAgainst(sides[0], sides[1], "tiny")
		require.NoError(t, err)
		for i := range 2 {
			require.NoError(t, row.AddCurvePoint(CurvePoint{TrainedEpisodes: i, MeanScore: float64(i)}))
		}
	}
	files := written(t, results)
	for _, name := range []string{"tournament_catches", "tournament_score", "curves_score_tiny"} {
		svg := files["plots/"+name+".svg"]
		require.NoError(t, xml.Unmarshal([]byte(svg), new(struct{})), name)
		assert.NotContains(t, svg, "NaN")
	}
	assert.Contains(t, files["plots/curves_score_tiny.svg"], ">team other<")
	assert.Contains(t, files["plots/tournament_catches.svg"], ">10.0%<")
	assert.NotContains(t, files["report.html"], "<script")
	assert.NotRegexp(t, `[^\\]<`, files["tables.md"])
	assert.Contains(t, files["report.html"], "<td>n/a*</td>")
	assert.Regexp(t, `\n +broken\* +full +n/a`, terminalText(t, results))
}

func TestAWideCrossTableComesInParts(t *testing.T) {
	var agents []string
	for i := range 20 {
		agents = append(agents, fmt.Sprintf("agent-number-%02d", i))
	}
	text := terminalText(t, playedTournament(t, agents, []string{"one", strings.Repeat("long ", 15)}, func(a, _ int) int { return a / 2 }))
	for line := range strings.Lines(text) {
		assert.LessOrEqual(t, twwidth.Width(strings.TrimSpace(line)), terminalWidth, line)
	}
	for _, name := range agents {
		assert.Equal(t, 3, strings.Count(text, name), "in both cross-tables and the ratings")
	}
}

func TestATeamConvergesAsItsCatchRateRises(t *testing.T) {
	results := playedTournament(t, []string{"prey"}, []string{"hunters"}, func(int, int) int { return 5 })
	row, err := results.RowAgainst("", "hunters", "tiny")
	require.NoError(t, err)
	for i, catches := range []float64{0.1, 0.5, 0.88, 0.9} {
		require.NoError(t, row.AddCurvePoint(CurvePoint{TrainedEpisodes: 100 * i, MeanScore: float64(900 - 100*i), WinRate: catches}))
	}
	learning := results.learningSections()[0]
	assert.Equal(t, []string{"200"}, learning.Training.Columns[1].Cells)
	assert.Contains(t, learning.Training.Note, "its scores are Pac-Man's")
	assert.Contains(t, learning.Curves[1].Caption, "win rate is its catch rate")
}
