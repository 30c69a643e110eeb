package main

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func playPocman(t *testing.T, flags string) (figures map[string]float64) {
	t.Helper()
	out, err := pacrl(t, strings.Fields("pocman --json "+flags)...)
	require.NoError(t, err)
	require.NoError(t, json.Unmarshal([]byte(out), &figures))
	return figures
}

func TestPocmanPrintsTheMeans(t *testing.T) {
	// These are the original program's figures.
	want := map[string]float64{"episodes": 4000, "return": 76.26, "return_se": 1.877, "discounted": 38.93, "length": 59.62, "food": 20.04, "died": 0.6512}
	got := playPocman(t, "--maze full --agent preferred --episodes 4000")
	assert.Len(t, got, len(want))
	for key, value := range want {
		assert.InEpsilon(t, value, got[key], 0.08, key)
	}
	assert.Equal(t, 1.0, playPocman(t, "--agent random --steps 0")["died"])

	out, err := pacrl(t, "pocman", "--agent", "random", "--steps", "2", "--episodes", "1")
	require.NoError(t, err)
	assert.Contains(t, out, "(standard error 0.00)\n")
	assert.Contains(t, out, "length:     2.00 steps\n")
}

func TestPocmanRepeatsForASeed(t *testing.T) {
	seen := map[float64]bool{}
	for _, agent := range []string{"random", "preferred", "po-uct", "po-uct --prefer rollouts", "po-uct --prefer always", "best"} {
		flags := "--maze micro --simulations 16 --episodes 3 --steps 15 --agent " + agent
		got := playPocman(t, flags)
		assert.Equal(t, got, playPocman(t, flags), agent)
		assert.NotEqual(t, got, playPocman(t, flags+" --seed 1"), agent)
		assert.False(t, seen[got["discounted"]], "%s plays as another agent does", agent)
		seen[got["discounted"]] = true
	}
}

func TestPocmanRefusesBadFlags(t *testing.T) {
	for flags, want := range map[string]string{
		"--maze classic":                       `"classic"`,
		"--agent po-utc":                       `did you mean "po-uct"?`,
		"--episodes 0":                         "--episodes is 0, but must be at least 1",
		"--steps -1":                           "--steps is -1",
		"--simulations 0":                      "--simulations is 0",
		"--simulations 200000":                 "from 1 to 100000",
		"--agent po-uct --simulations 2000000": "from 1 to 1000000",
		"--agent po-uct --prefer yes":          "--prefer",
		"--prefer always":                      "--prefer is for po-uct",
	} {
		_, err := pacrl(t, strings.Fields("pocman "+flags)...)
		assert.ErrorContains(t, err, want, flags)
	}
}
