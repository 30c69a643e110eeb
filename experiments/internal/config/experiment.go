// Package config turns the text of a config into a resolved [Experiment]: every
// name is looked up, every file read and every default filled in.
//
// A new key is a field of [File], [MazeEntry], [AgentEntry], [TeamEntry] or [Training], with
// its checks in the loader's method for that part. It must be left out when
// unset, so that the keys of stored trials stay as they are. If it changes a
// game, trial.Series.KeyFor must hash it.
package config

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/pacrl/pacrl/experiments/configs"
	"github.com/pacrl/pacrl/experiments/internal/store"
	"github.com/pacrl/pacrl/internal/strictyaml"
	"github.com/pacrl/pacrl/internal/suggest"
)

// Experiment is a checked config, with its mazes and files read. It never changes.
type Experiment struct {
	File   File
	Tasks  []*Task
	Agents []*Agent
	Teams  []*Team
	// Notes are what the user should know before it runs.
	Notes []string
	// Caveats are those of the notes that a reader of the results needs too.
	Caveats []string

	inputs      *inputs
	mazeTexts   store.MazeTexts
	newBuiltins []string
}

// IsBuiltin reports whether a word means a built-in experiment. One that is
// newer than the first release gives way to a config or a results folder of its name.
func IsBuiltin(name string) bool {
	if slices.Contains([]string{"adaptive", "buzz", "compare", "ghosts", "qlearning", "search", "sight"}, name) {
		return true
	}
	info, err := os.Stat(name)
	shadowed := err == nil && (!info.IsDir() || store.Folder{Dir: name}.Has(store.ManifestFile))
	return !shadowed && slices.Contains(configs.Names(), name)
}

// Load reads the built-in experiment of that name, or else the file at that path.
func Load(names *Catalogue, nameOrPath string) (*Experiment, error) {
	if IsBuiltin(nameOrPath) {
		text, err := configs.Text(nameOrPath)
		if err != nil {
			return nil, err
		}
		return newLoader(names, nameOrPath, ".").load(text)
	}
	text, err := store.ReadLimited(nameOrPath, maxConfigBytes)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("no such file, and %w", suggest.Unknown("experiment", nameOrPath, configs.Names()))
	} else if err != nil {
		return nil, err
	}
	e, err := newLoader(names, stem(nameOrPath), filepath.Dir(nameOrPath)).load(text)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", nameOrPath, err)
	}
	return e, nil
}

// Parse reads a config whose paths are relative to the working directory.
func Parse(names *Catalogue, text string) (*Experiment, error) {
	return newLoader(names, "experiment", ".").load([]byte(text))
}

// TestTrials returns how many trials have test games: one for each agent, task, team and run.
func (e *Experiment) TestTrials() int {
	return len(e.Agents) * len(e.Tasks) * max(1, len(e.Teams)) * e.File.Runs
}

// TrainingPlaces returns the highest number that a team's training can have when trials are dealt to shards.
// Teams are numbered after all agents, whether or not those train. It is 0 if no team trains.
func (e *Experiment) TrainingPlaces() int {
	if !slices.ContainsFunc(e.Teams, func(t *Team) bool { return t.Entry.Train != nil }) {
		return 0
	}
	return (len(e.Agents) + len(e.Teams)) * len(e.Tasks) * e.File.Runs
}

// TrainingRounds returns the length of the longest chain of trainings that are trials of their own, each waiting for the one before.
func (e *Experiment) TrainingRounds() (rounds int) {
	for _, t := range e.Teams {
		if t.Agent != nil {
			rounds = max(rounds, t.Agent.depth)
		}
	}
	for i := 0; len(e.Teams) > 0 && i < len(e.Agents); i++ {
		rounds = max(rounds, e.Agents[i].depth)
	}
	return rounds
}

// loader resolves one config. Its Errorf names the line of a key.
type loader struct {
	*strictyaml.Decoder
	catalogue *Catalogue
	inputs    *inputs
	// mazeTexts and newBuiltins come from a manifest, or are gathered for one.
	mazeTexts   store.MazeTexts
	newBuiltins []string

	file   File
	tasks  []*Task
	agents []*Agent
	teams  []*Team
	// teamTasks has the tasks with the teams' ghosts. Teams that leave the same rules share theirs.
	teamTasks      []*Task
	notes, caveats []string
	trials, games  float64
}

// newLoader returns a loader for a config whose paths are relative to base.
func newLoader(names *Catalogue, defaultName, base string) *loader {
	return &loader{Decoder: newDecoder(), catalogue: names, inputs: newInputs(base), mazeTexts: store.MazeTexts{}, file: defaultFile(defaultName)}
}

func (l *loader) load(text []byte) (*Experiment, error) {
	root, err := strictyaml.Parse(text)
	if err != nil {
		return nil, err
	}
	// A later format may have keys that this one lacks, so the format is the first complaint.
	if err := l.Decode(root, &l.file, ""); l.file.Format != configFormat {
		return nil, l.Errorf("format", "is %d, and this version reads format %d", l.file.Format, configFormat)
	} else if err != nil {
		return nil, err
	}
	if err := l.checkFile(&l.file); err != nil {
		return nil, err
	}
	if err := l.loadTasks(); err != nil {
		return nil, err
	}
	if err := l.loadTeams(); err != nil {
		return nil, err
	}
	if err := l.loadAgents(); err != nil {
		return nil, err
	}
	if err := cmp.Or(l.checkTeamSweeps(), l.finishTeams()); err != nil {
		return nil, err
	}
	return &Experiment{
		File: l.file, Tasks: l.tasks, Agents: l.agents, Teams: l.teams, Notes: l.notes, Caveats: l.caveats,
		inputs: l.inputs, mazeTexts: l.mazeTexts, newBuiltins: l.newBuiltins,
	}, nil
}

// addTrials counts the given runs of an agent on every task. It refuses counts that
// are each within their limit but absurd together, and blames the given keys.
func (l *loader) addTrials(a *Agent, runs float64, episodes int, runsKey, gamesKey string) error {
	trials := runs * float64(len(l.tasks))
	l.trials += trials
	l.games += trials * (float64(episodes) + a.Entry.Train.games())
	switch {
	case l.trials > MaxTrials:
		return l.Errorf(runsKey, "agents, candidates, mazes and runs make %.0f trials up to here, and the limit is %d", l.trials, MaxTrials)
	case l.games > maxGames:
		return l.Errorf(gamesKey, "the experiment has %.0f games up to here, and the limit is %d", l.games, int64(maxGames))
	}
	return nil
}

// stem returns a file's name without its folder and extension.
func stem(path string) string {
	name := filepath.Base(path)
	return cmp.Or(strings.TrimSuffix(name, filepath.Ext(name)), name)
}
