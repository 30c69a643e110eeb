package config

import (
	"cmp"
	"slices"
	"strings"

	"github.com/pacrl/pacrl/internal/suggest"
)

// Opponent is an entry of `against`: a team, or else an agent. A team's Agent is its own, if it has one.
type Opponent struct {
	Agent *Agent
	Team  *Team
}

// Name returns the opponent's name in the results.
func (o Opponent) Name() string {
	if o.Team != nil {
		return o.Team.Entry.Name
	}
	return o.Agent.Entry.Name
}

// Trains reports whether it has a training of its own.
func (o Opponent) Trains() bool { return o.Agent != nil && o.Agent.Entry.Train != nil }

// Opponents returns the opponents of all stages, each once. A partner is not among them.
func (a *Agent) Opponents() (all []Opponent) {
	for _, s := range a.Stages {
		for _, o := range s.Against {
			if !slices.Contains(all, o) {
				all = append(all, o)
			}
		}
	}
	return all
}

// Awaited returns the learners whose training must end before the agent's begins.
func (a *Agent) Awaited() []Opponent {
	if p := a.Partner(); p != nil && p.Listed && a.Ghost {
		return []Opponent{p.Opponent}
	}
	return slices.DeleteFunc(a.Opponents(), func(o Opponent) bool { return !o.Trains() })
}

// Task returns a task with the ghosts that the stage's first opponent brings.
func (s *Stage) Task(t *Task) *Task {
	switch {
	case s.partner != nil && s.partner.Team != nil:
		return s.partner.Team.Task(t.Base())
	case len(s.Against) > 0 && s.Against[0].Team != nil:
		return s.Against[0].Team.Task(t.Base())
	}
	return t
}

// checkAgainst checks what a stage says of its opponents, before their names can be looked up.
func (l *loader) checkAgainst(a *Agent, t *Training, path string) error {
	switch key := path + ".against"; {
	case a.Ghost && t.Against == nil:
		return l.Errorf(path, "say whom the team learns to catch, as in `train: {against: [buzz]}` with buzz among the agents, or `against: self`")
	case a.Ghost && !t.Shaping.IsZero():
		return l.Errorf(path+".shaping", "is for Pac-Man: a team has `params: {rewards: ...}`")
	case t.Against != nil && len(t.Against) == 0:
		return l.Errorf(key, "name at least one opponent")
	case t.Against != nil && t.Rules != nil && t.Rules.Ghosts != nil:
		return l.Errorf(path+".rules.ghosts", "cannot go with `against`, which decides the ghosts")
	case !t.selfPlays() && slices.Contains(t.Against, selfPlay):
		return l.Errorf(key, "`self` stands alone")
	case !t.selfPlays() && t.Turns != nil:
		return l.Errorf(path+".turns", "needs `against: self`")
	case !t.selfPlays():
		return nil
	case a.Entry.Train.Stages != nil:
		return l.Errorf(key, "self-play cannot be a stage of a curriculum: `load` the learner of an earlier experiment instead")
	case t.TargetWinRate != 0:
		return l.Errorf(path+".target_win_rate", "means nothing against an opponent that changes")
	}
	t.Turns = cmp.Or(t.Turns, new(defaultTurns))
	return l.checkCount(path+".turns", *t.Turns, 1, maxTurns)
}

// findOpponents looks up the names of a learner's opponents among those of the other side. team is the learner's, if it plays the ghosts.
func (l *loader) findOpponents(a *Agent, team *Team) error {
	others, what := []Opponent{}, "team"
	for _, t := range l.teams {
		others = append(others, Opponent{t.Agent, t})
	}
	if a.Ghost {
		others, what = nil, "agent"
		for _, agent := range l.agents {
			others = append(others, Opponent{Agent: agent})
		}
	}
	var names []string
	for _, o := range others {
		names = append(names, o.Name())
	}
	for _, s := range a.Stages {
		key := s.path + ".against"
		if s.Entry.selfPlays() {
			if slices.Contains(names, selfPlay) {
				return l.Errorf(key, "`self` means self-play, so give the %s of that name another", what)
			}
			i := slices.IndexFunc(others, func(o Opponent) bool {
				return o.Name() == a.Entry.Name && o.Trains() && o.Agent.Entry.Train.selfPlays()
			})
			if i < 0 {
				return l.addPartner(a, team, s)
			}
			return l.pair(a, s, others[i])
		}
		for _, name := range s.Entry.Against {
			switch i := slices.Index(names, name); {
			case len(names) == 0:
				return l.Errorf(key, "%q must be an entry of `teams`, and there is none", name)
			case i < 0:
				return l.Errorf(key, "%w; an opponent must be an entry of `%ss`", suggest.Unknown(what, name, names), what)
			case others[i].Agent != nil && others[i].Agent.Entry.Sweep != nil:
				return l.Errorf(key, "%s has a sweep, so it cannot be an opponent", name)
			case others[i].Trains() && a.Entry.Sweep != nil:
				return l.Errorf(key, "%s trains, so it cannot be the opponent of a sweep: `load` it instead", name)
			default:
				s.Against = append(s.Against, others[i])
			}
		}
	}
	return nil
}

// finishTeams finds the opponents of the teams that train, once the agents are known, and refuses a circle of trainings.
func (l *loader) finishTeams() error {
	for _, t := range l.teams {
		if t.Agent == nil {
			continue
		}
		if err := l.findOpponents(t.Agent, t); err != nil {
			return err
		}
		for _, s := range t.Agent.Stages {
			for _, task := range l.tasks {
				if _, err := s.Games(t.Agent, t.Task(task)); err != nil {
					return l.Errorf(s.path, "for %q: %w", task.Name, err)
				}
			}
		}
	}
	for _, t := range l.teams {
		if err := l.measureDepth(t.Agent, nil); err != nil {
			return err
		}
	}
	for _, a := range l.agents {
		if err := l.measureDepth(a, nil); err != nil {
			return err
		}
	}
	return nil
}

// measureDepth sets a.depth by a depth-first search. chain has the trainings that wait for this one, to find a circle.
func (l *loader) measureDepth(a *Agent, chain []*Agent) error {
	if a == nil || len(a.Stages) == 0 || a.depth > 0 {
		return nil
	}
	if i := slices.Index(chain, a); i >= 0 {
		var names []string
		for _, link := range append(chain[i:], a) {
			names = append(names, link.Entry.Name)
		}
		return l.Errorf(a.Stages[0].path+".against", "the trainings wait for each other in a circle (%s): for self-play, give both one `name` and `against: self`",
			strings.Join(names, " against "))
	}
	depth := 1
	for _, o := range a.Awaited() {
		if err := l.measureDepth(o.Agent, append(chain, a)); err != nil {
			return err
		}
		depth = max(depth, o.Agent.depth+1)
	}
	a.depth = depth
	return nil
}
