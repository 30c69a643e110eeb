package experiments

import (
	"errors"
	"fmt"
	"os"
	"regexp"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// A run is broken at each change that it makes to the disk. A full disk fails
// that one change. A kill is the same as failing it and every later one, since
// then nothing is cleaned up either.
func TestARunBrokenAtAnyFileOperationGoesOnToTheSameBytes(t *testing.T) {
	const game = "rules: berkeley\nmazes: [own.lay]\nruns: 1\nepisodes: 1\nmax_steps: 8\n"
	const learner = "{agent: sarsa, train: {episodes: 2, eval_episodes: 1}}"
	const first = game + "agents: [" + learner + ", {agent: probe, sweep: {grid: {after: [1]}}}]"
	const second = game + "agents: [{agent: sarsa, name: loaded, load: out/trained/sarsa_own_0.json}]"
	for name, test := range map[string]struct{ before, config string }{
		"a new folder": {"", first},
		"a changed config that loads from the folder": {first, second},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			start := newLab(t)
			start.write("own.lay", corridorMaze)
			if test.before != "" {
				start.run(test.before, "out")
			}
			unbroken, operations := runBroken(start, test.config, func(int) bool { return false })
			require.Greater(t, operations, 30)
			want, resumed := untimed(unbroken.tree("out")), map[string]bool{}
			for n := 1; n <= operations; n++ {
				for how, fails := range map[string]func(int) bool{"failed": func(i int) bool { return i == n }, "killed": func(i int) bool { return i >= n }} {
					l, _ := runBroken(start, test.config, fails)
					if state := temporaries.ReplaceAllString(fmt.Sprint(untimed(l.tree("."))), ""); !resumed[state] { // many breaks leave the same files
						resumed[state] = true
						l.run(test.config, "out")
						require.Equal(t, want, untimed(l.tree("out")), "%s at operation %d", how, n)
					}
				}
			}
		})
	}
}

var temporaries = regexp.MustCompile(`[A-Z2-7]{26}`)

// runBroken runs a config in a copy of a lab while some operations fail, and counts the operations.
func runBroken(start *lab, config string, fails func(operation int) bool) (*lab, int) {
	l := newLab(start.T)
	require.NoError(l, os.CopyFS(l.dir, os.DirFS(start.dir)))
	var operations atomic.Int64
	fault := errors.New("the disk is full")
	l.catalogue.disk.Fault = func(string, string) error {
		if fails(int(operations.Add(1))) {
			return fault
		}
		return nil
	}
	_, err := l.load(config).Run(l.Context(), l.path("out"), RunOptions{NoReport: true, Workers: 1, CheckpointEvery: time.Nanosecond})
	if err != nil {
		require.ErrorIs(l, err, fault)
		require.NotErrorIs(l, err, ErrTrialsFailed)
	}
	l.catalogue.disk.Fault = nil
	return l, int(operations.Load())
}

// untimed cuts the timings off stored trials, keeps only the size of event files, and drops the checkpoints that finished trials failed to remove.
func untimed(files map[string]string) map[string]string {
	for name := range files {
		files[name], _, _ = strings.Cut(files[name], `"thinking_ns"`)
		if strings.Contains(name, "events") {
			files[name] = fmt.Sprint(len(files[name]))
		}
		if trial, ok := strings.CutSuffix(name, ".checkpoint"); ok && files[trial+".games"] != "" {
			delete(files, name)
		}
	}
	return files
}

func TestAnyChangeToAStoredTrialIsNoticed(t *testing.T) {
	l := newLab(t)
	l.run("{mazes: [tiny], runs: 1, episodes: 2, agents: [{agent: sarsa, train: {episodes: 2, eval_episodes: 1}}]}", "out")
	f, name := l.open("out"), l.glob("out/trials/*/*.games")[0]
	whole := l.read(name)
	require.Contains(t, whole, `"curve"`)
	for i := range len(whole) {
		l.write(name, whole[:i]+"1"+whole[i:])
		_, err := f.Report(t.Context(), l.options())
		require.ErrorContains(t, err, "lacks 1 of its trials", "a digit at %d", i)
	}
}

func TestADamagedManifestIsRestoredAndTheTrialsAreKept(t *testing.T) {
	const config = "{mazes: [tiny], runs: 2, episodes: 1, agents: [probe]}"
	for _, damage := range []string{"", `{"format": 1, "na`, "{}", "\x00\x00\x00"} {
		l := newLab(t)
		l.run(config, "out")
		want := l.tree("out")
		l.write("out/manifest.json", damage)
		_, err := l.catalogue.Open(l.path("out"))
		assert.ErrorContains(t, err, "config.yaml --out")
		assert.ErrorContains(t, l.tryRun(strings.Replace(config, "{", "{name: other, ", 1), "out"), `holds the results of "test"`)
		assert.Zero(t, l.run(config, "out"))
		assert.Equal(t, want, l.tree("out"))

		l.write("out/manifest.json", damage)
		assert.Equal(t, 1, l.run(strings.Replace(config, "runs: 2", "runs: 3", 1), "out"))
		assert.Equal(t, want["episodes.csv"], l.read("out/earlier/1/episodes.csv"))
	}
}
