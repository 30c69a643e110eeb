package config

import (
	"cmp"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"github.com/pacrl/pacrl/agents"
	"github.com/pacrl/pacrl/internal/strictyaml"
	"github.com/pacrl/pacrl/pacman"
	"github.com/pacrl/pacrl/pacman/ghosts"
	"github.com/pacrl/pacrl/pacman/rules"
)

// Team is a resolved entry of `teams`: a value of the column "team".
type Team struct {
	Entry TeamEntry
	// Agent plays each ghost. It is nil if the team is scripted.
	Agent *Agent

	behaviours []pacman.Behaviour
	// tasks has each task with the ghosts that Pac-Man's model knows.
	tasks map[*Task]*Task
}

// Driven reports whether agents move the ghosts. Otherwise the engine does.
func (t *Team) Driven() bool { return t.Agent != nil || t.Entry.Driven }

// Task returns one of the experiment's tasks as it is played against the team. It keeps its name, and so its seeds.
func (t *Team) Task(task *Task) *Task { return t.tasks[task] }

// Sharing returns what the ghosts of a driven team tell each other.
func (t *Team) Sharing() agents.Sharing {
	return agents.Sharing{Share: *t.Entry.Share, Delay: *t.Entry.Delay}
}

// With returns the team with a candidate of its sweep as its agent.
func (t *Team) With(candidate *Agent) *Team {
	changed := *t
	changed.Agent, changed.Entry.AgentEntry = candidate, candidate.Entry
	return &changed
}

// GhostNames returns the behaviours of a scripted team.
func (t *Team) GhostNames() (names []string) {
	for _, behaviour := range t.behaviours {
		names = append(names, filepath.Base(behaviour.Name))
	}
	return names
}

// Ghosts is [Experiment.Players] for the ghosts of a driven team.
func (e *Experiment) Ghosts(t *Team, run int, model pacman.Model, trained string) func(ghost int) (agents.Agent, error) {
	return t.ghosts(e.inputs, run, model, trained)
}

func (t *Team) ghosts(files *inputs, run int, model pacman.Model, trained string) func(ghost int) (agents.Agent, error) {
	if t.Agent == nil {
		return func(ghost int) (agents.Agent, error) {
			return &agents.Scripted{Behaviour: t.behaviours[ghost%len(t.behaviours)]}, nil
		}
	}
	newPlayer := t.Agent.players(files, run, model, trained)
	return func(int) (agents.Agent, error) { return newPlayer() }
}

// TunesTeams reports whether the candidates of a team's sweep meet the agent, which they do if it needs no preparation.
func (a *Agent) TunesTeams() bool { return a.Entry.Train == nil && a.Entry.Sweep == nil }

func (l *loader) checkTeamSweeps() error {
	for i, t := range l.teams {
		if t.Entry.Sweep != nil && !slices.ContainsFunc(l.agents, (*Agent).TunesTeams) {
			return l.Errorf(strictyaml.Index("teams", i)+".sweep", "a team is tuned against the agents that have neither `train` nor `sweep`, and there is none")
		}
	}
	return nil
}

func (l *loader) loadTeams() error {
	for i := range l.file.Teams {
		t, path := &Team{Entry: l.file.Teams[i]}, strictyaml.Index("teams", i)
		resolve := l.resolveTeamAgent
		if t.Entry.Ghosts != nil {
			resolve = l.resolveScripted
		}
		if err := resolve(t, path); err != nil {
			return err
		}
		if slices.ContainsFunc(l.teams, func(other *Team) bool { return other.Entry.Name == t.Entry.Name }) {
			return l.Errorf(path, "two teams are named %q: give one another `name`", t.Entry.Name)
		}
		if err := l.addTeamTasks(t, path); err != nil {
			return err
		}
		if err := l.tryTeam(t, path); err != nil {
			return err
		}
		l.file.Teams[i], l.teams = t.Entry, append(l.teams, t)
	}
	return nil
}

func (l *loader) resolveScripted(t *Team, path string) error {
	entry := &t.Entry
	switch {
	case entry.Agent != "":
		return l.Errorf(path, "give either `ghosts` or `agent`, not both")
	case len(entry.Ghosts) == 0:
		return l.Errorf(path+".ghosts", "name at least one ghost")
	case entry.Reverses != nil:
		return l.Errorf(path+".reverses", "scripted ghosts turn back if their behaviours do")
	case !entry.Driven && (entry.Share != nil || entry.Delay != nil):
		return l.Errorf(path, "`share` and `delay` need `driven: true`")
	case !reflect.DeepEqual(entry.AgentEntry, AgentEntry{Name: entry.Name, Sight: entry.Sight}):
		return l.Errorf(path, "scripted ghosts have no params, belief, load, train, sweep or forfeit")
	}
	scratch := Task{ownGhosts: l.catalogue.addedGhosts}
	if err := l.resolveRules(&scratch, &rules.Spec{Ghosts: entry.Ghosts}, path); err != nil {
		return err
	}
	t.behaviours = scratch.Rules.Ghosts.Team
	name := strings.Join(t.GhostNames(), "+")
	if entry.Driven {
		name = "driven " + name
		if err := l.resolveSharing(entry, agents.Sharing{}, path); err != nil {
			return err
		}
	}
	entry.Name = cmp.Or(entry.Name, name)
	return l.checkName(path+".name", entry.Name)
}

func (l *loader) resolveTeamAgent(t *Team, path string) error {
	entry := &t.Entry
	kind, err := findKind("team", entry.Agent, l.catalogue.Teams())
	switch {
	case entry.Agent == "":
		return l.Errorf(path, "say which team, as in `{ghosts: [blinky, pinky]}` or `{agent: random}`")
	case err != nil && l.inputs.fromFolder:
		return l.Errorf(path+".agent", "this program has no team %q: open the folder with the program that made it", entry.Agent)
	case err != nil && slices.Contains(l.catalogue.Ghosts(), entry.Agent):
		return l.Errorf(path+".agent", "%s is a ghost's behaviour: write {ghosts: [%[1]s]}", entry.Agent)
	case err != nil:
		return l.Errorf(path+".agent", "%w", err)
	case entry.Driven:
		return l.Errorf(path+".driven", "goes with `ghosts`: an agent always drives its ghost")
	case !entry.Belief.IsZero():
		return l.Errorf(path+".belief", "only Pac-Man can be given a belief")
	case kind.Learns() && entry.Sweep != nil:
		return l.Errorf(path+".sweep", "a team that learns cannot have one: list each setting as a team of its own")
	}
	t.Agent = &Agent{Entry: entry.AgentEntry, Kind: kind, Ghost: true, Added: slices.ContainsFunc(l.catalogue.addedTeams, named(kind.Name))}
	if err := l.checkOrigin("team", kind.Name, !t.Agent.Added); err != nil {
		return l.Errorf(path+".agent", "%w", err)
	}
	if kind.Learns() {
		if err := l.checkPlaysGhosts(t.Agent, path); err != nil {
			return err
		}
	}
	if err := l.resolveAgent(t.Agent, path); err != nil {
		return err
	}
	learntToReverse := slices.Contains(t.Agent.Loaded(0).TrainedOn.Ghosts, ghosts.RandomWalk().Name)
	entry.AgentEntry, entry.Reverses = t.Agent.Entry, cmp.Or(entry.Reverses, &learntToReverse)
	return l.resolveSharing(entry, kind.Sharing, path)
}

func (l *loader) resolveSharing(entry *TeamEntry, defaults agents.Sharing, path string) error {
	if entry.Share = cmp.Or(entry.Share, &defaults.Share); !*entry.Share {
		defaults.Delay = 0
	}
	entry.Delay = cmp.Or(entry.Delay, &defaults.Delay)
	if err := (agents.Sharing{Share: *entry.Share, Delay: *entry.Delay}).Validate(); err != nil {
		return l.Errorf(path+".delay", "%w", err)
	}
	return nil
}

// modelled returns the behaviours that Pac-Man's model has. Those of a driven team give every legal move a chance.
func (t *Team) modelled() []pacman.Behaviour {
	switch {
	case !t.Driven():
		return t.behaviours
	case t.Agent != nil && *t.Entry.Reverses, slices.ContainsFunc(t.behaviours, func(b pacman.Behaviour) bool { return b.Reverses }):
		return []pacman.Behaviour{ghosts.RandomWalk()}
	}
	return []pacman.Behaviour{ghosts.Random()}
}

// withGhosts returns a copy of a task, with the team's ghosts and their sight. A nil team leaves the task as it is.
func (t *Team) withGhosts(task *Task) *Task {
	if t == nil {
		return task
	}
	changed := *task
	changed.team, changed.base, changed.Rules.Ghosts.Team, changed.Spec.Ghosts = t, task, t.modelled(), nil
	for _, behaviour := range t.modelled() {
		changed.Spec.Ghosts = append(changed.Spec.Ghosts, behaviour.Name)
	}
	if sight := t.Entry.Sight; sight != nil {
		changed.Spec.GhostSight, changed.Rules.Ghosts.Sight = sight, *sight
	}
	return &changed
}

func (l *loader) addTeamTasks(t *Team, path string) error {
	for _, other := range l.teams {
		if t.Driven() && other.Driven() && t.modelled()[0].Name == other.modelled()[0].Name && reflect.DeepEqual(t.Entry.Sight, other.Entry.Sight) {
			t.tasks = other.tasks // a game's tables are slow to build
			return nil
		}
	}
	t.tasks = map[*Task]*Task{}
	for _, task := range l.tasks {
		changed := t.withGhosts(task)
		if err := changed.resetEnvs(); err != nil {
			return l.Errorf(path, "on %q: %w", task.Name, err)
		}
		if len(changed.GhostNames()) == 0 {
			return l.Errorf(path, "%q has no ghosts for a team to play", task.Name)
		}
		t.tasks[task], l.teamTasks = changed, append(l.teamTasks, changed)
	}
	return nil
}
