package cli

import (
	"encoding/json"
	"image/gif"
	"os"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pacrl/pacrl/internal/testutil/pacbotserver"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacbot"
)

func TestPacbotPlaysGamesWhoseLogsReplay(t *testing.T) {
	t.Chdir(t.TempDir())
	game := pacbotserver.NewGame(t, 0)
	server := pacbotserver.Listen(t, func(c pacbotserver.Client) { game.Serve(c, 6, func() bool { return true }) })
	out, err := outputOf(t, New(withOneWay(t, mazes.West)), "pacbot --agent own --ticks-per-move 6 --games 2 --json --save game.jsonl --server "+server)
	require.NoError(t, err)
	lines := strings.Split(strings.TrimSpace(out), "\n")
	require.Len(t, lines, 2)
	var second pacbot.Result
	require.NoError(t, json.Unmarshal([]byte(lines[1]), &second))
	assert.Equal(t, []any{2, "lost", 70, 0}, []any{second.Game, second.Outcome, second.Score, second.LateMoves})

	out, err = pacrl(t, "pacbot", "--check", "game-2.jsonl")
	require.NoError(t, err)
	assert.Contains(t, out, "up to level 1, with 0 random moves; skipped 1")

	out, err = pacrl(t, "replay", "game-2.jsonl")
	require.NoError(t, err)
	assert.Contains(t, out, "with a score of 70")
	assert.Equal(t, 3, strings.Count(out, "at [6, 23] after choosing to stop"))
	out, err = pacrl(t, "replay", "game.jsonl", "--json", "--to", "9", "--html", "a.html", "--gif", "a.gif")
	require.NoError(t, err)
	assert.Equal(t, [2]int{6, 23}, lastFrame(t, out).Pacman)
	assert.Contains(t, contentOf(t, "a.html"), "Played on a PacBot server.")
	animation, err := gif.DecodeAll(strings.NewReader(contentOf(t, "a.gif")))
	require.NoError(t, err)
	assert.Len(t, animation.Image, 10)

	require.NoError(t, os.Truncate("game.jsonl", 10_000))
	out, err = pacrl(t, "replay", "game.jsonl")
	require.NoError(t, err)
	assert.Contains(t, out, "The log was cut short.")
}

func TestPacbotAdvisesInLinesOfJSON(t *testing.T) {
	frame, once := pacbotserver.NewGame(t, 0).Frame(), new(sync.Once)
	server := pacbotserver.Listen(t, func(c pacbotserver.Client) { once.Do(func() { c.Send(frame) }) })
	out, err := outputOf(t, New(withOneWay(t, mazes.West)), "pacbot --agent own --advise --lookahead 2 --patience 0 --server "+server)
	require.ErrorIs(t, err, pacbot.ErrNoServer)
	assert.JSONEq(t, `{"tick": 0, "at": [13, 23], "moves": "WW", "path": [[12, 23], [11, 23]], "paused": true}`, out)
}

func TestPacbotLogsToTheFirstFreeName(t *testing.T) {
	t.Chdir(t.TempDir())
	require.NoError(t, os.WriteFile("game.jsonl", []byte("an earlier game"), 0o666))
	game := pacbotserver.NewGame(t, 0)
	server := pacbotserver.Listen(t, func(c pacbotserver.Client) { game.Serve(c, 8, func() bool { return true }) })
	_, err := outputOf(t, New(withOneWay(t, mazes.West)), "pacbot --agent own --save game.jsonl --server "+server)
	require.NoError(t, err)
	assert.Equal(t, "an earlier game", contentOf(t, "game.jsonl"))
	assert.Contains(t, contentOf(t, "game-2.jsonl"), "pacbot log")
}

func TestPacbotRefusesBadFlagsBeforeItConnects(t *testing.T) {
	inFolderWithRecording(t, shortGame)
	server := pacbotserver.Listen(t, func(pacbotserver.Client) { t.Error("it connected") })
	for args, want := range map[string]string{
		"--agent mtcs":         `did you mean "mcts"`,
		"--lookahead 2":        "needs --advise",
		"--save nowhere/a":     "nowhere/a",
		"--ticks-per-move 0":   "from 2 to 240",
		"--check game.json":    "does not go with --check",
		"--load nothing.model": "mcts",
	} {
		_, err := pacrl(t, strings.Fields("pacbot --server "+server+" "+args)...)
		assert.ErrorContains(t, err, want, args)
	}
}
