//go:build unix

package experiments

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const (
	shortGames = "rules: {base: berkeley, ghosts: []}\nmazes: [tiny]\nmax_steps: 3\nepisodes: 3\n"
	// shellAgent stands still, and runs $second in place of a move in its second game.
	shellAgent = `games=0
while read -r line; do
  case $line in
  *'"type":"start"'*) games=$((games+1)); echo ready;;
  *) if [ $games = 2 ]; then eval "$second"; fi; echo .;;
  esac
done
`
	crashes = `second='printf "Traceback\n  in <deep>\nKeyError: %s\n" x >&2; exit 1'` + "\n"
)

func TestStartUpHasItsOwnLimit(t *testing.T) {
	l := newLab(t)
	l.write("slow.sh", "sleep 1.5\n"+shellAgent)
	const config = shortGames + "runs: 1\nmove_timeout: 1\nagents: [{agent: external, params: {command: sh, script: slow.sh, timeout: 1"
	l.run(config+"}}]", "out")
	require.ErrorIs(t, l.tryRun(config+", start_timeout: 0.05}}]", "out"), ErrTrialsFailed)
	assert.Contains(t, l.noted(), "its start_timeout")
}

func TestAFolderCanBeTheAgent(t *testing.T) {
	l := newLab(t)
	l.write("main.sh", `here=$(dirname "$0"); echo run >> "$here/log"; . "$here/lib/play.sh"`)
	l.write("lib/play.sh", shellAgent)
	l.write(".env", "private")
	const config = shortGames + "runs: 1\nagents: [{agent: external, params: {command: sh, script: ., main: main.sh}}]"
	l.run(config, "out")
	assert.Len(t, l.glob("out/files/*/*/lib/play.sh"), 1)
	assert.Empty(t, l.glob("out/files/*/*/.env"))

	l.notes = nil
	l.run(config, "out")
	assert.Contains(t, l.noted(), "to play: 0")
	l.write("lib/play.sh", shellAgent+"# edited\n")
	l.run(config, "out")
	assert.Contains(t, l.noted(), "to play: 1")

	l.write("lib/play.sh", "exit 1")
	for _, out := range []string{"out", "out/earlier/1"} {
		f := l.open(out)
		f.AllowCommands = true
		_, err := f.Verify(l.Context(), l.options())
		assert.NoError(t, err, out)
	}
}

func TestAForfeitCostsOneGame(t *testing.T) {
	l := newLab(t)
	l.write("a.sh", crashes+shellAgent)
	l.run(shortGames+`runs: 1
move_timeout: 1
agents:
- {agent: external, forfeit: true, params: {command: sh, script: a.sh}}
- {agent: probe, name: panics, forfeit: true, params: {fault: panic, after: 1}}
- {agent: probe, name: hangs, forfeit: true, params: {fault: hang, after: 1}}
- {agent: qlearning, forfeit: true, train: {episodes: 2}}`, "out")
	for agent, reason := range map[string]string{"external": "KeyError: x", "panics": "boom", "hangs": "hung"} {
		assert.Equal(t, []string{"timeout", "forfeit", "timeout"}, l.column("out/episodes.csv", agent, "outcome"), agent)
		assert.Equal(t, "-500", l.column("out/episodes.csv", agent, "score")[1], agent)
		assert.Equal(t, []string{"1"}, l.column("out/summary.csv", agent, "forfeits"), agent)
		assert.Contains(t, l.column("out/summary.csv", agent, "reason")[0], reason)
	}
	assert.Equal(t, []string{"0"}, l.column("out/summary.csv", "qlearning", "forfeits"))

	l.write("out/summary.csv", strings.ReplaceAll(l.read("out/summary.csv"), "KeyError: x", "KeyError: at another time"))
	f := l.open("out")
	f.AllowCommands = true
	_, err := f.Verify(l.Context(), l.options())
	assert.NoError(t, err)
}

func TestTheReportShowsATracebackOnce(t *testing.T) {
	l := newLab(t)
	l.write("a.sh", crashes+shellAgent)
	_, err := l.load(shortGames+"runs: 2\nagents: [{agent: external, params: {command: sh, script: a.sh}}]").Run(l.Context(), l.path("out"), RunOptions{})
	require.ErrorIs(t, err, ErrTrialsFailed)
	assert.Equal(t, 1, strings.Count(l.read("out/report.html"), "Traceback\n  in &lt;deep&gt;\nKeyError: x"))
	assert.NotContains(t, l.read("out/summary.csv"), "forfeits")
}
