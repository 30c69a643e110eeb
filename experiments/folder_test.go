package experiments

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pacrl/pacrl/agents"
	"github.com/pacrl/pacrl/pacman"
)

func TestTheFolderAloneRerunsElsewhere(t *testing.T) {
	home := newLab(t)
	home.write("own.lay", strings.ReplaceAll(corridorMaze, "%", "X"))
	home.write("moves.txt", "EESS")
	const game = "runs: 2\nepisodes: 3\nmax_steps: 40\nseed: 18446744073709551615\nlegend: {X: wall}\nmazes: [own.lay]\n"
	home.run(game+"agents: [{agent: sarsa, train: {episodes: 20}}]", "school")
	home.run(game+"agents: [{agent: probe, params: {script: moves.txt}}, {agent: sarsa, load: school/trained/sarsa_own_1.json}]", "out")

	away := newLab(t)
	require.NoError(t, os.CopyFS(away.path("copy"), os.DirFS(home.path("out"))))
	require.NoError(t, os.RemoveAll(home.dir))
	_, err := away.open("copy").Run(t.Context(), away.options())
	require.NoError(t, err)
	assert.Zero(t, away.episodes.Load(), "the manifest gives the keys that the config gave")

	require.NoError(t, os.RemoveAll(away.path("copy/trials")))
	games, err := away.open("copy").Verify(t.Context(), away.options())
	require.NoError(t, err)
	assert.Equal(t, 12, games)

	e, err := away.catalogue.Load(away.path("copy/config.yaml"))
	require.NoError(t, err)
	_, err = e.Run(t.Context(), away.path("again"), away.options())
	require.NoError(t, err)
	assert.Equal(t, away.results("copy"), away.results("again"))

	script, _ := filepath.Glob(away.path("copy/files/*/moves.txt"))
	require.NoError(t, os.WriteFile(script[0], []byte("W"), 0o666))
	_, err = away.catalogue.Open(away.path("copy"))
	assert.ErrorContains(t, err, "moves.txt has changed")
}

func TestVerifyNamesTheFirstDifference(t *testing.T) {
	l := newLab(t)
	l.run("{mazes: [tiny], runs: 2, episodes: 2, agents: [{agent: sarsa, train: {episodes: 2, eval_episodes: 1}}]}", "out")
	field := func(line, column int) func(string) string {
		return func(text string) string {
			lines := strings.Split(text, "\n")
			fields := strings.Split(lines[line-1], ",")
			fields[column] = "12345"
			lines[line-1] = strings.Join(fields, ",")
			return strings.Join(lines, "\n")
		}
	}
	for _, test := range []struct {
		file string
		edit func(string) string
		want string
	}{
		{"episodes.csv", field(3, 5), "episodes.csv, line 3, differs in score"},
		{"episodes.csv", func(s string) string { return s + "sarsa\n" }, "episodes.csv, line 6: the rerun has no such row"},
		{"episodes.csv", func(s string) string { return strings.SplitAfter(s, "\n")[0] }, "episodes.csv ends after line 1"},
		{"curves.csv", field(4, 6), "curves.csv, line 4, differs in win_rate"},
		{"summary.csv", field(2, 3), "summary.csv, line 2, differs in mean_score"},
		{"trained/sarsa_tiny_1.json", func(s string) string { return s + " " }, "sarsa_tiny_1.json differs"},
		{"manifest.json", func(s string) string { return strings.Replace(s, `"seed": 1`, `"seed": 2`, 1) }, "line 2, differs in seed"},
	} {
		original := l.read("out/" + test.file)
		l.write("out/"+test.file, test.edit(original))
		_, err := l.open("out").Verify(t.Context(), l.options())
		assert.ErrorContains(t, err, test.want)
		l.write("out/"+test.file, original)
	}
}

func TestOpenRefusesWhatItCannotRead(t *testing.T) {
	for manifest, want := range map[string]string{
		`{"format": 2, "name": 5}`: "has format 2, and this version reads format 1",
		`{"format": 1`:             "is not a manifest",
		`{}`:                       "is not a manifest",
		`{"format": 1, "name": "x", "config": {"agents": ["random"]}}`:                                     "lacks the maze's text",
		`{"format": 1, "name": "x", "config": {"agents": ["random"], "rules": {"ghosts": ["../g.yaml"]}}}`: "has no copy of ../g.yaml",
	} {
		l := newLab(t)
		l.write("manifest.json", manifest)
		_, err := l.catalogue.Open(l.dir)
		assert.ErrorContains(t, err, want)
	}
	_, err := NewCatalogue().Open(t.TempDir())
	assert.ErrorContains(t, err, "is not a results folder")
}

func TestEveryRowCanBeReplayed(t *testing.T) {
	l := newLab(t)
	l.run(mixedConfig, "out")
	f := l.open("out")
	for _, agent := range []string{"probe", "qlearning", "greedy"} {
		column := func(name string) []string { return l.column("out/episodes.csv", agent, name) }
		mazes, seeds, scores, steps := column("maze"), column("seed"), column("score"), column("steps")
		for row := 0; row < len(mazes); row += 5 {
			game, err := f.Game(agent, mazes[row], row/4%3, row%4)
			require.NoError(t, err)
			end, err := agents.Play(t.Context(), game.Env, game.Agent, game.Seed)
			require.NoError(t, err)
			require.NoError(t, game.Close())
			assert.Equal(t, []string{seeds[row], scores[row], steps[row]},
				[]string{strconv.FormatUint(game.Seed, 10), strconv.Itoa(end.Score()), strconv.Itoa(end.Steps())})
			assert.Equal(t, []int{end.Score(), end.Steps()}, []int{game.Stored.Score, game.Stored.Steps})
			described, err := game.Rules.Rules()
			require.NoError(t, err)
			assert.Equal(t, game.Env.Model().Rules().Pacman, described.Pacman)
		}
	}
	_, err := f.Game("prob", "tiny", 0, 0)
	assert.ErrorContains(t, err, `did you mean "probe"?`)
	_, err = f.Game("probe", "", 0, 0)
	assert.ErrorContains(t, err, "say which maze")
	_, err = f.Game("probe", "tiny", 3, 0)
	assert.ErrorContains(t, err, "runs go from 0 to 2")
}

func TestNewAgent(t *testing.T) {
	l := newLab(t)
	l.run("{mazes: [tiny], runs: 1, agents: [{agent: sarsa, train: {episodes: 5}}]}", "out")
	model := l.open("out").experiment.Tasks[0].Env(pacman.CorridorSight).Model()
	agent, err := l.catalogue.NewAgent(AgentSpec{Agent: "probe", Params: "{after: 3}"}, model)
	require.NoError(t, err)
	assert.Equal(t, 3, agent.(*probe).After)
	_, err = l.catalogue.NewAgent(AgentSpec{Agent: "sarsa", Load: l.path("out/trained/sarsa_tiny_0.json")}, model)
	assert.NoError(t, err)
	for spec, want := range map[AgentSpec]string{
		{Agent: "sarsa"}:                      "must be trained first",
		{Agent: "sarsa", Load: "gone.json"}:   "gone.json",
		{Agent: "probe", Params: "{aftr: 3}"}: `did you mean "after"?`,
	} {
		_, err = l.catalogue.NewAgent(spec, model)
		assert.ErrorContains(t, err, want)
	}
}

func TestAFolderRunsNoCommandUnlessAllowed(t *testing.T) {
	l := newLab(t)
	l.run("{mazes: [tiny], runs: 1, episodes: 2, agents: [commander]}", "out")
	l.built.Store(0)
	f := l.open("out")
	_, err := f.Verify(t.Context(), l.options())
	assert.ErrorIs(t, err, ErrRunsCommand)
	_, err = f.Game("", "", 0, 0)
	assert.ErrorIs(t, err, ErrRunsCommand)
	_, err = f.Run(t.Context(), l.options())
	assert.ErrorIs(t, err, ErrRunsCommand)
	assert.ErrorIs(t, f.RunShard(t.Context(), Shard{1, 1}, l.options()), ErrRunsCommand)
	_, err = f.Report(t.Context(), RunOptions{})
	require.NoError(t, err)
	assert.FileExists(t, l.path("out/report.html"))
	assert.Zero(t, l.built.Load())

	f.AllowCommands = true
	_, err = f.Verify(t.Context(), l.options())
	assert.NoError(t, err)
}

func TestAFolderOfAnAddedAgentAsksForItsProgram(t *testing.T) {
	l := newLab(t)
	l.run("{mazes: [tiny], runs: 1, episodes: 1, agents: [random, probe, {agent: probe, name: twin}]}", "out")
	_, err := NewCatalogue().Open(l.path("out"))
	require.ErrorContains(t, err, `no agent "probe": open the folder with the program that made it`)

	_, err = l.open("out").Report(t.Context(), RunOptions{})
	require.NoError(t, err)
	assert.Contains(t, l.read("out/report.html"), "the program that adds these agents: probe.")
}

func TestVerifyReadsATableAsASpreadsheetSavesIt(t *testing.T) {
	l := newLab(t)
	l.run("{mazes: [tiny], runs: 1, episodes: 2, agents: [random]}", "out")
	l.write("out/summary.csv", "\ufeff"+strings.ReplaceAll(l.read("out/summary.csv"), "\n", "\r\n"))
	_, err := l.open("out").Verify(t.Context(), l.options())
	assert.NoError(t, err)
}
