package experiments

import (
	"context"
	"fmt"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"github.com/pacrl/pacrl/agents/belief"
	"github.com/pacrl/pacrl/experiments/report"
	"github.com/pacrl/pacrl/learn/mdp"
	"github.com/pacrl/pacrl/pacman"
)

// describe tells the report what was run.
func (f *Folder) describe(p *plan) (report.Experiment, error) {
	e := f.experiment
	text, err := e.config.text()
	if err != nil {
		return report.Experiment{}, err
	}
	description := report.Experiment{
		Name: e.Name(), Description: e.config.Description, Seed: e.config.Seed, Config: string(text), Version: f.manifest.Version,
		Command: "pacrl run " + configFile + " --out again", Notes: f.notes(p),
	}
	for _, t := range e.tasks {
		description.Tasks = append(description.Tasks, report.Task{
			Name: t.name, Rules: t.rulesName(), Sight: t.rules.Pacman.Sight.String(), Mazes: t.levels, Ghosts: t.ghostNames(),
			TieBreak: t.rules.Name == "pacbot",
		})
	}
	for _, c := range f.finalists(p) {
		sight := ""
		if c.entry.Sight != nil {
			sight = c.entry.Sight.String()
		}
		variant, err := c.variant()
		if err != nil {
			return description, err
		}
		description.Agents = append(description.Agents, report.Agent{
			Name: c.entry.Name, Sight: sight, Kind: c.kind.Name, Variant: variant, Learns: c.entry.Train != nil,
		})
	}
	return description, nil
}

// notes says what a reader of the tables could not tell from them.
func (f *Folder) notes(p *plan) (notes []string) {
	var added []string
	for _, c := range f.finalists(p) {
		if c.entry.Sweep != nil {
			notes = append(notes, fmt.Sprintf("%s plays with %s, which a sweep chose on other seeds; %s has every candidate.", c.entry.Name, c.choice, sweepFile))
		}
		if c.kind.added && !slices.Contains(added, c.kind.Name) {
			added = append(added, c.kind.Name)
		}
	}
	if len(added) > 0 {
		notes = slices.Insert(notes, 0, "In place of pacrl, run the program that adds these agents: "+strings.Join(added, ", ")+".")
	}
	return notes
}

// variant tells apart the contestants of one kind that differ in more than sight.
// A default belief goes with less sight, and so makes no difference.
func (c *contestant) variant() (string, error) {
	entry := agentEntry{Params: c.entry.Params, Load: c.entry.Load, Train: c.entry.Train}
	if c.belief != nil && !reflect.DeepEqual(*c.belief, belief.DefaultOptions()) {
		entry.Belief = c.entry.Belief
	}
	text, err := plainJSON(entry)
	return string(text), err
}

// addOptima gives learning curves their ceiling, where the game is small enough to solve.
func (f *Folder) addOptima(ctx context.Context, description *report.Experiment) {
	const patience = 2 // a refusal takes up to a second, too long for each of many mazes
	if !slices.ContainsFunc(description.Agents, func(a report.Agent) bool { return a.Learns }) {
		return
	}
	tooLarge := 0
	for i, t := range f.experiment.tasks {
		env := t.envs[pacman.FullSight] // under less, the optimum may be out of reach
		if env == nil || tooLarge == patience {
			continue
		}
		if optimum, err := mdp.Optimum(ctx, env.Model()); err == nil {
			description.Tasks[i].Optimum = &optimum
		} else {
			tooLarge++
		}
	}
}

// ghostNames returns the behaviour of each ghost, numbered where several share one.
func (t *task) ghostNames() []string {
	team, count := t.rules.Ghosts.Team, 0
	if len(team) == 0 {
		return nil
	}
	for _, maze := range t.levels {
		count = max(count, len(maze.GhostStarts()))
	}
	names, uses := make([]string, count), map[string]int{}
	for i := range names {
		names[i] = filepath.Base(team[i%len(team)].Name)
		uses[names[i]]++
	}
	for i, name := range names {
		if uses[name] > 1 {
			names[i] = fmt.Sprintf("%s %d", name, i+1)
		}
	}
	return names
}

// rulesName keeps a table from passing changed rules off as the standard ones. Sight has its own column.
func (t *task) rulesName() string {
	changes := t.spec
	if changes.Base, changes.Sight = "", nil; reflect.ValueOf(changes).IsZero() {
		return t.rules.Name
	}
	return "modified " + t.rules.Name
}
