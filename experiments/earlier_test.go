package experiments

import (
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAConfigLoadsAnAgentFromItsOwnFolder(t *testing.T) {
	l := newLab(t)
	const config = "{mazes: [tiny], runs: 1, episodes: 2, agents: [{agent: linear-q, train: {episodes: 5}}"
	const extended = config + ", {agent: linear-q, name: b, load: out/trained/linear-q_tiny_0.json}]}"
	l.run(config+"]}", "out")
	for _, want := range []string{"to play: 1, already stored: 1", "to play: 0, already stored: 2"} {
		l.run(extended, "out")
		assert.Contains(t, l.notes[len(l.notes)-1], want)
	}
	assert.Equal(t, l.column("out/episodes.csv", "linear-q", "score"), l.column("out/episodes.csv", "b", "score"))
	assert.Equal(t, []string{"out/earlier/1/trained/linear-q_tiny_0.json"}, l.glob("out/earlier/*/trained/*"))
}

func TestTheUsersFilesSurvive(t *testing.T) {
	l := newLab(t)
	own := []string{".scratch/notes.txt", ".pacrl-notes.tmp", "notes.txt", "files/notes.txt", "trials/notes.txt", "earlier/1/notes.txt"}
	for _, name := range own {
		l.write("out/"+name, "precious")
	}
	l.run("{mazes: [tiny], runs: 1, agents: [random]}", "out")
	l.write("out/plots/mine.png", "precious")
	l.run("{mazes: [tiny], runs: 2, agents: [random]}", "out")
	for _, name := range append(own, "earlier/2/plots/mine.png") {
		assert.Equal(t, "precious", l.read("out/"+name))
	}

	l.write("app/manifest.json", `{"name": "test", "icons": []}`)
	assert.ErrorContains(t, l.tryRun("agents: [random]", "app"), "is not a manifest")
	assert.Len(t, l.tree("app"), 1)
}

func TestAnEarlierResultIsAsWholeAsACurrentOne(t *testing.T) {
	l := newLab(t)
	const config = "{mazes: [tiny], runs: 1, episodes: 2, agents: [{agent: probe, params: {script: moves.txt}}]}"
	l.write("moves.txt", "EW")
	l.run(config, "out")
	want := l.tree("out")
	l.write("moves.txt", "WE")
	l.run(config, "out")
	assert.Equal(t, want, l.tree("out/earlier/1"))

	require.NoError(t, os.Rename(l.path("out/earlier/1"), l.path("elsewhere")))
	_, err := l.open("elsewhere").Verify(t.Context(), l.options())
	assert.NoError(t, err)
	_, err = l.open("elsewhere").Report(t.Context(), l.options())
	assert.NoError(t, err)
}

func TestNoOutputOutlivesTheResultsThatItShows(t *testing.T) {
	l := newLab(t)
	const config = "{mazes: [tiny], runs: 1, episodes: 1, agents: [{agent: probe, params: {fault: flaky}}]}"
	l.broken.Store(true)
	_, err := l.load(config).Run(t.Context(), l.path("out"), RunOptions{})
	require.ErrorIs(t, err, ErrTrialsFailed)
	require.ErrorIs(t, l.tryRun(config, "out"), ErrTrialsFailed)
	assert.Contains(t, l.read("out/tables.md"), "failed", "it is still true")

	l.broken.Store(false)
	l.run(config, "out")
	assert.Empty(t, l.glob("out/tables.*"))
	assert.NoFileExists(t, l.path("out/report.html"))
	assert.Contains(t, l.read("out/earlier/1/episodes.csv"), "failed")
	assert.Contains(t, l.read("out/earlier/1/tables.md"), "failed")
}

func TestAnEditToAFoldersConfigIsUsedOrRefused(t *testing.T) {
	l := newLab(t)
	const config = "{mazes: [tiny], runs: 1, episodes: 1, agents: [probe]}"
	l.run(config, "out")
	original := l.read("out/config.yaml")
	l.write("out/config.yaml", "\ufeff# a remark changes nothing\r\n"+original)
	_, err := l.open("out").Run(t.Context(), l.options())
	require.NoError(t, err)

	l.write("out/config.yaml", strings.Replace(original, "runs: 1", "runs: 3", 1))
	_, err = l.open("out").Run(t.Context(), l.options())
	require.ErrorContains(t, err, "pacrl run "+l.path("out/config.yaml")+" --out "+l.path("out"))
	_, err = l.open("out").Backlog(2, l.options())
	require.ErrorContains(t, err, "differs from")

	e, err := l.catalogue.Load(l.path("out/config.yaml"))
	require.NoError(t, err)
	_, err = e.Run(t.Context(), l.path("out"), l.options())
	require.NoError(t, err)
	assert.Len(t, l.column("out/episodes.csv", "probe", "score"), 3)
	assert.Contains(t, l.read("out/earlier/1/config.edited.yaml"), "runs: 3")
	_, err = l.open("out/earlier/1").Run(t.Context(), l.options())
	assert.NoError(t, err, "its config is its manifest's")
}
