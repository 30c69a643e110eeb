package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestSolveTree(t *testing.T) {
	// Going east is death on move 1 or a win on move 3, with even odds.
	file := filepath.Join(t.TempDir(), "gamble.lay")
	require.NoError(t, os.WriteFile(file, []byte("%%%%%%%%%\n%P G.   %\n%%%%%%%%%\n"), 0o600))
	for method, want := range map[string]float64{"minimax": -501, "alphabeta": -501, "deepening": -501, "expectimax": 3} {
		out, err := pacrl(t, "solve", "tree", "--maze", file, "--rules", "berkeley", "--depth", "3", "--method", method, "--json")
		require.NoError(t, err)
		var got map[string]any
		require.NoError(t, json.Unmarshal([]byte(out), &got))
		assert.Equal(t, want, got["value"], method)
		assert.Equal(t, "E", got["move"], method)
		assert.Positive(t, got["nodes"], method)
	}
	out, err := pacrl(t, "solve", "tree", "--maze", file, "--rules", "berkeley", "--depth", "3")
	require.NoError(t, err)
	assert.Contains(t, out, "value: -501\nmove:  E\n")
}

func TestSolveTreeRefusesBadInput(t *testing.T) {
	for want, args := range map[string][]string{
		"depth is 0":             {"--depth", "0"},
		`did you mean "minimax"`: {"--method", "minmax"},
		"more than 10 nodes":     {"--max-nodes", "10"},
		"chess":                  {"--rules", "chess"},
	} {
		_, err := pacrl(t, append([]string{"solve", "tree"}, args...)...)
		assert.ErrorContains(t, err, want)
	}
}
