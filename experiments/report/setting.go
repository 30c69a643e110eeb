package report

import (
	"fmt"
	"slices"
	"strings"
)

// setting says what game a task is, as far as it is known.
func (t *Task) setting() string {
	var parts []string
	switch len(t.Mazes) {
	case 0:
	case 1:
		parts = append(parts, fmt.Sprintf("%d by %d cells", t.Mazes[0].Width(), t.Mazes[0].Height()))
	default:
		parts = append(parts, fmt.Sprintf("%d mazes in a row", len(t.Mazes)))
	}
	if s := t.Set; s != nil {
		parts = append(parts, fmt.Sprintf("%s to test on (%d to train and %d to validate)", plural(s.Test, "unseen maze"), s.Train, s.Validate))
	}
	if t.RandomStart {
		parts = append(parts, "random starts")
	}
	if t.Sticky > 0 {
		parts = append(parts, fmt.Sprintf("sticky actions with probability %v", t.Sticky))
	}
	if t.Lives == 1 {
		parts = append(parts, "1 life")
	} else if t.Lives > 1 {
		parts = append(parts, fmt.Sprintf("%d lives", t.Lives))
	}
	if len(t.Ghosts) > 0 {
		parts = append(parts, plural(len(t.Ghosts), "ghost")+" ("+strings.Join(slices.Compact(slices.Clone(t.Ghosts)), ", ")+")")
	} else if t.Lives > 0 {
		parts = append(parts, "no ghosts")
	}
	if t.MaxSteps > 0 {
		parts = append(parts, "at most "+plural(t.MaxSteps, "step"))
	}
	return strings.Join(parts, ", ")
}

// A term is a name that the tables use, with its meaning.
type term struct{ Name, Meaning string }

// terms explains the built-in rule sets, the sights and the teams that the results use.
func (r *Results) terms() []term {
	var rules, sights []string
	for _, row := range slices.Concat(r.rows...) {
		rules, sights = append(rules, row.task.Rules), append(sights, row.agent.Sight)
	}
	slices.Sort(rules)
	slices.SortFunc(sights, compareSights)
	var all []term
	for _, name := range slices.Compact(rules) {
		all = append(all, term{name + " rules", rulesMeaning(name)})
	}
	for _, sight := range slices.Compact(sights) {
		all = append(all, term{"sight " + sight, sightMeaning(sight)})
	}
	for _, team := range r.experiment.Teams {
		all = append(all, term{"team " + team.Name, team.Description})
	}
	return slices.DeleteFunc(all, func(t term) bool { return t.Meaning == "" })
}

func rulesMeaning(name string) string {
	return map[string]string{
		"pacbuzz":  "The pacBuzz applet's game. Each ghost has its own speed and sees only along corridors. A pellet is 10 points, a power pellet 50 and a ghost 200.",
		"berkeley": "UC Berkeley's course projects. Ghosts have Pac-Man's speed. A pellet is 10 points, a ghost 200, a win 500, a step -1 and a death -500.",
		"pacbot":   "Harvard's PacBot competition of 2022. The arcade's ghosts move at two thirds of Pac-Man's speed. A pellet is 10 points, a power pellet 50 and a ghost 200 to 1,600.",
		"pacbot2":  "The PacBot competition's server. Three lives, and levels with ever faster ghosts. A pellet is 10 points, a power pellet 50, a cherry 100 and ghosts 200 to 1,600.",
		"drools":   "The Drools example. Ghosts are faster than Pac-Man and cannot be eaten. A pellet is 1 point and a power pellet 5.",
		"arcade":   "The arcade game on a grid, with its speeds, scatter and chase phases and fruit. A pellet is 10 points, a power pellet 50 and a ghost 200 to 1,600.",
	}[name]
}

func sightMeaning(sight string) string {
	switch radius := sightRadius(sight); {
	case sight == "full":
		return "Pac-Man sees the whole board."
	case sight == "corridor":
		return "Pac-Man sees along the four straight lines from his cell, up to the first wall."
	case radius >= 0:
		return fmt.Sprintf("Pac-Man sees every cell within a Manhattan distance of %d, through walls.", radius)
	}
	return ""
}
