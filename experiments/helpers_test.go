package experiments

import (
	"context"
	"encoding/csv"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pacrl/pacrl/agents"
	"github.com/pacrl/pacrl/experiments/internal/config"
	"github.com/pacrl/pacrl/learn"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
)

const corridorMaze = "%%%%%%%%\n%P....G%\n%.%%%%.%\n%......%\n%%%%%%%%\n"

// probeOptions make the agent "probe" misbehave on demand.
type probeOptions struct {
	Fault string `yaml:"fault"`
	// After is how many episodes go well before the fault.
	After int `yaml:"after"`
	// Script is a file with the moves to repeat. Without one, the probe moves at random.
	Script string `yaml:"script"`
	Weight int    `yaml:"weight,omitempty"`
}

// lab is a scratch folder, and a catalogue with probes that count what is done to them.
type lab struct {
	*testing.T
	dir                     string
	catalogue               *Catalogue
	built, closed, episodes atomic.Int64
	// broken makes the faults "flaky" and "moody" strike.
	broken atomic.Bool
	notes  []string
}

func newLab(t *testing.T) *lab {
	l := &lab{T: t, dir: t.TempDir(), catalogue: NewCatalogue()}
	kind := Define("probe", "", func() probeOptions { return probeOptions{Weight: 7} }, l.newProbe)
	kind.Files = []string{"script"}
	require.NoError(t, l.catalogue.Add(kind))
	kind.Name, kind.RunsCommand = "commander", true
	require.NoError(t, l.catalogue.Add(kind))
	kind.Name, kind.RunsCommand, kind.FullSight = "seer", false, true
	require.NoError(t, l.catalogue.Add(kind))
	return l
}

type probe struct {
	agents.Random
	probeOptions
	lab     *lab
	moves   string
	started int
}

func (l *lab) newProbe(options probeOptions) (*probe, error) {
	p := &probe{probeOptions: options, lab: l}
	switch {
	case options.After < 0:
		return nil, errors.New("after must not be negative")
	case options.Fault == "constructor":
		panic("no parts")
	case options.Script != "":
		text, err := os.ReadFile(options.Script)
		if err != nil {
			return nil, err
		}
		p.moves = string(text)
	}
	l.built.Add(1)
	return p, nil
}

func (p *probe) Close() error {
	p.lab.closed.Add(1)
	return nil
}

func (p *probe) Start(ctx context.Context, episode agents.Episode) error {
	p.started++
	p.lab.episodes.Add(1)
	return p.Random.Start(ctx, episode)
}

func (p *probe) Act(ctx context.Context, obs pacman.Observation) (mazes.Move, error) {
	switch {
	case p.started <= p.After:
	case p.Fault == "panic":
		panic("boom")
	case p.Fault == "hang": // and ignore the context
		<-p.lab.Context().Done()
	case p.Fault == "error", p.Fault == "flaky" && p.lab.broken.Load():
		return 0, errors.New("out of ideas")
	case p.Fault == "moody" && p.lab.broken.Load():
		return mazes.Stop, nil
	}
	if p.moves != "" {
		return mazes.ParseMove(rune(p.moves[obs.Steps()%len(p.moves)]))
	}
	return p.Random.Act(ctx, obs)
}

func (l *lab) path(name string) string { return filepath.Join(l.dir, name) }

func (l *lab) write(name, text string) {
	require.NoError(l, os.MkdirAll(filepath.Dir(l.path(name)), 0o777))
	require.NoError(l, os.WriteFile(l.path(name), []byte(text), 0o666))
}

func (l *lab) read(name string) string {
	text, err := os.ReadFile(l.path(name))
	require.NoError(l, err)
	return string(text)
}

func (l *lab) load(config string) *Experiment {
	l.write("test.yaml", config)
	e, err := l.catalogue.Load(l.path("test.yaml"))
	require.NoError(l, err)
	return e
}

func (l *lab) options() RunOptions {
	return RunOptions{NoReport: true, Workers: 2, Note: func(note string) { l.notes = append(l.notes, note) }}
}

func (l *lab) tryRun(config, out string) error {
	_, err := l.load(config).Run(l.Context(), l.path(out), l.options())
	return err
}

// run runs a config, and returns the number of episodes that probes played.
func (l *lab) run(config, out string) int {
	l.episodes.Store(0)
	require.NoError(l, l.tryRun(config, out))
	return int(l.episodes.Load())
}

func (l *lab) open(out string) *Folder {
	f, err := l.catalogue.Open(l.path(out))
	require.NoError(l, err)
	return f
}

// results returns the text of each output that must repeat exactly.
func (l *lab) results(out string) map[string]string {
	files := map[string]string{}
	for _, pattern := range []string{"*.csv", "best.yaml", "trained/*.*", "trained/teams/*"} {
		paths, err := filepath.Glob(filepath.Join(l.path(out), pattern))
		require.NoError(l, err)
		for _, path := range paths {
			name := strings.TrimPrefix(path, l.path(out))
			files[name] = l.read(out + name)
		}
	}
	require.GreaterOrEqual(l, len(files), 3)
	return files
}

// tree returns the text of every file in a folder but the locks.
func (l *lab) tree(out string) map[string]string {
	files := map[string]string{}
	require.NoError(l, fs.WalkDir(os.DirFS(l.path(out)), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && !strings.HasSuffix(name, ".lock") {
			files[name] = l.read(out + "/" + name)
		}
		return err
	}))
	return files
}

func (l *lab) glob(pattern string) []string {
	names, err := fs.Glob(os.DirFS(l.dir), pattern)
	require.NoError(l, err)
	return names
}

func (l *lab) trained(name string) learn.File {
	file, err := config.ReadTrained(l.path(name))
	require.NoError(l, err)
	return file
}

func (l *lab) noted() string { return strings.Join(l.notes, "\n") }

// column returns a column of a CSV file, from the rows whose first field is the agent.
func (l *lab) column(file, agent, name string) (values []string) {
	records, err := csv.NewReader(strings.NewReader(l.read(file))).ReadAll()
	require.NoError(l, err)
	for i, header := range records[0] {
		for _, record := range records[1:] {
			if header == name && record[0] == agent {
				values = append(values, record[i])
			}
		}
	}
	require.NotEmpty(l, values, "%s has no %s for %s", file, name, agent)
	return values
}

// mixedConfig has a fixed agent, a learner and a sweep.
const mixedConfig = `
rules: berkeley
mazes: [tiny, {name: twice, levels: [tiny, tiny], rules: {lives: 2}}]
runs: 3
episodes: 4
max_steps: 60
agents:
  - probe
  - {agent: qlearning, train: {episodes: 20, eval_every: 10, eval_episodes: 2}}
  - {agent: greedy, sight: corridor, sweep: {grid: {remember_ghosts: [false, true]}, runs: 1}}
`
