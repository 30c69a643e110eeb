package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pacrl/pacrl/internal/testutil/reference"
)

type printedValue struct {
	Value  float64 `json:"value"`
	States int     `json:"states"`
	Move   string  `json:"move"`
}

func solveValue(t *testing.T, args ...string) (v printedValue) {
	t.Helper()
	out, err := pacrl(t, slices.Concat([]string{"solve", "value", "--rules", "berkeley", "--json"}, args)...)
	require.NoError(t, err)
	require.NoError(t, json.Unmarshal([]byte(out), &v))
	return v
}

func TestSolveValueByEveryMethod(t *testing.T) {
	// The pellet is two moves west, and the ghost is too far behind to matter.
	maze := filepath.Join(t.TempDir(), "race.lay")
	require.NoError(t, os.WriteFile(maze, []byte("%%%%%%%%%\n%. P   G%\n%%%%%%%%%\n"), 0o644))
	for _, method := range []string{"value-iteration", "policy-iteration", "lp"} {
		solve := func(args ...string) printedValue {
			return solveValue(t, append(args, "--maze", maze, "--method", method)...)
		}
		assert.Equal(t, "W", solve().Move, method)
		assert.InDelta(t, -1+509, solve().Value, 1e-9, method)
		assert.InDelta(t, -1+0.5*509, solve("--gamma", "0.5").Value, 1e-9, method)
		assert.InDelta(t, 1, solve("--objective", "win").Value, 1e-9, method)
		assert.Equal(t, printedValue{508, 6, "W"}, solve("--ghosts", ""), method)
	}
}

func TestSolveValueGhostsReplaceTheTeam(t *testing.T) {
	directional := solveValue(t, "--ghosts", "directional")
	assert.Equal(t, solveValue(t, "--rules", "{base: berkeley, ghosts: [directional]}"), directional)
	assert.Less(t, directional.Value, solveValue(t).Value)
}

func TestSolveValueGivesBerkeleysOptimum(t *testing.T) {
	got := solveValue(t, "--maze", reference.Path(t, "berkeley/layouts/smallGrid.lay"), "--ghosts", "directional")
	assert.InDelta(t, 503.81, got.Value, 1e-6)
	assert.Equal(t, 1504, got.States)
}

func TestSolveValueKeepsItsNoteOnSightOutOfTheResult(t *testing.T) {
	out, err := pacrl(t, "solve", "value", "--rules", "pacbuzz", "--ghosts", "")
	require.NoError(t, err)
	assert.Equal(t, "value:  40.000000\nstates: 101\nmove:   N\n", out)
}

func TestSolveValueSaysWhatIsWrong(t *testing.T) {
	for message, args := range map[string][]string{
		"gamma is NaN, but must be":     {"--gamma", "NaN", "--maze", "classic"},
		`unknown method "simplex"`:      {"--method", "simplex"},
		`unknown objective "fun"`:       {"--objective", "fun"},
		`did you mean "random"`:         {"--ghosts", "randon"},
		"berkley":                       {"--rules", "berkley"},
		"nowhere.lay":                   {"--maze", "nowhere.lay"},
		"more than 2000000 states; use": {"--maze", "classic"},
		"more than 10 states":           {"--max-states", "10"},
		"stray":                         {"stray"},
	} {
		out, err := pacrl(t, append([]string{"solve", "value"}, args...)...)
		assert.ErrorContains(t, err, message)
		assert.Empty(t, out, message)
	}
}
