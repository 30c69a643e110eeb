package config

import (
	"cmp"
	"slices"
	"strings"

	"github.com/pacrl/pacrl/internal/strictyaml"
)

const (
	// selfPlay is the value of `against` that asks for self-play.
	selfPlay = "self"
	// defaultPartner is the kind of learner that self-play puts on the other side, unless the config has one.
	defaultPartner         = "ppo"
	defaultTurns, maxTurns = 10, 100
)

// Partner is the other side of a self-play.
type Partner struct {
	Opponent
	// Listed says that it is an entry of the config. Pac-Man's training then serves both.
	Listed bool
}

// Partner returns nil unless the agent trains by self-play.
func (a *Agent) Partner() *Partner {
	if len(a.Stages) == 0 {
		return nil
	}
	return a.Stages[0].partner
}

func (t *Training) selfPlays() bool { return t != nil && slices.Equal(t.Against, []string{selfPlay}) }

// pair makes two entries of the config each other's partner in self-play.
func (l *loader) pair(a *Agent, s *Stage, other Opponent) error {
	switch turns := *other.Agent.Entry.Train.Turns; {
	case a.Entry.Sweep != nil:
		return l.Errorf(s.path+".against", "a sweep cannot share its self-play with the team %q: give one another `name`", other.Name())
	case turns != *s.Entry.Turns:
		return l.Errorf(s.path+".turns", "is %d, but its partner of the same name has %d", *s.Entry.Turns, turns)
	}
	s.partner = &Partner{other, true}
	return l.checkTurns(s)
}

// addPartner gives a learner the default partner, with the same budget.
func (l *loader) addPartner(a *Agent, team *Team, s *Stage) (err error) {
	train := *s.Entry
	train.Shaping, train.EvalEpisodes, train.EvalEvery = strictyaml.Fragment{}, new(0), new(0)
	train.Mazes, train.Rules = nil, nil // they are read once, and shared below
	entry, path := AgentEntry{Agent: defaultPartner, Name: a.Entry.Name, Train: &train}, strings.TrimSuffix(s.path, ".train")
	var other Opponent
	if a.Ghost {
		if other.Agent, err = l.loadAgent(entry, path); err == nil {
			err = l.prepareGames(other.Agent, path)
		}
	} else {
		other.Team = &Team{Entry: TeamEntry{AgentEntry: entry}}
		if err = l.resolveTeamAgent(other.Team, path); err == nil {
			other.Agent, err = other.Team.Agent, cmp.Or(l.addTeamTasks(other.Team, path), l.prepareGames(a, path))
		}
	}
	if err != nil {
		return err
	}
	theirs := other.Agent.Stages[0]
	theirs.Mazes, theirs.set, theirs.tasks = s.Mazes, s.set, s.tasks
	s.partner, theirs.partner = &Partner{Opponent: other}, &Partner{Opponent: Opponent{a, team}}
	return l.checkTurns(s)
}

func (l *loader) checkTurns(s *Stage) error {
	if t := s.Entry; t.Budget() < *t.Turns {
		return l.Errorf(s.path+".turns", "is %d, which is more than the %d %s to divide", *t.Turns, t.Budget(), t.unit())
	}
	return nil
}
