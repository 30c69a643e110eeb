package experiments

import (
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pacrl/pacrl/agents"
	"github.com/pacrl/pacrl/agents/mcts"
	"github.com/pacrl/pacrl/catalogue/builtin"
	"github.com/pacrl/pacrl/experiments/internal/config"
	"github.com/pacrl/pacrl/learn/qlearn"
)

// These folders in testdata were stored by the first release. Never make them
// anew: users have such folders too.
//
//	format1                  every agent that runs no command, a belief and a grid sweep
//	format1-more/options     generated mazes, every change to the rules, rule files, `load` and a random sweep
//	format1-more/six         six runs, and so intervals in the summary
//	format1-more/command     an external agent
//	format1-more/unfinished  a checkpoint, and in finished what an unbroken run gave
func releasedFolders() map[string]int {
	return map[string]int{"format1": 54, "format1-more/options": 20, "format1-more/six": 36, "format1-more/command": 2}
}

// copyReleased puts a released folder into the lab as "out".
func (l *lab) copyReleased(name string) {
	require.NoError(l, os.CopyFS(l.path("out"), os.DirFS(filepath.Join("testdata", name))))
}

// exactResults leaves out the summary and the ratings, whose methods may improve, and best.yaml, which is not data.
func (l *lab) exactResults() map[string]string {
	files := l.results("out")
	delete(files, "/summary.csv")
	delete(files, "/ratings.csv")
	delete(files, "/best.yaml")
	return files
}

// checkReleased verifies, reports and resumes the lab's released folder, and expects to play no trial for the last two.
func (l *lab) checkReleased(games int) {
	want, options := l.exactResults(), l.options()
	f := l.open("out")
	f.AllowCommands, options.Reuse = true, true
	if _, err := os.Stat("/bin/sh"); err == nil || f.Name() != "command" {
		verified, err := f.Verify(l.Context(), options)
		require.NoError(l, err)
		assert.Equal(l, games, verified)
	}
	for name := range want {
		require.NoError(l, os.Remove(l.path("out"+name)))
	}
	_, err := f.Report(l.Context(), options)
	require.NoError(l, err)
	assert.Equal(l, want, l.exactResults())

	_, err = f.Run(l.Context(), options)
	require.NoError(l, err)
	e, err := l.catalogue.Load(l.path("out/config.yaml"))
	require.NoError(l, err)
	_, err = e.Run(l.Context(), l.path("out"), options)
	require.NoError(l, err)
	assert.Contains(l, l.noted(), "to play: 0")
	assert.NotRegexp(l, "to play: [1-9]|differs from", l.noted())
	assert.NoDirExists(l, l.path("out/earlier"))
	assert.Equal(l, want, l.exactResults())
	_, err = l.catalogue.Load(l.path("out/best.yaml"))
	assert.Equal(l, want["/sweep.csv"] != "", err == nil)
}

func TestResultsFoldersOfFormat1Open(t *testing.T) {
	for name, games := range releasedFolders() {
		t.Run(name, func(t *testing.T) {
			l := newLab(t)
			l.copyReleased(name)
			l.checkReleased(games)
		})
	}
}

func TestACheckpointOfFormat1IsTakenUp(t *testing.T) {
	l := newLab(t)
	l.copyReleased("format1-more/unfinished")
	// A marked point shows that training did not start afresh.
	const point, marked = "-498.5", "-123.5"
	checkpoint := l.glob("out/trials/*/*.checkpoint")[0]
	l.write(checkpoint, strings.Replace(l.read(checkpoint), point, marked, 1))
	_, err := l.open("out").Run(t.Context(), RunOptions{NoReport: true, Reuse: true})
	require.NoError(t, err)

	require.NoError(t, os.CopyFS(l.path("finished"), os.DirFS("testdata/format1-more/finished")))
	assert.Equal(t, l.read("finished/episodes.csv"), l.read("out/episodes.csv"))
	assert.Equal(t, strings.Replace(l.read("finished/curves.csv"), point, marked, 1), l.read("out/curves.csv"))
	assert.Equal(t, l.trained("finished/trained/linear-q_tiny_0.json").Knowledge, l.trained("out/trained/linear-q_tiny_0.json").Knowledge)
}

func TestACheckpointOfFormat1ThatIsWrongIsDropped(t *testing.T) {
	for _, edit := range [][2]string{{`"linear-q"`, `"sarsa"`}, {`"bias"`, `"other"`}, {`{"episodes":1,`, `{"episodes":-1,`}, {`{"episodes":1,`, `{"episodes":901,`}} {
		l := newLab(t)
		l.copyReleased("format1-more/unfinished")
		checkpoint := l.glob("out/trials/*/*.checkpoint")[0]
		require.Contains(t, l.read(checkpoint), edit[0])
		l.write(checkpoint, strings.ReplaceAll(l.read(checkpoint), edit[0], edit[1]))
		_, err := l.open("out").Run(t.Context(), RunOptions{NoReport: true, Reuse: true})
		require.NoError(t, err)
		want, err := os.ReadFile("testdata/format1-more/finished/curves.csv")
		require.NoError(t, err)
		assert.Equal(t, string(want), l.read("out/curves.csv"))
	}
}

// later is a struct of options as a later version has it.
type later[O any] struct {
	Old   O       `yaml:",inline"`
	Added float64 `yaml:"added"`
}

func withAddedOption[O any, A agents.Agent](name string, defaults func() O, build func(O) (A, error)) Kind {
	return Define(name, "", func() later[O] { return later[O]{defaults(), 0.5} }, func(o later[O]) (A, error) { return build(o.Old) })
}

// useLaterVersion gives the lab built-in agents of which some have gained an option, and perhaps new ones.
func (l *lab) useLaterVersion(more ...Kind) {
	changed := []Kind{
		withAddedOption("mcts", mcts.DefaultOptions, mcts.New),
		withAddedOption("pomcp", mcts.DefaultPOMCPOptions, mcts.NewPOMCP),
		withAddedOption("linear-q", qlearn.DefaultLinearOptions, qlearn.NewLinear),
	}
	l.catalogue = &Catalogue{names: *config.NewCatalogue(slices.Concat(changed, builtin.Kinds(), more))} // the first of a name is found
}

func TestAnAddedOptionLeavesFoldersOfFormat1Whole(t *testing.T) {
	for _, name := range []string{"format1", "format1-more/options"} {
		l := newLab(t)
		l.useLaterVersion()
		l.copyReleased(name)
		l.checkReleased(releasedFolders()[name])
	}
}

func TestAnAddedOptionIsInAKeyOnlyWhenItIsSet(t *testing.T) {
	l := newLab(t)
	l.useLaterVersion()
	l.copyReleased("format1-more/six")
	options := l.options()
	options.Reuse = true
	for _, test := range []struct{ params, played string }{
		{"", "0"}, {", added: 0.5", "0"}, {", added: 0", "6"}, {", added: 0", "0"}, {"", "0"},
	} {
		_, err := l.load("{name: six, rules: berkeley, mazes: [tiny], runs: 6, episodes: 3, max_steps: 30, agents: ["+
			"{agent: linear-q, params: {features: berkeley, alpha: 0.2"+test.params+"}, train: {episodes: 3, eval_episodes: 1}}]}").Run(t.Context(), l.path("out"), options)
		require.NoError(t, err)
		assert.Contains(t, l.notes[len(l.notes)-1], "to play: "+test.played, test.params)
		_, err = l.open("out").Verify(t.Context(), l.options())
		require.NoError(t, err)
		_, err = l.open("out").Report(t.Context(), l.options())
		require.NoError(t, err)
	}
}

// A folder whose manifest lacks an option stands for one from before that option.
func TestOptionsCanBeAddedToBeliefsGeneratorsAndShaping(t *testing.T) {
	l := newLab(t)
	const config = "{rules: berkeley, mazes: [tiny], runs: 1, episodes: 1, max_steps: 9, agents: [{agent: probe, belief: true}, " +
		"{agent: linear-q, train: {episodes: 1, eval_episodes: 0, shaping: {step: -1}, mazes: [{generate: {width: 9, height: 9}}]}}]}"
	_, err := l.load(config).Prepare(t.Context(), l.path("out"), l.options())
	require.NoError(t, err)
	added := regexp.MustCompile(`"(doubt|tunnels|ghost)": 0,`)
	require.Len(t, added.FindAllString(l.read("out/manifest.json"), -1), 3)
	l.write("out/manifest.json", added.ReplaceAllString(l.read("out/manifest.json"), ""))
	require.NoError(t, os.Remove(l.path("out/config.yaml")))
	_, err = l.open("out").Run(t.Context(), l.options())
	require.NoError(t, err)
	older := l.tree("out")
	assert.NotRegexp(t, "doubt|tunnels|ghost:", older["config.yaml"])

	l.run(config, "out")
	assert.Equal(t, older, l.tree("out"))
	l.run(config, "fresh")
	assert.NotSubset(t, slices.Collect(maps.Keys(l.tree("fresh"))), slices.Collect(maps.Keys(older)), "a new folder's keys have the options")
}

func TestAUsersAgentIsNotTakenForALaterBuiltInOfItsName(t *testing.T) {
	l := newLab(t)
	own, err := l.catalogue.Kind("probe")
	require.NoError(t, err)
	const config = "{mazes: [tiny], runs: 1, episodes: 1, agents: [probe]}"
	l.run(config, "users")

	l.useLaterVersion(own)
	l.run(config, "builtin")
	l.open("builtin")
	_, err = l.catalogue.Open(l.path("users"))
	assert.ErrorContains(t, err, `agent "probe" is not the one that played`)

	require.NoError(t, l.catalogue.Add(own))
	l.open("users")
	_, err = l.catalogue.Open(l.path("builtin"))
	assert.ErrorContains(t, err, `agent "probe" is not the one that played`)
}

func TestAnArchiveOfTheFirstReleaseFindsItsFiles(t *testing.T) {
	l := newLab(t)
	require.NoError(t, os.CopyFS(l.path("out/earlier/1"), os.DirFS("testdata/format1-more/options")))
	require.NoError(t, os.Rename(l.path("out/earlier/1/files"), l.path("out/files")))
	_, err := l.open("out/earlier/1").Verify(t.Context(), l.options())
	assert.NoError(t, err)
}
