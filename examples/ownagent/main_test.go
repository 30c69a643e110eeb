package main

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestTheProgramTunesRanksAndVerifiesItsAgent(t *testing.T) {
	out := t.TempDir()
	defer func(args []string) { os.Args = args }(os.Args)
	for _, args := range [][]string{{"run", "muncher.yaml", "--out", out}, {"verify", out}, {"bench", "muncher.yaml"}} {
		os.Args = append([]string{"ownagent"}, args...)
		main() // exits if the command fails
	}
	best, err := os.ReadFile(filepath.Join(out, "best.yaml"))
	require.NoError(t, err)
	assert.Contains(t, string(best), "hungry: true")
	assert.FileExists(t, filepath.Join(out, "report.html"))
}
