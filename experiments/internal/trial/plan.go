package trial

import (
	"iter"
	"slices"

	"github.com/pacrl/pacrl/experiments/internal/config"
	"github.com/pacrl/pacrl/experiments/internal/store"
)

// Plan lists an experiment's series, as far as a store allows: the test series of
// a swept agent or team are known only once all of its tuning trials are stored.
type Plan struct {
	// Training is empty without teams, since a test trial then does its own training.
	Tuning, Training, Testing []*Series
	// TuningResults has the candidates of each finished sweep.
	TuningResults []TuningResult
	// Agents and Teams play the test seeds, with each sweep's winner in place of its sweep.
	Agents []*config.Agent
	Teams  []*config.Team

	experiment *config.Experiment
	build      string
}

// NewPlan plans the trials that a build of the program plays into a folder.
func NewPlan(e *config.Experiment, folder store.Folder, build string) (_ *Plan, err error) {
	p := &Plan{experiment: e, build: build}
	agents, teams := slices.Clone(e.Agents), slices.Clone(e.Teams) // nil where a sweep is unfinished
	for i, agent := range agents {
		if agents[i], err = p.tuneAgent(agent, folder); err != nil {
			return nil, err
		} else if agents[i] != nil {
			p.Agents = append(p.Agents, agents[i])
		}
	}
	for i, team := range teams {
		if teams[i], err = p.tuneTeam(team, folder); err != nil {
			return nil, err
		} else if teams[i] != nil {
			p.Teams = append(p.Teams, teams[i])
		}
	}
	return p, p.addAllTests(agents, teams)
}

// addAllTests adds the series of the agents and teams that are not nil.
func (p *Plan) addAllTests(agents []*config.Agent, teams []*config.Team) error {
	tasks := p.experiment.Tasks
	for i, agent := range agents {
		for j := 0; agent != nil && j < len(tasks); j++ {
			if err := p.addTests(agent, tasks[j], teams, i*len(tasks)+j); err != nil {
				return err
			}
		}
	}
	return nil
}

// addTests adds an agent's series on a task. place counts the pairs of agent and task before it.
func (p *Plan) addTests(agent *config.Agent, task *config.Task, teams []*config.Team, place int) error {
	file := &p.experiment.File
	alone := Series{Agent: agent, Task: task, Purpose: Testing, Runs: file.Runs, Episodes: file.Episodes, first: place * file.Runs}
	if len(teams) == 0 {
		return p.add(&p.Testing, alone)
	}
	match := alone
	if alone.Trains() {
		alone.Episodes = 0
		if err := p.add(&p.Training, alone); err != nil {
			return err
		}
		match.training = p.Training[len(p.Training)-1]
	}
	for i, team := range teams {
		if team == nil {
			continue
		}
		match.Team, match.Task, match.first = team, team.Task(task), (place*len(teams)+i)*file.Runs
		if err := p.add(&p.Testing, match); err != nil {
			return err
		}
	}
	return nil
}

// add gives a series its key, and appends it to one of the plan's lists.
func (p *Plan) add(list *[]*Series, s Series) (err error) {
	s.Experiment = p.experiment
	s.Key, err = s.KeyFor(p.build)
	*list = append(*list, &s)
	return err
}

// All returns the tuning series, the training series and then the test series.
func (p *Plan) All() []*Series { return slices.Concat(p.Tuning, p.Training, p.Testing) }

// Published returns the series that the outputs are made from: all but those that tune.
func (p *Plan) Published() []*Series { return slices.Concat(p.Training, p.Testing) }

// Ready reports whether the folder has the trials that this one needs, failed or not.
func (t Trial) Ready(folder store.Folder) bool {
	return !slices.ContainsFunc(t.Needs(), func(needed *Series) bool {
		_, stored := folder.Finished(Trial{needed, t.Run}.ID())
		return !stored
	})
}

// Distinct leaves out the series that repeat an earlier one under another name.
func Distinct(all []*Series) []*Series {
	runs := map[string]int{}
	return slices.DeleteFunc(slices.Clone(all), func(s *Series) bool {
		repeated := s.Runs <= runs[s.Key]
		runs[s.Key] = max(runs[s.Key], s.Runs)
		return repeated
	})
}

// Missing returns the trials that the folder lacks or has as failed, and counts the others.
func Missing(folder store.Folder, trials iter.Seq[Trial]) (missing []Trial, stored int) {
	for t := range trials {
		if end, ok := folder.Finished(t.ID()); ok && end.Failure == "" {
			stored++
		} else {
			missing = append(missing, t)
		}
	}
	return missing, stored
}
