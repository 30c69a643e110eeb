package trial

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/pacrl/pacrl/agents"
	"github.com/pacrl/pacrl/experiments/internal/config"
	"github.com/pacrl/pacrl/experiments/internal/store"
	"github.com/pacrl/pacrl/learn"
)

// Sides are those who play a trial's test games.
type Sides struct {
	// Agent is as it is tested: trained and frozen, if it is a learner.
	Agent agents.Agent
	// Team is nil if the engine plays the ghosts.
	Team *agents.Team

	built agents.Agent
}

// Close releases both sides. A nil Sides has nothing to release.
func (s *Sides) Close() error {
	if s == nil {
		return nil
	}
	err := config.Close(s.built)
	if s.Team != nil {
		err = errors.Join(err, s.Team.Close())
	}
	return err
}

// Sides rebuilds both sides as the trial tested them. trainedPath gives the file that a trial's training left.
func (t Trial) Sides(trainedPath func(Trial) string) (*Sides, error) {
	return t.sides(trainedPath, nil)
}

func (t Trial) sides(trainedPath func(Trial) string, r *referee) (_ *Sides, err error) {
	s := &Sides{}
	if s.built, err = t.newAgent(); err != nil {
		return nil, err
	}
	if t.Agent.Entry.Train != nil {
		trainer := Trial{cmp.Or(t.training, t.Series), t.Run}
		if err := config.LoadLearner(trainedPath(trainer), s.built.(learn.Learner), t.Env().Model()); err != nil {
			return nil, errors.Join(fmt.Errorf("the trained agent of %v: %w", t, err), s.Close())
		}
	}
	if s.Agent, err = t.Agent.ForTesting(s.built); err == nil {
		s.Team, err = t.newTeam(trainedPath, r)
	}
	if err != nil {
		return nil, errors.Join(err, s.Close())
	}
	return s, nil
}

// storedSides builds both sides from the trainings in a store.
func (t Trial) storedSides(folder store.Folder, r *referee) (*Sides, error) {
	for _, needed := range t.Needs() {
		if end, _ := folder.Finished(Trial{needed, t.Run}.ID()); end.Failure != "" {
			return nil, fmt.Errorf("in training: %s", end.Failure)
		}
	}
	return t.sides(func(trainer Trial) string { return folder.AgentPath(trainer.ID()) }, r)
}
