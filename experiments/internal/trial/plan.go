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
	// Training is empty without teams, since a test trial then does its own training. Otherwise
	// each series comes after those that it waits for.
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
func (p *Plan) addTests(agent *config.Agent, task *config.Task, teams []*config.Team, place int) (err error) {
	file := &p.experiment.File
	alone := Series{Agent: agent, Task: task, Purpose: Testing, Runs: file.Runs, Episodes: file.Episodes, first: place * file.Runs}
	if len(teams) == 0 {
		return p.add(&p.Testing, alone)
	}
	match := alone
	if alone.Trains() {
		if match.training, err = p.training(config.Opponent{Agent: agent}, task); err != nil {
			return err
		}
	}
	for i, team := range teams {
		if team == nil {
			continue
		}
		match.Team, match.Task, match.first = team, team.Task(task), (place*len(teams)+i)*file.Runs
		if match.teamTraining, err = p.training(config.Opponent{Agent: team.Agent, Team: team}, task); err != nil {
			return err
		}
		if err := p.add(&p.Testing, match); err != nil {
			return err
		}
	}
	return nil
}

// training returns the series that trains an agent or a team for a task, or nil if it does
// not train. The first call adds that series, after those that it waits for.
func (p *Plan) training(learner config.Opponent, task *config.Task) (*Series, error) {
	if !learner.Trains() {
		return nil, nil
	}
	if i := slices.IndexFunc(p.Training, func(s *Series) bool { return s.Agent == learner.Agent && s.Task.Base() == task }); i >= 0 {
		return p.Training[i], nil
	}
	e, stages := p.experiment, learner.Agent.Stages
	s := Series{Agent: learner.Agent, Team: learner.Team, Task: stages[len(stages)-1].Task(task), Purpose: Testing, Runs: e.File.Runs}
	place := slices.IndexFunc(e.Agents, func(a *config.Agent) bool { return a.Entry.Name == learner.Name() })
	if s.Team != nil {
		s.Task, place = s.Team.Task(task), len(e.Agents)+slices.Index(e.Teams, s.Team)
	}
	s.first = (place*len(e.Tasks) + slices.Index(e.Tasks, task)) * s.Runs
	for _, o := range s.Agent.Awaited() {
		awaited, err := p.training(o, task)
		if err != nil {
			return nil, err
		}
		s.awaited = append(s.awaited, awaited)
	}
	err := p.add(&p.Training, s)
	return p.Training[len(p.Training)-1], err
}

// TrainingRounds divides the training series, so that each waits only for those of earlier rounds.
func (p *Plan) TrainingRounds() (rounds [][]*Series) {
	roundOf := map[*Series]int{}
	for _, s := range p.Training {
		for _, awaited := range s.awaited {
			roundOf[s] = max(roundOf[s], roundOf[awaited]+1)
		}
		if roundOf[s] == len(rounds) {
			rounds = append(rounds, nil)
		}
		rounds[roundOf[s]] = append(rounds[roundOf[s]], s)
	}
	return rounds
}

// add gives a series its key, and appends it to one of the plan's lists.
func (p *Plan) add(list *[]*Series, s Series) (err error) {
	s.Experiment, s.build = p.experiment, p.build
	s.Key, err = s.KeyFor(p.build)
	*list = append(*list, &s)
	return err
}

// All returns the tuning series, the training series and then the test series.
func (p *Plan) All() []*Series { return slices.Concat(p.Tuning, p.Training, p.Testing) }

// Published returns the series that the outputs are made from: all but those that tune.
func (p *Plan) Published() []*Series { return slices.Concat(append(p.TrainingRounds(), p.Testing)...) }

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
