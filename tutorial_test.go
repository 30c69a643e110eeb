package pacrl_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// The tutorial is followed as a reader would: its files are saved, its commands are run, and
// the output that it shows must be printed. Only the module comes from here and not from the network.
func TestTheTutorialWorksInAnEmptyFolder(t *testing.T) {
	if os.Getenv("PACRL_SLOW") == "" {
		t.Skip("builds a program and trains networks: set PACRL_SLOW=1")
	}
	run, folder := newShell(t)
	root, err := os.Getwd()
	require.NoError(t, err)
	t.Setenv("PACRL_ROOT", root)
	t.Setenv("GOPROXY", "off")
	const useThisModule = ` && go mod edit -replace "github.com/pacrl/pacrl=$PACRL_ROOT" && cp "$PACRL_ROOT/go.sum" .`

	page, output := read(t, "docs/tutorial.md"), ""
	blocks := regexp.MustCompile("(?s)(?:as `([\\w.]+)`:\n\n)?```(\\w+)\n(.*?)```").FindAllStringSubmatch(page, -1)
	require.Greater(t, len(blocks), 10)
	for _, block := range blocks {
		file, language, text := block[1], block[2], block[3]
		if file != "" {
			require.NoError(t, os.WriteFile(filepath.Join(folder, file), []byte(text), 0o600))
			continue
		}
		for line := range strings.Lines(text) {
			switch line = strings.TrimSuffix(line, "\n"); {
			case language == "text":
				assert.Contains(t, output, line)
			case strings.HasPrefix(line, "go install"): // newShell has done that
			case strings.Contains(line, " play "):
				output, _ = run(line)
				assert.Contains(t, output, "terminal", "%s should fail only for want of a terminal", line)
			default:
				if strings.HasPrefix(line, "go mod init") {
					line += useThisModule
				}
				output, err = run(line)
				require.NoError(t, err, "%s\n%s", line, output)
			}
		}
	}
	for _, path := range matches("`(results/[\\w/]+\\.\\w+)`", page) {
		assert.FileExists(t, filepath.Join(folder, path))
	}
}
