package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

type printedRoute struct {
	Length     int    `json:"length"`
	Moves      string `json:"moves"`
	Optimal    bool   `json:"optimal"`
	LowerBound int    `json:"lower_bound"`
}

func solveRoute(t *testing.T, args ...string) (r printedRoute) {
	t.Helper()
	out, err := pacrl(t, slices.Concat([]string{"solve"}, args, []string{"--json"})...)
	require.NoError(t, err)
	require.NoError(t, json.Unmarshal([]byte(out), &r))
	require.Len(t, r.Moves, r.Length)
	return r
}

func TestSolveRoutesByEveryDocumentedMethod(t *testing.T) {
	for problem, want := range map[string]struct {
		length  int
		methods []string
	}{
		"path":    {2, []string{"bfs", "astar", "deepening", "sat", "graphplan", "ip"}},
		"corners": {8, []string{"bfs", "astar"}},
		"pellets": {8, []string{"astar", "sat", "graphplan", "ip", "branch-and-bound", "auto"}},
	} {
		for _, method := range want.methods {
			r := solveRoute(t, problem, "--maze", "tiny", "--method", method)
			assert.Equal(t, want.length, r.Length, "%s by %s", problem, method)
			assert.True(t, r.Optimal, "%s by %s", problem, method)
		}
	}
}

func TestSolveRouteOnASmallBudget(t *testing.T) {
	r := solveRoute(t, "pellets", "--maze", "classic", "--budget", "10")
	assert.False(t, r.Optimal)
	assert.Less(t, r.LowerBound, r.Length)

	out, err := pacrl(t, "solve", "pellets", "--maze", "tiny", "--method", "bfs", "--budget", "10")
	assert.ErrorContains(t, err, "budget ran out")
	assert.Empty(t, out)
}

func TestSolveRouteAroundGhosts(t *testing.T) {
	r := solveRoute(t, "pellets", "--maze", "tiny", "--rules", "{base: berkeley, ghosts: [blinky]}")
	assert.Equal(t, 10, r.Length)
}

func TestSolveRouteIsDrawnOnTheMaze(t *testing.T) {
	file := filepath.Join(t.TempDir(), "fork.lay")
	require.NoError(t, os.WriteFile(file, []byte("%%%%%%%\n%P   .%\n%%%.%%%\n%%%%%%%\n"), 0o600))
	out, err := pacrl(t, "solve", "pellets", "--maze", file)
	require.NoError(t, err)
	assert.Contains(t, out, "%%%%%%%\n%P>+>X%\n%%%^%%%\n%%%%%%%\n")
	assert.Contains(t, out, "6 (optimal)")
}

func TestSolveRouteRefusesBadInput(t *testing.T) {
	for want, args := range map[string][]string{
		"use corridors":      {"--method", "sat"},
		`did you mean "bfs"`: {"--method", "BFS"},
		"budget":             {"--budget", "-1"},
		"nowhere":            {"--maze", "nowhere"},
	} {
		_, err := pacrl(t, append([]string{"solve", "pellets"}, args...)...)
		assert.ErrorContains(t, err, want)
	}
}
