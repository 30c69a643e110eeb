package record_test

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pacrl/pacrl/pacman/rules"
)

// These recordings of format 1 pin each rule set, its ghosts and the dice. If
// one of them replays differently, so do the recordings that users have stored.
func TestGoldenRecordings(t *testing.T) {
	golden := map[string]string{
		"pacbuzz":  "lost with 6380 after 975 steps, frames 73a6fe334ba79825",
		"berkeley": "won with 3396 after 364 steps, frames 7ed7c5110bc0eddd",
		"pacbot":   "won with 6000 after 442 steps, frames 2ac6ada91933d2df",
		"drools":   "timeout with 16 after 1500 steps, frames 379d1c1326366a47",
		"arcade":   "lost with 10920 after 1110 steps, frames 67c65a33057ab722",
		"pacbot2":  "lost with 18230 after 1344 steps, frames 3589b657c224024c",
		"team":     "won with 1190 after 76 steps, frames fe25c69b61bd225a",
	}
	names := []string{"team"} // a game against a driven team
	for _, r := range rules.All() {
		names = append(names, r.Name)
	}
	for _, name := range names {
		text, err := os.ReadFile("testdata/" + name + ".json")
		require.NoError(t, err)
		played, err := frames(string(text))
		require.NoError(t, err)
		all, err := json.Marshal(played)
		require.NoError(t, err)
		last, sum := played[len(played)-1], sha256.Sum256(all)
		assert.Equal(t, golden[name], fmt.Sprintf("%s with %d after %d steps, frames %x", last.Outcome, last.Score, last.Step, sum[:8]), name)
	}
}
