package cli

import (
	"bytes"
	"context"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"image/gif"
	"io"
	"os"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pacrl/pacrl/agents"
	"github.com/pacrl/pacrl/experiments"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
	"github.com/pacrl/pacrl/pacman/record"
)

const shortGame = `{"format": 1, "rules": "berkeley", "maze": "%%%%%%\n%P..G%\n%%%%%%\n", "seed": 0, "pacman": "EE", "ghosts": ["W"]}`

func inFolderWithRecording(t *testing.T, recording string) {
	t.Chdir(t.TempDir())
	require.NoError(t, os.WriteFile("game.json", []byte(recording), 0o666))
}

func contentOf(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	require.NoError(t, err)
	return string(data)
}

// outputOf runs a command on a line of arguments.
func outputOf(t *testing.T, cmd *cobra.Command, args string) (string, error) {
	var out bytes.Buffer
	cmd.SilenceErrors, cmd.SilenceUsage = true, true
	cmd.SetArgs(append([]string{}, strings.Fields(args)...))
	cmd.SetOut(&out)
	cmd.SetErr(io.Discard)
	err := cmd.ExecuteContext(t.Context())
	return out.String(), err
}

func lastFrame(t *testing.T, lines string) (frame record.Frame) {
	t.Helper()
	lines = strings.TrimSpace(lines)
	require.NoError(t, json.Unmarshal([]byte(lines[strings.LastIndex(lines, "\n")+1:]), &frame))
	return frame
}

func TestReplayPrintsALineAStep(t *testing.T) {
	inFolderWithRecording(t, shortGame)
	out, err := pacrl(t, "replay", "game.json", "--json")
	require.NoError(t, err)
	first, second, _ := strings.Cut(out, "\n")
	assert.JSONEq(t, `{"step": 1, "score": 9, "pellets": 1, "pacman": [2, 1], "ghosts": [{"at": [3, 1], "scared": 0}], "outcome": "running"}`, first)
	assert.Equal(t, "won", lastFrame(t, second).Outcome)

	out, err = pacrl(t, "replay", "game.json", "--json", "--from", "2")
	require.NoError(t, err)
	assert.Equal(t, second, out)
}

func TestReplayWritesAPageAndAnAnimation(t *testing.T) {
	inFolderWithRecording(t, shortGame)
	out, err := pacrl(t, "replay", "game.json", "--html", "a.html", "--gif", "a.gif", "--to", "1", "--speed", "5")
	require.NoError(t, err)
	assert.Empty(t, out)
	assert.Contains(t, contentOf(t, "a.html"), "Steps 0 to 1 are shown.")
	animation, err := gif.DecodeAll(strings.NewReader(contentOf(t, "a.gif")))
	require.NoError(t, err)
	assert.Len(t, animation.Image, 2)
}

func TestABrokenRecordingFailsButShowsWhatThereIs(t *testing.T) {
	inFolderWithRecording(t, strings.Replace(shortGame, `"EE"`, `"E."`, 1))
	out, err := pacrl(t, "replay", "game.json", "--json", "--html", "a.html")
	require.EqualError(t, err, "game.json: step 2: the script of ghost 1 has run out")
	assert.Equal(t, 1, lastFrame(t, out).Step)
	assert.Contains(t, contentOf(t, "a.html"), "The game stopped early")
}

func TestReplayRefusesBadFlagsAndLeavesFilesAlone(t *testing.T) {
	inFolderWithRecording(t, shortGame)
	require.NoError(t, os.WriteFile("old.html", []byte("old"), 0o666))
	for args, want := range map[string]string{
		"none.json":                           "none.json",
		"old.html":                            "old.html: not a recording: line 1",
		".":                                   "manifest.json",
		"game.json --agent greedy":            "--agent needs a results folder",
		"game.json --speed 3":                 "--speed needs --gif",
		"game.json --gif new.gif --speed 99":  "from 1 to 50",
		"game.json --html ./game.json":        "is what is replayed",
		"game.json --html new --gif ./new":    "two outputs",
		"game.json --html --json":             "a file's name is missing",
		"game.json --html nowhere/new":        "nowhere/new",
		"game.json --from 2 --to 1":           "--to at least --from",
		"game.json --html old.html --from 30": "no step 30",
	} {
		_, err := pacrl(t, strings.Fields("replay "+args)...)
		require.ErrorContains(t, err, want, args)
	}
	files, err := os.ReadDir(".")
	require.NoError(t, err)
	assert.Len(t, files, 2)
	assert.Equal(t, "old", contentOf(t, "old.html"))
	assert.JSONEq(t, shortGame, contentOf(t, "game.json"))
}

func TestEveryRowReplaysAsItWasStored(t *testing.T) {
	inFolderWithConfig(t, `
rules: {base: pacbuzz, lives: 2}
mazes: [tiny, {name: tour, levels: [tiny, small]}]
runs: 2
episodes: 2
max_steps: 60
agents:
  - random
  - {agent: astar, name: guesser, belief: true}
  - {agent: qlearning, sight: full, train: {episodes: 30}}`)
	_, err := pacrl(t, "run", "mine.yaml", "--out", "out", "--no-report")
	require.NoError(t, err)
	rows, err := csv.NewReader(strings.NewReader(contentOf(t, "out/episodes.csv"))).ReadAll()
	require.NoError(t, err)
	require.Len(t, rows, 1+3*2*2*2)
	for _, row := range rows[1:] {
		out, err := pacrl(t, "replay", "out", "--agent", row[0], "--maze", row[1], "--run", row[2], "--episode", row[3], "--json", "--save", "row.json")
		require.NoError(t, err)
		last := lastFrame(t, out)
		assert.Equal(t, row[5:8], []string{fmt.Sprint(last.Score), last.Outcome, fmt.Sprint(last.Step)})

		again, err := pacrl(t, "replay", "row.json", "--json")
		require.NoError(t, err)
		assert.Equal(t, out, again, "from the saved recording")
	}
	for args, want := range map[string]string{
		"--maze tiny":                            "say which agent",
		"--maze tiny --agent randum":             `did you mean "random"`,
		"--maze tiny --agent random --episode 2": "episodes from 0 to 1",
	} {
		_, err := pacrl(t, strings.Fields("replay out "+args)...)
		assert.ErrorContains(t, err, want)
	}
}

// oneWay makes the same move for ever.
type oneWay mazes.Move

func (oneWay) Start(context.Context, agents.Episode) error { return nil }

func (w oneWay) Act(context.Context, pacman.Observation) (mazes.Move, error) {
	return mazes.Move(w), nil
}

// withOneWay returns a catalogue with the agent "own", which claims to run a command.
func withOneWay(t *testing.T, move mazes.Move) *experiments.Catalogue {
	kind := experiments.Define("own", "", func() struct{} { return struct{}{} }, func(struct{}) (oneWay, error) { return oneWay(move), nil })
	kind.RunsCommand = true
	catalogue := experiments.NewCatalogue()
	require.NoError(t, catalogue.Add(kind))
	return catalogue
}

func TestARowNeedsLeaveToRunACommandAndMustMatch(t *testing.T) {
	inFolderWithConfig(t, "{mazes: [small], runs: 1, episodes: 1, max_steps: 3, agents: [own]}")
	catalogue := withOneWay(t, mazes.East)
	_, err := outputOf(t, New(catalogue), "run mine.yaml --out out --no-report")
	require.NoError(t, err)
	for _, command := range []string{"replay", "play"} {
		_, err = outputOf(t, New(catalogue), command+" out")
		require.ErrorIs(t, err, experiments.ErrRunsCommand)
	}
	out, err := outputOf(t, New(catalogue), "replay out --allow-commands")
	require.NoError(t, err)
	assert.Contains(t, out, "own on small, run 0, episode 0\n")

	out, err = outputOf(t, New(withOneWay(t, mazes.Stop)), "replay out --allow-commands")
	require.ErrorContains(t, err, "the replay scored 0 in 3 steps, but the row has")
	assert.Contains(t, out, "(not as it was stored)")
}
