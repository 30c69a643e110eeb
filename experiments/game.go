package experiments

import (
	"errors"
	"fmt"
	"slices"

	"github.com/pacrl/pacrl/agents"
	"github.com/pacrl/pacrl/experiments/report"
	"github.com/pacrl/pacrl/internal/strictyaml"
	"github.com/pacrl/pacrl/internal/suggest"
	"github.com/pacrl/pacrl/learn"
	"github.com/pacrl/pacrl/pacman"
	"github.com/pacrl/pacrl/pacman/rules"
)

// Game is one row of episodes.csv, ready to be played again:
//
//	end, err := agents.Play(ctx, game.Env, game.Agent, game.Seed)
type Game struct {
	// AgentName and MazeName are the row's, and Stored is how the game went. It
	// is nil if the game failed, or the folder no longer has its trial.
	AgentName, MazeName string
	Stored              *report.Episode

	Env *pacman.Env
	// Agent is as it was tested: trained, if it is a learner.
	Agent agents.Agent
	Seed  uint64
	// Rules names the rules of Env, with the agent's sight, for a recording.
	Rules rules.Spec

	built agents.Agent
}

// Close releases the agent.
func (g *Game) Close() error { return release(g.built) }

// Game rebuilds a test game. Runs and episodes count from 0, as in episodes.csv.
// The name of the agent or the maze may be empty if there is only one.
func (f *Folder) Game(agent, maze string, run, episode int) (*Game, error) {
	e := f.experiment
	c, err := pick("agent", agent, e.contestants, func(c *contestant) string { return c.entry.Name })
	if err != nil {
		return nil, err
	}
	t, err := pick("maze", maze, e.tasks, func(t *task) string { return t.name })
	if err != nil {
		return nil, err
	}
	if run < 0 || run >= e.config.Runs || episode < 0 || episode >= e.config.Episodes {
		return nil, fmt.Errorf("there is no run %d, episode %d: runs go from 0 to %d, and episodes from 0 to %d",
			run, episode, e.config.Runs-1, e.config.Episodes-1)
	}
	p, err := f.plan()
	if err != nil {
		return nil, err
	}
	i := slices.IndexFunc(p.testing, func(s *series) bool { return s.entry.Name == c.entry.Name && s.task == t })
	if i < 0 {
		return nil, fmt.Errorf("the sweep of %q is not finished", c.entry.Name)
	}
	played := trial{p.testing[i], run}
	game, err := f.game(played, episode)
	if err == nil {
		game.Stored = f.store().episode(played, episode)
	}
	return game, err
}

func (f *Folder) game(t trial, episode int) (*Game, error) {
	if err := f.mayPlay(t.contestant); err != nil {
		return nil, err
	}
	env := t.env()
	built, err := t.buildLoaded(f.experiment.inputs, env.Model())
	if err != nil {
		return nil, err
	}
	game := &Game{
		AgentName: t.entry.Name, MazeName: t.task.name,
		Env: env, Seed: t.episodeSeed(episode), Rules: t.task.spec, built: built,
	}
	if t.entry.Sight != nil {
		game.Rules.Sight = new(*t.entry.Sight)
	}
	if t.entry.Train != nil {
		trained := f.store().path(t, agentFile)
		if !exists(trained) {
			trained = f.trainedPath(t)
		}
		if err := loadLearner(trained, built.(learn.Learner), env.Model()); err != nil {
			return nil, errors.Join(fmt.Errorf("the trained agent of %v: %w", t, err), game.Close())
		}
	}
	if game.Agent, err = t.readyToPlay(built); err != nil {
		return nil, errors.Join(err, game.Close())
	}
	return game, nil
}

func pick[T any](what, name string, all []T, nameOf func(T) string) (none T, err error) {
	names := make([]string, len(all))
	for i, one := range all {
		if names[i] = nameOf(one); names[i] == name || name == "" && len(all) == 1 {
			return one, nil
		}
	}
	if name == "" {
		return none, fmt.Errorf("say which %s: %q", what, names)
	}
	return none, suggest.Unknown(what, name, names)
}

// AgentSpec names one agent outside a config. Its paths are relative to the working directory.
type AgentSpec struct {
	Agent string
	// Params is YAML, as in "{depth: 3}". Empty means the defaults.
	Params string
	// Load is a trained agent's file, which a learner needs.
	Load string
	// Belief lets an agent that needs full sight play with less.
	Belief bool
}

// NewAgent returns an agent that is ready to play the model's game. If it is an
// io.Closer, close it after use.
func (c *Catalogue) NewAgent(spec AgentSpec, model pacman.Model) (agents.Agent, error) {
	params, err := strictyaml.Parse([]byte(spec.Params))
	if err != nil {
		return nil, fmt.Errorf("params: %w", err)
	}
	entry := agentEntry{Agent: spec.Agent, Params: strictyaml.Fragment{Node: *params}, Load: spec.Load}
	if spec.Belief {
		if err := entry.Belief.Encode(true); err != nil {
			return nil, err
		}
	}
	l := &loader{newDecoder(), &Experiment{config: defaultConfig(""), inputs: newInputs("."), catalogue: c}}
	contestant, err := l.loadContestant(entry, "")
	if err != nil {
		return nil, err
	}
	if contestant.entry.Train != nil {
		return nil, fmt.Errorf("%s must be trained first: run it in an experiment, then load a file from the folder %s/", spec.Agent, trainedFolder)
	}
	built, err := contestant.buildLoaded(l.inputs, model)
	if err != nil {
		return nil, err
	}
	return contestant.readyToPlay(built)
}
