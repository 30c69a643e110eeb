package pacrl_test

import (
	"crypto/sha256"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func read(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	require.NoError(t, err)
	return string(text)
}

// matches returns the first group of each match.
func matches(pattern, text string) (groups []string) {
	for _, match := range regexp.MustCompile(pattern).FindAllStringSubmatch(text, -1) {
		groups = append(groups, match[1])
	}
	return groups
}

func readmeBlocks(t *testing.T, language string) string {
	blocks := matches("(?s)```"+language+"\n(.*?)```", read(t, "README.md"))
	require.NotEmpty(t, blocks)
	return strings.Join(blocks, "")
}

// newShell installs pacrl, and returns a function that runs a command in a scratch folder.
func newShell(t *testing.T) (run func(command string) (string, error), folder string) {
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip("needs a POSIX shell")
	}
	bin, folder := t.TempDir(), t.TempDir()
	t.Setenv("GOBIN", bin)
	t.Setenv("PATH", bin+string(os.PathListSeparator)+os.Getenv("PATH"))
	output, err := exec.Command("go", "install", "./cmd/pacrl").CombinedOutput()
	require.NoError(t, err, "%s", output)
	return func(command string) (string, error) {
		cmd := exec.Command("sh", "-c", command)
		cmd.Dir = folder
		output, err := cmd.CombinedOutput()
		return string(output), err
	}, folder
}

// That program has a test of its own, which runs it.
func TestTheReadmesSnippetIsTheFirstExample(t *testing.T) {
	assert.Contains(t, strings.ReplaceAll(read(t, "examples/first/main.go"), "\t", ""), readmeBlocks(t, "go"))
}

func TestTheReadmesCommandsRun(t *testing.T) {
	run, _ := newShell(t)
	commands := matches(`(?m)^(pacrl .*)$`, readmeBlocks(t, "sh"))
	require.NotEmpty(t, commands)
	for _, command := range commands {
		output, err := run(command)
		if strings.HasPrefix(command, "pacrl play") {
			assert.Contains(t, output, "terminal", "it should say that it has no terminal")
		} else {
			require.NoError(t, err, "%s\n%s", command, output)
		}
	}
}

func TestTheReadmesResultsAreWhatPacrlRunPrints(t *testing.T) {
	if os.Getenv("PACRL_SLOW") == "" {
		t.Skip("plays a whole experiment: set PACRL_SLOW=1")
	}
	run, folder := newShell(t)
	output, err := run("pacrl run")
	require.NoError(t, err, output)
	ranking := strings.Split(read(t, filepath.Join(folder, "results/compare/tables.md")), "\n\n")[1]
	rows := matches(`(?m)^\|[^|]*((?:\|[^|]*){6}\|)`, ranking) // without the rank, the IQM and the time
	require.NotEmpty(t, rows)
	assert.Contains(t, read(t, "README.md"), "\n\n"+strings.Join(rows, "\n")+"\n\n")
}

func TestTheReadmesNetworkHasItsHash(t *testing.T) {
	if os.Getenv("PACRL_SLOW") == "" {
		t.Skip("trains a network: set PACRL_SLOW=1")
	}
	words := regexp.MustCompile(`^\$ go run ./cmd/pacrl run (\S+)\n\$ sha256sum (\S+)\n(\w+)\n$`).FindStringSubmatch(readmeBlocks(t, "console"))
	require.NotNil(t, words)
	config, network, hash := words[1], words[2], words[3]
	run, folder := newShell(t)
	require.NoError(t, os.WriteFile(filepath.Join(folder, "config.yaml"), []byte(read(t, config)), 0o600))
	output, err := run("pacrl run config.yaml")
	require.NoError(t, err, output)
	assert.Equal(t, hash, fmt.Sprintf("%x", sha256.Sum256([]byte(read(t, filepath.Join(folder, network))))))
}

func TestTheReadmeListsEveryPageOfTheManual(t *testing.T) {
	pages, err := filepath.Glob("docs/*.md")
	require.NoError(t, err)
	require.NotEmpty(t, pages)
	_, index, _ := strings.Cut(read(t, "README.md"), "\n## Manual\n")
	listed := matches(`\]\((docs/[^)#]+)\)`, index)
	for _, page := range pages {
		assert.Contains(t, listed, filepath.ToSlash(page))
	}
}

func TestTheManualsLinksLeadSomewhere(t *testing.T) {
	pages, err := filepath.Glob("docs/*.md")
	require.NoError(t, err)
	for _, page := range append(pages, "README.md") {
		prose := regexp.MustCompile("(?s)```.*?```").ReplaceAllString(read(t, page), "")
		for _, link := range matches(`\]\(([^):]+)\)`, prose) {
			file, anchor, _ := strings.Cut(link, "#")
			target := page
			if file != "" {
				target = filepath.Join(filepath.Dir(page), file)
			}
			if _, err := os.Stat(target); assert.NoError(t, err, page) && anchor != "" {
				assert.Contains(t, anchors(read(t, target)), anchor, "%s links to %s", page, link)
			}
		}
	}
}

func anchors(page string) (names []string) {
	for _, heading := range matches(`(?m)^#+ (.*)$`, page) {
		words := regexp.MustCompile(`[^\w -]`).ReplaceAllString(strings.ToLower(heading), "")
		names = append(names, strings.ReplaceAll(words, " ", "-"))
	}
	return names
}
