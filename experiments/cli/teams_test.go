package cli

import (
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestTheCommandsKnowTeams(t *testing.T) {
	inFolderWithConfig(t, "{mazes: [small], runs: 2, episodes: 2, max_steps: 30, agents: [greedy], teams: [pack, {ghosts: [blinky]}]}")
	for _, step := range [][2]string{
		{"list teams", "shares sightings"},
		{"bench mine.yaml", "greedy against pack"},
		{"run mine.yaml --out out --no-report", "Ratings of the teams"},
		{"verify out", ""},
		{"export out --team pack --out games.npz", ""},
		{"replay out --team pack --run 1 --save game.json", ""},
		{"replay game.json", "A team drove the ghosts"},
	} {
		out, err := pacrl(t, strings.Fields(step[0])...)
		require.NoError(t, err, step[0])
		assert.Contains(t, out, step[1])
	}
	assert.Regexp(t, `"ghosts":\["[NESW]+"`, contentOf(t, "game.json"))

	require.NoError(t, os.WriteFile("out/ratings.csv", []byte(strings.Replace(contentOf(t, "out/ratings.csv"), "greedy,0,", "greedy,1,", 1)), 0o666))
	for args, want := range map[string]string{
		"verify out":                   "ratings.csv, line 2, differs in rating",
		"replay out":                   "say which team",
		"replay game.json --team pack": "--team needs a results folder",
		"play out --team pack":         "use `pacrl replay`",
	} {
		_, err := pacrl(t, strings.Fields(args)...)
		assert.ErrorContains(t, err, want)
	}
}
