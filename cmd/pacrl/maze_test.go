package main

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pacrl/pacrl/mazes"
)

func runMazeCommand(args ...string) (string, error) {
	var out strings.Builder
	command := newMazeCommand()
	command.SetArgs(args)
	command.SetOut(&out)
	command.SetErr(io.Discard)
	err := command.Execute()
	return out.String(), err
}

func TestMazeCheck(t *testing.T) {
	out, err := runMazeCommand("check", "classic", "--json")
	require.NoError(t, err)
	assert.JSONEq(t, `{"width": 28, "height": 31, "pellets": 240, "power_pellets": 4, "ghosts": 4}`, out)

	out, err = runMazeCommand("check", "tiny")
	require.NoError(t, err)
	assert.Equal(t, "tiny: 7x5, pellets 4, power pellets 0, ghosts 1\n", out)
}

func TestMazeCheckWithALegend(t *testing.T) {
	path := filepath.Join(t.TempDir(), "odd.txt")
	require.NoError(t, os.WriteFile(path, []byte("=@,X|\r\n"), 0o600))

	_, err := runMazeCommand("check", path)
	require.ErrorContains(t, err, "odd.txt: unknown symbol '=' at line 1, column 1")

	out, err := runMazeCommand("check", path, "--show", "--legend", "=|=wall,,=pellet, @=P", "--legend", "X=power_pellet")
	require.NoError(t, err)
	assert.Equal(t, "%P.o%\n", out)
}

func TestMazeCheckSuppliesWhatAFileLacks(t *testing.T) {
	path := filepath.Join(t.TempDir(), "bare.txt")
	require.NoError(t, os.WriteFile(path, []byte("XXXXXX\nX  _ X\nXXXXXX\n"), 0o600))
	for want, flags := range map[string][]string{
		"%.P .%": {"--start", "2,1", "--legend", "X=wall, =pellet"},
		"%P...%": {"--start", "[1, 1]", "--legend", "X=wall", "--pellets-everywhere"},
	} {
		out, err := runMazeCommand(append([]string{"check", path, "--show"}, flags...)...)
		require.NoError(t, err)
		assert.Equal(t, "%%%%%%\n"+want+"\n%%%%%%\n", out)
	}
	_, err := runMazeCommand("check", path, "--start", "2")
	assert.ErrorContains(t, err, "write X,Y")
}

func TestMazeGenerate(t *testing.T) {
	want, err := mazes.Generate(mazes.GenerateOptions{Width: 30, Height: 15, Seed: 7, Ghosts: 3, PowerPellets: 2, Tunnels: 1})
	require.NoError(t, err)
	out, err := runMazeCommand(strings.Fields("generate --width 30 --height 15 --seed 7 --ghosts 3 --power-pellets 2 --tunnels 1")...)
	require.NoError(t, err)
	assert.Equal(t, want.String(), out)
}

func TestMazeCommandRefusals(t *testing.T) {
	for line, want := range map[string]string{
		"chek":                           `unknown command "chek"`,
		"check":                          "accepts 1 arg",
		"check tiny --json --show":       "[json show]",
		"check tiny --legend X":          "write SYMBOLS=MEANING",
		"check tiny --legend X=cherry":   `unknown meaning "cherry"`,
		"check tiny --legend X=o,X=wall": `"X" is given twice`,
		"generate 21":                    `unknown command "21"`,
		"generate --width 2000":          "width is 2000, but must be from 5 to 1024",
	} {
		_, err := runMazeCommand(strings.Fields(line)...)
		assert.ErrorContains(t, err, want, line)
	}
}
