package cli

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/gdamore/tcell/v2"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pacrl/pacrl/experiments"
)

// typist is a terminal at which a key is pressed every simulated minute.
type typist struct {
	tcell.SimulationScreen
	keys string
}

func (s typist) Init() error {
	err := s.SimulationScreen.Init()
	go func() {
		for _, key := range s.keys {
			time.Sleep(time.Minute)
			s.InjectKey(tcell.KeyRune, key, tcell.ModNone)
		}
	}()
	return err
}

func playWithKeys(t *testing.T, keys, args string) (out string, err error) {
	synctest.Test(t, func(t *testing.T) {
		open := func() (tcell.Screen, error) { return typist{tcell.NewSimulationScreen(""), keys}, nil }
		out, err = outputOf(t, newPlayCommand(experiments.NewCatalogue(), open), args)
	})
	return out, err
}

func TestASavedGameReplaysToTheSameEnd(t *testing.T) {
	ghost := contentOf(t, "../../agents/rulebased/examples/tracker.yaml")
	t.Chdir(t.TempDir())
	require.NoError(t, os.WriteFile("ghost.yaml", []byte(ghost), 0o666))
	require.NoError(t, os.WriteFile("hall.txt", []byte("#######\n#Pzz.G#\n#######\n"), 0o666))
	for args, keys := range map[string]string{
		"--paused --maze hall.txt --legend z=pellet --rules berkeley": "dwdq",
		`--agent expectimax --params {"depth":1} --maze tiny`:         "q",
		"--agent astar --belief --sight 2 --maze small":               "vq",
		`--agent buzz --maze small --rules {"ghosts":["ghost.yaml"]}`: "q",
	} {
		out, err := playWithKeys(t, keys, args+" --seed 0 --save game.json")
		require.NoError(t, err, args)
		lines, err := pacrl(t, "replay", "game.json", "--json")
		require.NoError(t, err, args)
		last := lastFrame(t, lines)
		assert.Greater(t, last.Step, 1, args)
		assert.Contains(t, out, fmt.Sprintf("outcome %s, score %d, steps %d, seed ", last.Outcome, last.Score, last.Step), args)
	}
}

func TestPlayShowsATrainedAgent(t *testing.T) {
	inFolderWithConfig(t, "{rules: berkeley, mazes: [tiny], runs: 1, episodes: 1, max_steps: 50, agents: [{agent: qlearning, train: {episodes: 200}}]}")
	_, err := pacrl(t, "run", "mine.yaml", "--out", "out", "--no-report")
	require.NoError(t, err)
	row := strings.Split(strings.Split(contentOf(t, "out/episodes.csv"), "\n")[1], ",")
	want := fmt.Sprintf("outcome %s, score %s, steps %s, seed %s\n", row[6], row[5], row[7], row[4])

	out, err := playWithKeys(t, "q", "out")
	require.NoError(t, err)
	assert.Equal(t, want, out)

	out, err = playWithKeys(t, "q", "out --seed 0")
	require.NoError(t, err)
	assert.Contains(t, out, "seed 0\n")

	trained, err := filepath.Glob("out/trained/*")
	require.NoError(t, err)
	require.Len(t, trained, 1)
	out, err = playWithKeys(t, "q", "--agent qlearning --rules berkeley --maze tiny --load "+trained[0]+" --seed "+row[4])
	require.NoError(t, err)
	assert.Equal(t, want, out)
}

func TestPlayRefusesBadFlagsBeforeTheGame(t *testing.T) {
	t.Chdir(t.TempDir())
	for args, want := range map[string]string{
		"--agent gredy":                    `did you mean "greedy"`,
		"--agent qlearning":                "must be trained first",
		"--agent minimax --sight corridor": "add --belief",
		"--sight far":                      "--sight",
		"--maze nowhere":                   "nowhere",
		"--load file":                      "--load needs --agent",
		"--episode 3":                      "--episode needs a results folder",
		"out --rules arcade":               "--rules is set by the results folder",
		"--save nowhere/game.json":         "nowhere/game.json",
		"--speed 1000":                     "from 1 to 200",
	} {
		_, err := playWithKeys(t, "", args)
		assert.ErrorContains(t, err, want, args)
	}
}

func TestPlayWithoutATerminalSaysSo(t *testing.T) {
	t.Chdir(t.TempDir())
	nothing, err := os.Open(os.DevNull)
	require.NoError(t, err)
	defer nothing.Close()
	defer func(stdin *os.File) { os.Stdin = stdin }(os.Stdin)
	os.Stdin = nothing

	_, err = pacrl(t, "play", "--save", "game.json")
	require.ErrorContains(t, err, "play needs a terminal")
	assert.NoFileExists(t, "game.json")
}
