package report

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestTasksRankByWinsThenScoreOverAgentsThatNeverFailed(t *testing.T) {
	e := Experiment{Agents: []Agent{{Name: "a"}, {Name: "b"}, {Name: "broken"}}}
	games := []struct {
		task         string
		wins, points int
	}{{"easy", 3, 10}, {"rich", 1, 900}, {"poor", 1, 20}, {"twin", 1, 20}}
	for _, game := range games {
		e.Tasks = append(e.Tasks, Task{Name: game.task})
	}
	results, err := New(e)
	require.NoError(t, err)
	for i, game := range games {
		for run := range 4 {
			for _, row := range results.rows[i][:2] {
				require.NoError(t, row.AddEpisode(Episode{Run: run, Score: game.points, Won: run < game.wins}))
			}
		}
	}
	require.NoError(t, results.rows[2][2].AddEpisode(Episode{Score: 5000, Won: true}))
	require.NoError(t, results.rows[0][2].Fail(0, "panic"))

	hardest := results.hardestTable()
	assert.Equal(t, []string{"1", "1", "3", "4"}, hardest.Columns[0].Cells)
	assert.Equal(t, []string{"poor", "twin", "rich", "easy"}, hardest.Columns[1].Cells)
	assert.Equal(t, []string{"25.0%", "25.0%", "25.0%", "75.0%"}, hardest.Columns[2].Cells)

	var out strings.Builder
	require.NoError(t, results.WriteTable(&out))
	assert.Contains(t, out.String(), "Hardest first, over 2 agents")
	assert.Nil(t, madeUp(t, tenAgents(t, "tiny"), 2, 2).hardestTable())
}

func TestCopiesOfAnAgentDoNotNarrowAMazesIntervals(t *testing.T) {
	for _, learns := range []bool{false, true} {
		for _, runs := range []int{3, 6, 12} {
			hardest := func(names ...string) []column {
				e := Experiment{Tasks: []Task{{Name: "one"}, {Name: "two"}}}
				for _, name := range names {
					e.Agents = append(e.Agents, Agent{Name: name, Learns: learns})
				}
				results, err := New(e)
				require.NoError(t, err)
				for _, row := range slices.Concat(results.rows...) {
					for run := range runs {
						require.NoError(t, row.AddEpisode(Episode{Run: run, Score: 70 * run * run, Won: run%3 == 0}))
					}
				}
				return results.hardestTable().Columns
			}
			assert.Equal(t, hardest("a"), hardest("a", "b", "c"))
		}
	}
}
