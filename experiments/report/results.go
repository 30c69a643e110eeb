package report

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/pacrl/pacrl/mazes"
)

// Experiment describes what was run. Only Agents and Tasks are required.
type Experiment struct {
	Name        string
	Description string
	Seed        uint64 // also seeds the bootstrap
	Command     string // the command line that reproduces the results
	Config      string // the configuration, shown as it is
	Version     string // of the program that played the games
	// Notes are sentences for the head of the page.
	Notes []string
	// Partial, for an unfinished experiment, says how far it is. It heads the page and the ranking.
	Partial string

	Agents []Agent
	Tasks  []Task
	Sweeps []Sweep

	// CurvesBySteps draws learning curves against CurvePoint.TrainedSteps rather than episodes.
	CurvesBySteps bool
}

// Agent describes one agent.
type Agent struct {
	Name  string
	Sight string // "full", "corridor", or text that holds a radius, such as "radius 3"; empty means the task's

	// Agents of one Kind and Variant differ in sight alone, and form one line
	// in the plots against sight. Variant is any text that tells one set of
	// options from another; it is never shown.
	Kind, Variant string

	// Learns says that the games of a run are not independent, because the
	// agent trains afresh in each run or remembers its earlier games.
	Learns bool
	// MayForfeit says that a fault costs it one game. The summary then has columns for that.
	MayForfeit bool
}

// Task describes one game that every agent plays.
type Task struct {
	Name    string
	Rules   string        // the rule set's name
	Sight   string        // of the agents that have none of their own
	Mazes   []*mazes.Maze // one, or the levels of a longer game
	Ghosts  []string      // names by index; a ghost without one is called by its number
	Optimum *float64      // the best expected score, or nil if unknown

	// RulesInFull stands for Rules in titles, as in "modified berkeley rules (lives: 3)".
	RulesInFull string
	// Lives and MaxSteps are left out of the page if they are 0.
	Lives, MaxSteps int

	// Set describes the mazes in place of Mazes, if episodes draw theirs. Deaths then get no map.
	Set *MazeSet
	// Sticky is the probability that a move repeats.
	Sticky      float64
	RandomStart bool

	// TieBreak ranks equal mean scores by more lives left, then by fewer
	// ticks, as the PacBot competition does.
	TieBreak bool
}

// Results gathers an experiment's games. Different rows may be filled from
// different goroutines; nothing else is safe for concurrent use.
type Results struct {
	experiment Experiment
	rows       [][]*Row // by task, then agent
	byName     map[[2]string]*Row

	bootstrapFewRuns bool // see UseMethodsOf
}

// New returns empty results with a row for each agent on each task.
func New(e Experiment) (*Results, error) {
	if len(e.Agents) == 0 || len(e.Tasks) == 0 {
		return nil, errors.New("a report needs at least one agent and one task")
	}
	e.Agents, e.Tasks = slices.Clone(e.Agents), slices.Clone(e.Tasks)
	r := &Results{experiment: e, rows: make([][]*Row, len(e.Tasks)), byName: map[[2]string]*Row{}}
	for t := range e.Tasks {
		task := &e.Tasks[t]
		if slices.Contains(task.Mazes, nil) {
			return nil, fmt.Errorf("task %q has a nil maze", task.Name)
		}
		if task.Optimum != nil && !plottable(*task.Optimum) {
			return nil, fmt.Errorf("task %q has the optimum %v", task.Name, *task.Optimum)
		}
		for a, agent := range e.Agents {
			key := [2]string{agent.Name, task.Name}
			if r.byName[key] != nil {
				return nil, fmt.Errorf("agent %q on task %q appears twice: names must differ", agent.Name, task.Name)
			}
			agent.Sight = cmp.Or(agent.Sight, task.Sight)
			row := &Row{agent: agent, order: a, task: task, bySteps: e.CurvesBySteps}
			r.byName[key] = row
			r.rows[t] = append(r.rows[t], row)
		}
	}
	return r, nil
}

// Row returns the row of the named agent on the named task.
func (r *Results) Row(agent, task string) (*Row, error) {
	row := r.byName[[2]string{agent, task}]
	if row == nil {
		return nil, fmt.Errorf("the experiment has no agent %q on a task %q", agent, task)
	}
	return row, nil
}
