package publish

import (
	"context"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/pacrl/pacrl/agents/belief"
	"github.com/pacrl/pacrl/experiments/internal/config"
	"github.com/pacrl/pacrl/experiments/internal/store"
	"github.com/pacrl/pacrl/experiments/internal/trial"
	"github.com/pacrl/pacrl/experiments/report"
	"github.com/pacrl/pacrl/learn/mdp"
	"github.com/pacrl/pacrl/pacman"
	"github.com/pacrl/pacrl/pacman/rules"
)

// describe tells the report what was run.
func (p Publisher) describe(plan *trial.Plan) (report.Experiment, error) {
	e := p.Experiment
	text, err := e.File.Text()
	if err != nil {
		return report.Experiment{}, err
	}
	description := report.Experiment{
		Name: e.File.Name, Description: e.File.Description, Seed: e.File.Seed, Config: string(text), Version: p.Program.Version,
		CurvesBySteps: slices.ContainsFunc(e.Agents, trainsBySteps) || slices.ContainsFunc(e.Teams, func(t *config.Team) bool { return trainsBySteps(t.Agent) }),
		Command:       "pacrl run " + store.ConfigFile + " --out again", Notes: p.notes(plan), Sweeps: describeSweeps(plan.TuningResults),
	}
	for _, t := range e.Tasks {
		description.Tasks = append(description.Tasks, report.Task{
			Name: t.Name, Rules: t.Rules.Name, RulesInFull: rules.Describe(t.Rules), Sight: t.Rules.Pacman.Sight.String(),
			Mazes: t.Levels, Ghosts: t.GhostNames(), Lives: t.Rules.Lives, MaxSteps: t.Rules.MaxSteps,
			TieBreak: t.Rules.Name == "pacbot",
		})
		describeVariations(t, &description.Tasks[len(description.Tasks)-1])
	}
	for _, t := range plan.Teams {
		description.Teams = append(description.Teams, report.Team{
			Name: t.Entry.Name, Description: describeTeam(t), Ghosts: t.GhostNames(),
			Learns: t.Entry.Train != nil || t.Entry.LoadEach != nil, MayForfeit: t.Entry.Forfeit,
		})
	}
	for _, a := range plan.Agents {
		sight := ""
		if a.Entry.Sight != nil {
			sight = a.Entry.Sight.String()
		}
		settings, err := variant(a)
		if err != nil {
			return description, err
		}
		description.Agents = append(description.Agents, report.Agent{
			Name: a.Entry.Name, Sight: sight, Kind: a.Kind.Name, Variant: settings, Learns: a.Entry.Train != nil || a.Entry.LoadEach != nil,
			MayForfeit: a.Entry.Forfeit,
		})
	}
	return description, nil
}

func trainsBySteps(a *config.Agent) bool {
	return a != nil && a.Entry.Train != nil && a.Entry.Train.Steps != nil
}

// describeTeam says who moves a team's ghosts, and what they and Pac-Man know.
func describeTeam(t *config.Team) string {
	var parts []string
	switch ghosts := strings.Join(t.GhostNames(), ", "); {
	case !t.Driven():
		parts = append(parts, "Scripted ("+ghosts+"), and known to Pac-Man's model")
	case t.Agent == nil:
		parts = append(parts, "Scripted ("+ghosts+"), but unknown to Pac-Man's model")
	case *t.Entry.Reverses:
		parts = append(parts, "Each ghost is the agent "+t.Entry.Agent+", and may turn back")
	default:
		parts = append(parts, "Each ghost is the agent "+t.Entry.Agent+", and may not turn back")
	}
	if t.Entry.Sight != nil {
		parts = append(parts, "sight "+t.Entry.Sight.String())
	}
	if t.Driven() && t.Sharing().Share {
		parts = append(parts, fmt.Sprintf("sightings are shared, with a delay of %d", t.Sharing().Delay))
	}
	return strings.Join(parts, "; ") + "."
}

// notes says what a reader of the tables could not tell from them.
func (p Publisher) notes(plan *trial.Plan) (notes []string) {
	var added []string
	tested := slices.Clone(plan.Agents)
	for _, t := range plan.Teams {
		if t.Agent != nil {
			tested = append(tested, t.Agent)
		}
	}
	for _, a := range tested {
		if plan.IsWinner(a) {
			notes = append(notes, fmt.Sprintf("%s plays with %s, which a sweep chose on other seeds; %s has every candidate.", a.Entry.Name, a.Choice, sweepFile))
		} else if a.Entry.Sweep != nil {
			notes = append(notes, fmt.Sprintf("%s is untuned: it plays with the first candidate of its sweep, %s.", a.Entry.Name, a.Choice))
		}
		if a.Added && !slices.Contains(added, a.Kind.Name) {
			added = append(added, a.Kind.Name)
		}
	}
	if len(added) > 0 {
		notes = slices.Insert(notes, 0, "In place of pacrl, run the program that adds these agents: "+strings.Join(added, ", ")+".")
	}
	return append(notes, p.Experiment.Caveats...)
}

// variant tells apart the agents of one kind that differ in more than sight.
// A default belief goes with less sight, and so makes no difference.
func variant(a *config.Agent) (string, error) {
	entry := config.AgentEntry{Params: a.Entry.Params, Load: a.Entry.Load, LoadEach: a.Entry.LoadEach, Train: a.Entry.Train}
	if a.Belief != nil && !reflect.DeepEqual(*a.Belief, belief.DefaultOptions()) {
		entry.Belief = a.Entry.Belief
	}
	text, err := config.PlainJSON(entry)
	return string(text), err
}

// addOptima gives learning curves their ceiling, where the game is small enough to solve.
func (p Publisher) addOptima(ctx context.Context, description *report.Experiment) {
	const maxRefusals = 2 // a refusal takes up to a second, too long for each of many mazes
	if !slices.ContainsFunc(description.Agents, func(a report.Agent) bool { return a.Learns }) || trainsAgainstOthers(p.Experiment) {
		return
	}
	tooLarge := 0
	for i, t := range p.Experiment.Tasks {
		env := t.Env(pacman.FullSight) // under limited sight, the optimum may be out of reach
		// The solution is that of one maze and start, with every move made as chosen.
		if env == nil || t.Varies() || tooLarge == maxRefusals {
			continue
		}
		if optimum, err := mdp.OptimumWithinLimit(ctx, env.Model()); err == nil {
			description.Tasks[i].Optimum = &optimum
		} else {
			tooLarge++
		}
	}
}

// trainsAgainstOthers reports whether a curve is measured in another game than the one against the rules' own ghosts.
func trainsAgainstOthers(e *config.Experiment) bool {
	return slices.ContainsFunc(e.Agents, func(a *config.Agent) bool { return a.Partner() != nil || a.Opponents() != nil }) ||
		slices.ContainsFunc(e.Teams, func(t *config.Team) bool { return t.Entry.Train != nil })
}
