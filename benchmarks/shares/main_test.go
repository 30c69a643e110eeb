package main

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pacrl/pacrl/mazes"
)

func TestPrintsTheChosenRowsAndRules(t *testing.T) {
	var out strings.Builder
	require.NoError(t, run(strings.Fields("-rows vectors,ghosts -rules pacbot -rounds 1 -time 1ms"), &out))
	assert.Regexp(t, "^. Row . `pacbot` .\n.*\n. `vectors`.* [0-9.]+ .\n. `ghosts`.* times .\n\nThe yardstick made", out.String())
	assert.ErrorContains(t, run([]string{"-rows", "vector"}, &out), `did you mean "vectors"`)
	assert.ErrorContains(t, run([]string{"-rounds", "0"}, &out), "above 0")
}

// Every published share rests on the yardstick's doing this very work.
func TestTheYardstickPlaysTheSameGames(t *testing.T) {
	maze, err := mazes.Builtin("classic")
	require.NoError(t, err)
	cells, start := load(maze.String())
	assert.Equal(t, 80639, play(cells, start, 1_000_000))
}
