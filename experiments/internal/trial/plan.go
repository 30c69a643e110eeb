package trial

import (
	"iter"
	"slices"

	"github.com/pacrl/pacrl/experiments/internal/config"
	"github.com/pacrl/pacrl/experiments/internal/store"
)

// Plan lists an experiment's series, as far as a store allows: a swept agent's
// test series are known only once all of its tuning trials are stored.
type Plan struct {
	Tuning, Testing []*Series
	// TuningResults has the candidates of each finished sweep.
	TuningResults []TuningResult

	experiment *config.Experiment
	build      string
}

// NewPlan plans the trials that a build of the program plays into a folder.
func NewPlan(e *config.Experiment, folder store.Folder, build string) (*Plan, error) {
	p := &Plan{experiment: e, build: build}
	for i, agent := range e.Agents {
		if agent.Entry.Sweep != nil {
			var err error
			if agent, err = p.addSweep(agent, folder); err != nil {
				return nil, err
			}
		}
		if agent == nil {
			continue
		}
		testing, err := p.newSeries(agent, Testing, i*len(e.Tasks)*e.File.Runs)
		if err != nil {
			return nil, err
		}
		p.Testing = append(p.Testing, testing...)
	}
	return p, nil
}

// newSeries returns an agent's series on each task, with trials numbered from first.
func (p *Plan) newSeries(agent *config.Agent, purpose string, first int) (all []*Series, err error) {
	e := p.experiment
	runs, episodes := e.File.Runs, e.File.Episodes
	if purpose == Tuning {
		runs, episodes = *agent.Entry.Sweep.Runs, *agent.Entry.Sweep.Episodes
	}
	for i, task := range e.Tasks {
		s := &Series{Experiment: e, Agent: agent, Task: task, Purpose: purpose, Runs: runs, Episodes: episodes, first: first + i*runs}
		if s.Key, err = s.KeyFor(p.build); err != nil {
			return nil, err
		}
		all = append(all, s)
	}
	return all, nil
}

// All returns the tuning series and then the test series.
func (p *Plan) All() []*Series { return slices.Concat(p.Tuning, p.Testing) }

// TestedAgents returns the agents that play the test seeds, with each sweep's winner in place of its sweep.
func (p *Plan) TestedAgents() (all []*config.Agent) {
	for onEachTask := range slices.Chunk(p.Testing, len(p.experiment.Tasks)) {
		all = append(all, onEachTask[0].Agent)
	}
	return all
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
