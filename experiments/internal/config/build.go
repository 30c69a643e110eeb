package config

import (
	"errors"
	"fmt"
	"io"
	"path"
	"reflect"
	"sync"

	"github.com/pacrl/pacrl/agents"
	"github.com/pacrl/pacrl/agents/belief"
	"github.com/pacrl/pacrl/internal/strictyaml"
	"github.com/pacrl/pacrl/learn"
	"github.com/pacrl/pacrl/pacman"
)

// NewAgent returns a new agent for the model's game, which knows what the run's `load` file holds. [Close] it after use.
func (e *Experiment) NewAgent(a *Agent, run int, model pacman.Model) (agents.Agent, error) {
	return a.buildLoaded(e.inputs, run, model)
}

// Players returns a function that builds agents as they are tested. Those of a learner share
// one copy of it, which first reads the file at trained, unless that is empty.
func (e *Experiment) Players(a *Agent, run int, model pacman.Model, trained string) func() (agents.Agent, error) {
	return a.players(e.inputs, run, model, trained)
}

func (a *Agent) players(files *inputs, run int, model pacman.Model, trained string) func() (agents.Agent, error) {
	build := func() (agents.Agent, error) {
		built, err := a.buildLoaded(files, run, model)
		if err == nil && trained != "" {
			err = LoadLearner(trained, built.(learn.Learner), model)
		}
		return built, err
	}
	if a.Kind.Learns() {
		build = sync.OnceValues(build)
	}
	return func() (agents.Agent, error) {
		built, err := build()
		if err != nil {
			return nil, err
		}
		return a.ForTesting(built)
	}
}

// NewPlayer resolves an entry outside any config, and returns an agent that is ready to play the model's game.
func NewPlayer(names *Catalogue, entry AgentEntry, model pacman.Model) (agents.Agent, error) {
	l := newLoader(names, "", ".")
	l.file.Runs = 1
	a, err := l.loadAgent(entry, "")
	if err != nil {
		return nil, err
	}
	if a.Entry.Train != nil {
		return nil, fmt.Errorf("%s must be trained first: run it in an experiment, then load a file from the folder trained/", entry.Agent)
	}
	built, err := a.buildLoaded(l.inputs, 0, model)
	if err != nil {
		return nil, err
	}
	return a.ForTesting(built)
}

// build returns a new agent, untrained, with options of its own.
func (a *Agent) build(files *inputs) (agents.Agent, error) {
	options := a.Kind.Options()
	if err := newDecoder().Decode(&a.Entry.Params.Node, options, "params"); err != nil {
		return nil, err
	}
	for _, key := range a.Kind.Files {
		if file := strictyaml.Field(reflect.ValueOf(options).Elem(), key); file.String() != "" {
			file.SetString(files.sources[file.String()])
		}
	}
	return a.Kind.New(options)
}

func (a *Agent) buildLoaded(files *inputs, run int, model pacman.Model) (agents.Agent, error) {
	file := a.Loaded(run)
	if file.unreadable != nil {
		return nil, fmt.Errorf("load: %w", file.unreadable)
	}
	agent, err := a.build(files)
	if err != nil || file.stored == "" {
		return agent, err
	}
	if a.Belief != nil {
		model = model.WithFullSight()
	}
	if err := LoadLearner(files.sources[file.stored], agent.(learn.Learner), model); err != nil {
		return nil, errors.Join(fmt.Errorf("load: %s: %w", path.Base(file.stored), err), Close(agent))
	}
	return agent, nil
}

// ForTesting returns the form of a built agent that plays the test episodes: frozen, and behind its belief.
func (a *Agent) ForTesting(built agents.Agent) (agents.Agent, error) {
	if a.Kind.Learns() {
		built = built.(learn.Learner).Frozen()
	}
	if a.Belief != nil {
		return belief.New(built, *a.Belief)
	}
	return built, nil
}

// Close closes an agent that holds a process or a file.
func Close(agent agents.Agent) error {
	if closer, ok := agent.(io.Closer); ok {
		return closer.Close()
	}
	return nil
}
