package experiments

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/pacrl/pacrl/experiments/configs"
	"github.com/pacrl/pacrl/internal/strictyaml"
	"github.com/pacrl/pacrl/internal/suggest"
)

// Experiment is a checked config, with its mazes and files read. It never changes.
type Experiment struct {
	config      config
	tasks       []*task
	contestants []*contestant
	inputs      *inputs
	mazeTexts   mazeTexts
	catalogue   *Catalogue
}

// Load reads the built-in experiment of that name, or else the YAML or JSON
// file at that path. An error names the line and the key of the mistake.
func (c *Catalogue) Load(nameOrPath string) (*Experiment, error) {
	if slices.Contains(configs.Names(), nameOrPath) {
		text, err := configs.Text(nameOrPath)
		if err != nil {
			return nil, err
		}
		return c.load(text, nameOrPath, newInputs("."), mazeTexts{})
	}
	text, err := readLimited(nameOrPath, maxConfigBytes)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("no such file, and %w", suggest.Unknown("experiment", nameOrPath, configs.Names()))
	} else if err != nil {
		return nil, err
	}
	e, err := c.load(text, stem(nameOrPath), newInputs(filepath.Dir(nameOrPath)), mazeTexts{})
	if err != nil {
		return nil, fmt.Errorf("%s: %w", nameOrPath, err)
	}
	return e, nil
}

// Parse reads a config from text. Its paths are relative to the working directory.
func (c *Catalogue) Parse(text string) (*Experiment, error) {
	return c.load([]byte(text), "experiment", newInputs("."), mazeTexts{})
}

// Name returns the config's name, which defaults to that of its file.
func (e *Experiment) Name() string { return e.config.Name }

func (e *Experiment) moveTimeout() time.Duration {
	return time.Duration(e.config.MoveTimeout * float64(time.Second))
}

// loader resolves a config.
type loader struct {
	*strictyaml.Decoder
	*Experiment
}

func (c *Catalogue) load(text []byte, name string, files *inputs, texts mazeTexts) (*Experiment, error) {
	root, err := strictyaml.Parse(text)
	if err != nil {
		return nil, err
	}
	e := &Experiment{config: defaultConfig(name), inputs: files, mazeTexts: texts, catalogue: c}
	l := &loader{newDecoder(), e}
	// A later format may have keys that this one lacks, so the format is the first complaint.
	if err := l.Decode(root, &e.config, ""); e.config.Format != configFormat {
		return nil, l.Errorf("format", "is %d, and this version reads format %d", e.config.Format, configFormat)
	} else if err != nil {
		return nil, err
	}
	if err := l.checkConfig(&e.config); err != nil {
		return nil, err
	}
	if err := l.loadTasks(); err != nil {
		return nil, err
	}
	if err := l.loadContestants(); err != nil {
		return nil, err
	}
	return e, l.checkSize()
}

// checkSize refuses counts that are each within their limit, but absurd together.
func (l *loader) checkSize() error {
	var trials, games float64
	add := func(c *contestant, runs, episodes int) {
		count := float64(runs) * float64(len(l.tasks))
		trials += count
		games += count * (float64(episodes) + c.entry.Train.games())
	}
	for _, c := range l.contestants {
		add(c, l.config.Runs, l.config.Episodes)
		for range c.candidates {
			add(c, *c.entry.Sweep.Runs, *c.entry.Sweep.Episodes)
		}
	}
	switch {
	case trials > maxTrials:
		return l.Errorf("runs", "agents, mazes and runs make %.0f trials, and the limit is %d", trials, maxTrials)
	case games > maxGames:
		return l.Errorf("episodes", "the experiment has %.0f games, and the limit is %d", games, int64(maxGames))
	}
	return nil
}

// stem returns a file's name without its folder and extension.
func stem(path string) string {
	name := filepath.Base(path)
	return cmp.Or(strings.TrimSuffix(name, filepath.Ext(name)), name)
}
