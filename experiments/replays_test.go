package experiments

import (
	"os"
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// report writes a folder's report, and returns the pages that it links to.
func (l *lab) report(f *Folder) (links []string) {
	options := l.options()
	options.NoReport = false
	_, err := f.Report(l.Context(), options)
	require.NoError(l, err)
	page, err := os.ReadFile(f.store.Path("report.html"))
	require.NoError(l, err)
	for _, match := range regexp.MustCompile(`href="\./([^"]+)"`).FindAllSubmatch(page, -1) {
		links = append(links, string(match[1]))
		assert.FileExists(l, f.store.Path(string(match[1])))
	}
	return links
}

func TestTheReportLinksToEachAgentsBestAndWorstGame(t *testing.T) {
	l := newLab(t)
	l.run("{mazes: [tiny], runs: 1, episodes: 5, agents: [probe, {agent: sarsa, train: {episodes: 5, eval_episodes: 0}}]}", "out")
	links := l.report(l.open("out"))
	require.Len(t, links, 4)
	for _, link := range links {
		assert.Regexp(t, `<title>(probe|sarsa) on tiny, run 0, episode \d`, l.read("out/"+link))
	}
	l.episodes.Store(0)
	assert.Equal(t, links, l.report(l.open("out")))
	assert.Zero(t, l.episodes.Load(), "pages are made once")
}

func TestAGameThatDoesNotRepeatCostsOnlyItsLink(t *testing.T) {
	l := newLab(t)
	l.run("{mazes: [tiny], runs: 1, episodes: 5, agents: [{agent: probe, params: {fault: flaky}}, {agent: probe, name: moody, params: {fault: moody}}]}", "out")
	l.broken.Store(true)
	assert.Empty(t, l.report(l.open("out")))
	notes := l.noted()
	assert.Regexp(t, "lacks replays of probe: .*out of ideas", notes)
	assert.Regexp(t, "lacks replays of moody: .* does not repeat", notes)
}
