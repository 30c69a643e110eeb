package config

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"

	"go.yaml.in/yaml/v4"

	"github.com/pacrl/pacrl/agents"
	"github.com/pacrl/pacrl/agents/belief"
	"github.com/pacrl/pacrl/catalogue"
	"github.com/pacrl/pacrl/internal/strictyaml"
	"github.com/pacrl/pacrl/pacman"
)

// Agent is a resolved entry of `agents`, and so a value of the column "agent", or the agent of a [Team].
type Agent struct {
	Entry AgentEntry
	Kind  catalogue.Kind
	// Ghost says that it is the agent of a team.
	Ghost bool
	// Added says that the kind is not built in.
	Added bool
	// Stages has its `train` block, or each stage of a curriculum.
	Stages []*Stage
	Belief *belief.Options
	// Candidates are the settings that a sweep tries. A candidate's Choice is its setting in words.
	Candidates []*Agent
	Choice     string

	// loads has its `load` file, or one for each run.
	loads []Loaded
	// depth is the length of the longest chain of trainings that ends with its own.
	depth int
	// checksGames says that its constructor gave a catalogue.GameChecker.
	checksGames bool
}

// Sight returns what Pac-Man sees of a task, if the agent plays him. A team's agent does not change that.
func (a *Agent) Sight(t *Task) pacman.Sight {
	if a.Ghost {
		return t.Rules.Pacman.Sight
	}
	return *cmp.Or(a.Entry.Sight, &t.Rules.Pacman.Sight)
}

func (l *loader) loadAgents() error {
	for i := range l.file.Agents {
		entry, path := &l.file.Agents[i], strictyaml.Index("agents", i)
		a, err := l.loadAgent(*entry, path)
		if err != nil {
			return err
		}
		if slices.ContainsFunc(l.agents, func(other *Agent) bool { return other.Entry.Name == a.Entry.Name }) {
			return l.Errorf(path, "two agents are named %q: give one another `name`", a.Entry.Name)
		}
		if err := l.addTrials(&Agent{}, float64(l.file.Runs*len(l.teams)), l.file.Episodes, "teams", "teams"); err != nil {
			return err
		}
		if err := l.prepareGames(a, path); err != nil {
			return err
		}
		if err := l.findOpponents(a, nil); err != nil {
			return err
		}
		if err := l.tryGames(a, path); err != nil {
			return err
		}
		*entry, l.agents = a.Entry, append(l.agents, a)
	}
	return nil
}

func (l *loader) loadAgent(entry AgentEntry, path string) (*Agent, error) {
	if entry.Agent == "" {
		return nil, l.Errorf(path, "say which agent, as in `{agent: greedy}`")
	}
	kind, err := l.catalogue.Kind(entry.Agent)
	if err != nil && l.inputs.fromFolder {
		return nil, l.Errorf(path+".agent", "this program has no agent %q: open the folder with the program that made it", entry.Agent)
	} else if err != nil {
		return nil, l.Errorf(path+".agent", "%w", cmp.Or(l.catalogue.misplacedTeam(entry.Agent), err))
	}
	if err := l.checkOrigin("agent", kind.Name, l.catalogue.isNewAgent(kind.Name)); err != nil {
		return nil, l.Errorf(path+".agent", "%w", err)
	}
	a := &Agent{Entry: entry, Kind: kind, Added: l.catalogue.isAdded(kind.Name)}
	return a, l.resolveAgent(a, path)
}

// resolveAgent resolves the entry of an agent of either side, once its kind is known.
func (l *loader) resolveAgent(a *Agent, path string) error {
	a.Entry.Name = cmp.Or(a.Entry.Name, a.Entry.Agent)
	entry := a.Entry
	if err := cmp.Or(l.checkName(path+".name", entry.Name), l.resolveLearning(a, path), l.resolveBelief(a, path+".belief")); err != nil {
		return err
	}
	if err := l.resolveParams(a, &entry.Params.Node, path+".params"); err != nil {
		return err
	}
	gamesKey := "episodes"
	if a.Entry.Train.games() > float64(l.file.Episodes) {
		gamesKey = path + ".train"
	}
	if len(l.file.Teams) == 0 || a.Entry.Train != nil { // with teams, only a training is a trial of its own
		if err := l.addTrials(a, float64(l.file.Runs), l.file.Episodes, "runs", gamesKey); err != nil {
			return err
		}
	}
	if entry.Sweep != nil {
		return l.loadCandidates(a, path+".sweep")
	}
	return l.tryConstructor(a, path+".params")
}

// resolveParams spells out all of an agent's options: the defaults, changed by
// those of its `load` file, changed by its `params`. stored is as for [loader.spellOut].
func (l *loader) resolveParams(a *Agent, stored *yaml.Node, path string) error {
	options := a.Kind.Options()
	l.applyLoadedOptions(a, options)
	if err := l.Decode(&a.Entry.Params.Node, options, path); err != nil {
		return err
	}
	for _, key := range a.Kind.Files {
		file := strictyaml.Field(reflect.ValueOf(options).Elem(), key)
		stored, err := l.inputs.addOnce(file.String())
		if err != nil {
			return l.Errorf(strictyaml.Join(path, key), "%w", err)
		}
		file.SetString(stored)
	}
	params, err := l.spellOut(options, a.Kind.Options(), stored)
	if err != nil {
		return l.Errorf(path, "%w", err)
	}
	a.Entry.Params.Node = *params
	if warner, ok := options.(catalogue.Warner); ok && warner.Warning() != "" {
		l.note(a, "%s", warner.Warning())
	}
	return nil
}

// note adds a remark about an agent, unless it was made before.
func (l *loader) note(a *Agent, format string, args ...any) {
	if note := a.Entry.Name + ": " + fmt.Sprintf(format, args...); !slices.Contains(l.notes, note) {
		l.notes = append(l.notes, note)
	}
}

// caveat adds a note that also heads the report.
func (l *loader) caveat(a *Agent, format string, args ...any) {
	before := len(l.notes)
	l.note(a, format, args...)
	l.caveats = append(l.caveats, l.notes[before:]...)
}

// resolveBelief reads `belief`, which is true, false or the options of the wrapper.
func (l *loader) resolveBelief(a *Agent, path string) error {
	given, options, wanted := a.Entry.Belief.Node, belief.DefaultOptions(), true
	var target any = &options
	if given.Kind == yaml.ScalarNode {
		target = &wanted
	}
	a.Entry.Belief.Node = yaml.Node{}
	if err := l.Decode(&given, target, path); err != nil || !wanted || given.IsZero() {
		return err
	}
	if a.Entry.Train != nil {
		return l.Errorf(path, "a learner trains on what it sees: train it with `sight: full`, then `load` it with a belief")
	}
	if _, err := belief.New(&agents.Random{}, options); err != nil {
		return l.Errorf(path, "%w", err)
	}
	resolved, err := l.spellOut(options, belief.DefaultOptions(), &given)
	if err != nil {
		return err
	}
	a.Belief, a.Entry.Belief.Node = &options, *resolved
	return nil
}

// prepareGames checks that an agent can see enough of every task, and sets up its games.
func (l *loader) prepareGames(a *Agent, path string) (err error) {
	for _, t := range slices.Concat(l.tasks, l.teamTasks) {
		sight := a.Sight(t)
		if a.Kind.FullSight && sight != pacman.FullSight && a.Belief == nil {
			return l.Errorf(path, "%[1]s needs full sight but has %[2]v sight on %[3]q: write {agent: %[1]s, sight: full}, "+
				"or {agent: %[1]s, belief: true} to let it guess what it cannot see", a.Entry.Agent, sight, t.Name)
		}
		if t.Sticky > 0 && !a.Added && slices.Contains([]string{"logic", "route", "value-iteration"}, a.Kind.Name) {
			l.caveat(a, "it plans as if every move were made as chosen, so under sticky actions its play is neither proven safe nor optimal")
		}
		if t.envs[sight] == nil {
			if t.envs[sight], err = t.NewEnv(sight, t.Levels...); err != nil {
				return l.Errorf(path+".sight", "%w", err)
			}
		}
	}
	return nil
}
