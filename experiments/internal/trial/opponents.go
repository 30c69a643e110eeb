package trial

import (
	"fmt"

	"github.com/pacrl/pacrl/agents"
	"github.com/pacrl/pacrl/experiments/internal/config"
	"github.com/pacrl/pacrl/experiments/internal/store"
	"github.com/pacrl/pacrl/learn"
	"github.com/pacrl/pacrl/pacman/variation"
)

// meeting returns who plays Pac-Man when the learner meets an opponent, and the task with the ghosts of that game.
func (s *Series) meeting(o config.Opponent) (*config.Agent, *config.Task) {
	if o.Team == nil {
		return o.Agent, s.Task
	}
	return s.Agent, o.Team.Task(s.Task.Base())
}

// addOpponents gives each stage its opponents. Those of the last one also play the evaluations.
func (t Trial) addOpponents(options *learn.Options, folder store.Folder) (err error) {
	built := map[config.Opponent]learn.Opponent{}
	for _, o := range t.Agent.Opponents() {
		if built[o], err = t.opponent(o, folder); err != nil {
			return err
		}
	}
	for i, s := range t.Agent.Stages {
		stage := &options.Stages[i]
		if options.Against = nil; s.Against == nil {
			stage.Against = []learn.Opponent{{Name: "the rules' own ghosts"}}
		}
		for _, o := range s.Against {
			pac, task := t.meeting(o)
			trained, evaluated := built[o], built[o]
			if trained.Games, err = s.Games(pac, task); err != nil {
				return err
			}
			if evaluated.Games, err = task.Games(pac.Sight(task), variation.Validate); err != nil {
				return err
			}
			stage.Against, options.Against = append(stage.Against, trained), append(options.Against, evaluated)
		}
	}
	return nil
}

// opponent returns an entry of `against`. One that learns is as its training in the same run left it.
func (t Trial) opponent(o config.Opponent, folder store.Folder) (learn.Opponent, error) {
	pac, task := t.meeting(o)
	opponent, model, trained := learn.Opponent{Name: o.Name()}, task.Env(pac.Sight(task)).Model(), ""
	for _, needed := range t.awaited {
		if needed.Agent != o.Agent {
			continue
		}
		id := Trial{needed, t.Run}.ID()
		if end, _ := folder.Finished(id); end.Failure != "" {
			return opponent, fmt.Errorf("in the training of %s: %s", o.Name(), end.Failure)
		}
		trained = folder.AgentPath(id)
	}
	switch {
	case o.Team == nil:
		opponent.Pacman = t.Experiment.Players(o.Agent, t.Run, model, trained)
	case o.Team.Driven():
		ghosts := t.Experiment.Ghosts(o.Team, t.Run, model, trained)
		opponent.Team = func() (*agents.Team, error) { return agents.NewTeam(ghosts, o.Team.Sharing()) }
	}
	return opponent, nil
}

// opponentsKey returns the settings of those whom the series trains with. Its own entry has only their names.
func (s *Series) opponentsKey() (parts []any, err error) {
	if !s.Trains() {
		return nil, nil
	}
	all := s.Agent.Opponents()
	if partner := s.Agent.Partner(); partner != nil && partner.Listed {
		all = append(all, partner.Opponent)
	}
	for _, o := range all {
		var entry any
		if o.Team != nil {
			entry = o.Team.Entry
		} else {
			entry = o.Agent.Entry
		}
		settings, err := config.PlainJSON(entry)
		if err != nil {
			return nil, err
		}
		parts = append(parts, settings)
	}
	if partner := s.Agent.Partner(); partner != nil {
		for _, stage := range partner.Agent.Stages {
			parts = append(parts, texts(stage.Mazes))
		}
	}
	return parts, nil
}
