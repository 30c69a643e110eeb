package cli

import (
	"bytes"
	"encoding/json"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pacrl/pacrl/experiments"
)

// pacrl runs the commands in this process and returns their standard output.
func pacrl(t *testing.T, args ...string) (string, error) {
	var out bytes.Buffer
	root := New(experiments.NewCatalogue())
	explainMisuse(root)
	root.SetArgs(args)
	root.SetOut(&out)
	root.SetErr(io.Discard)
	err := root.ExecuteContext(t.Context())
	return out.String(), err
}

func inFolderWithConfig(t *testing.T, config string) {
	t.Chdir(t.TempDir())
	require.NoError(t, os.WriteFile("mine.yaml", []byte(config), 0o666))
}

func TestRunReportVerifyAndMergeAgree(t *testing.T) {
	inFolderWithConfig(t, "{mazes: [tiny], runs: 2, episodes: 3, agents: [greedy]}")
	ranking, err := pacrl(t, "run", "mine.yaml", "--no-report")
	require.NoError(t, err)
	assert.Contains(t, ranking, "greedy")
	assert.NoFileExists(t, "results/mine/report.html")

	again, err := pacrl(t, "report", "results/mine")
	require.NoError(t, err)
	assert.Equal(t, ranking, again)
	assert.FileExists(t, "results/mine/report.html")

	out, err := pacrl(t, "verify", "results/mine")
	require.NoError(t, err)
	assert.Contains(t, out, "all 6 games")

	for folder, shard := range map[string]string{"a": "1/2", "b": "2/2"} {
		_, err = pacrl(t, "run", "mine.yaml", "--out", folder, "--shard", shard)
		require.NoError(t, err)
	}
	_, err = pacrl(t, "merge", "a")
	require.ErrorContains(t, err, "`pacrl run a` plays them")
	_, err = pacrl(t, "merge", "a", "b", "--no-report")
	require.NoError(t, err)
	_, err = pacrl(t, "run", "b", "--no-report")
	require.NoError(t, err)
	want, err := os.ReadFile("results/mine/episodes.csv")
	require.NoError(t, err)
	for _, file := range []string{"a/episodes.csv", "b/episodes.csv"} {
		got, _ := os.ReadFile(file)
		assert.Equal(t, want, got)
	}
}

func TestRunPrintsTheRankingAndFailsIfAnAgentDid(t *testing.T) {
	inFolderWithConfig(t, "{mazes: [tiny], runs: 1, agents: [greedy, {agent: sarsa, params: {max_states: 1}}]}")
	out, err := pacrl(t, "run", "mine.yaml", "--no-report")
	require.ErrorIs(t, err, experiments.ErrTrialsFailed)
	assert.Contains(t, out, "greedy")
	assert.Contains(t, out, "max_states")
}

func TestRunRefusesBadFlagsBeforeItWritesAnything(t *testing.T) {
	inFolderWithConfig(t, "agents: [greedy]")
	for _, args := range [][]string{
		{"--workers=-1"}, {"--shard=0/2"}, {"--shard="}, {"--wait"}, {"--slurm", "--tasks=0"}, {"--slurm", "--shard=1/2"}, {"stray"},
	} {
		_, err := pacrl(t, append([]string{"run", "mine.yaml"}, args...)...)
		assert.Error(t, err, args)
		assert.NoDirExists(t, "results", args)
	}
}

func TestBenchPrintsATableOrJSON(t *testing.T) {
	inFolderWithConfig(t, "{mazes: [tiny], agents: [greedy]}")
	out, err := pacrl(t, "bench", "mine.yaml")
	require.NoError(t, err)
	assert.Regexp(t, `tiny +greedy +corridor +20 `, out)

	out, err = pacrl(t, "bench", "mine.yaml", "--episodes=3", "--json")
	require.NoError(t, err)
	var costs []experiments.Cost
	require.NoError(t, json.Unmarshal([]byte(out), &costs))
	assert.Equal(t, 3, costs[0].Games)
}

func TestListShowsWhatAConfigCanName(t *testing.T) {
	out, err := pacrl(t, "list")
	require.NoError(t, err)
	for _, word := range []string{"greedy", "pellet_value: 30", "tracker", "berkeley", "classic", "compare"} {
		assert.Contains(t, out, word)
	}
	out, err = pacrl(t, "list", "compare")
	require.NoError(t, err)
	_, err = experiments.NewCatalogue().Parse(out)
	require.NoError(t, err)
	_, err = pacrl(t, "list", "agent")
	assert.ErrorContains(t, err, `did you mean "agents"?`)
}

func TestMisuseIsAnErrorThatShowsTheRightForm(t *testing.T) {
	for line, want := range map[string]string{
		"report": "report DIR", "run a b": "run [CONFIG]", "verify -o x": "verify DIR", "--nope": "run|verify", "help rnu": `unknown command "rnu"`,
	} {
		_, err := pacrl(t, strings.Fields(line)...)
		assert.ErrorContains(t, err, want, line)
	}
	out, err := pacrl(t, "help", "run")
	require.NoError(t, err)
	assert.Contains(t, out, "--workers")
}

func TestVersionIsTheOneInTheManifest(t *testing.T) {
	inFolderWithConfig(t, "{name: My Test, mazes: [tiny], runs: 1, agents: [random]}")
	_, err := pacrl(t, "run", "mine.yaml", "--no-report")
	require.NoError(t, err)
	paths, _ := filepath.Glob("results/my-test-*/manifest.json")
	require.Len(t, paths, 1)
	text, err := os.ReadFile(paths[0])
	require.NoError(t, err)
	var manifest struct{ Version string }
	require.NoError(t, json.Unmarshal(text, &manifest))
	out, err := pacrl(t, "--version")
	require.NoError(t, err)
	assert.Contains(t, out, " version "+manifest.Version+"\n")
}
