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
	// BootstrapFewRuns gives 5 to 9 runs bootstrap intervals, as the first release did. They cover less than Student's.
	BootstrapFewRuns bool

	// Teams makes it a tournament, in which every agent meets every team on every task.
	Teams []Team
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

// Team describes one team of ghosts.
type Team struct {
	Name string
	// Description is a sentence that says how it plays.
	Description string
	// Ghosts names its behaviours, which repeat over the ghosts. Without any, they go by its name.
	Ghosts []string
	// Learns and MayForfeit are as for an [Agent].
	Learns, MayForfeit bool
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
	rows       [][]*Row // by task and team, then agent
	// training has, with teams, the rows that hold the learning curves: by task, then agent or team.
	training [][]*Row
	byName   map[[3]string]*Row
}

// New returns empty results with a row for each agent on each task, against each team if there are any.
func New(e Experiment) (*Results, error) {
	if len(e.Agents) == 0 || len(e.Tasks) == 0 {
		return nil, errors.New("a report needs at least one agent and one task")
	}
	if slices.ContainsFunc(e.Teams, func(t Team) bool { return t.Name == "" }) {
		return nil, errors.New("a team needs a name")
	}
	e.Agents, e.Tasks, e.Teams = slices.Clone(e.Agents), slices.Clone(e.Tasks), slices.Clone(e.Teams)
	r := &Results{experiment: e, byName: map[[3]string]*Row{}}
	for t := range e.Tasks {
		task := &e.Tasks[t]
		if slices.Contains(task.Mazes, nil) {
			return nil, fmt.Errorf("task %q has a nil maze", task.Name)
		}
		if task.Optimum != nil && !plottable(*task.Optimum) {
			return nil, fmt.Errorf("task %q has the optimum %v", task.Name, *task.Optimum)
		}
		if err := r.addRows(task); err != nil {
			return nil, err
		}
	}
	return r, nil
}

func (r *Results) addRows(task *Task) error {
	e := &r.experiment
	alone, err := r.newRows(task, task.Name, nil)
	if err != nil || len(e.Teams) == 0 {
		r.rows = append(r.rows, alone)
		return err
	}
	for i := range e.Teams {
		team := &e.Teams[i]
		rows, err := r.newRows(task.against(team), task.Name, team)
		if err != nil {
			return err
		}
		learning := &Row{
			agent: Agent{Name: "team " + team.Name, Learns: true}, order: len(e.Agents) + i,
			task: task, maze: task.Name, bySteps: e.CurvesBySteps, trainsTeam: true,
		}
		r.byName[[3]string{"", team.Name, task.Name}] = learning
		r.rows, alone = append(r.rows, rows), append(alone, learning)
	}
	r.training = append(r.training, alone)
	return nil
}

// newRows returns a row for each agent.
func (r *Results) newRows(task *Task, maze string, team *Team) (rows []*Row, err error) {
	for a, agent := range r.experiment.Agents {
		agent.Sight = cmp.Or(agent.Sight, task.Sight)
		agent.Learns = agent.Learns || team != nil && team.Learns // either makes a run's games depend on each other
		row := &Row{agent: agent, order: a, task: task, maze: maze, team: team, bySteps: r.experiment.CurvesBySteps}
		key := [3]string{agent.Name, row.teamName(), maze}
		if r.byName[key] != nil {
			return nil, fmt.Errorf("agent %q on task %q appears twice: names must differ", agent.Name, task.Name)
		}
		r.byName[key], rows = row, append(rows, row)
	}
	return rows, nil
}

// against returns the task as a team's part of the page shows it.
func (t Task) against(team *Team) *Task {
	count := len(t.Ghosts)
	for _, maze := range t.Mazes {
		count = max(count, len(maze.GhostStarts()))
	}
	t.Name, t.Optimum, t.Ghosts = t.Name+" against "+team.Name, nil, nil
	names := team.Ghosts
	if len(names) == 0 {
		names = []string{team.Name}
	}
	for i := range count {
		t.Ghosts = append(t.Ghosts, names[i%len(names)])
	}
	if t.Set != nil {
		t.Set = new(*t.Set)
		t.Set.Family += " against " + team.Name
	}
	return &t
}

// Row returns the row of the named agent on the named task. With teams, that row is for its learning curves alone.
func (r *Results) Row(agent, task string) (*Row, error) { return r.RowAgainst(agent, "", task) }

// RowAgainst returns the row of an agent against a team on a task. With an
// empty name for one side, it is the row for the other side's learning curves.
func (r *Results) RowAgainst(agent, team, task string) (*Row, error) {
	row := r.byName[[3]string{agent, team, task}]
	if row == nil && team != "" {
		return nil, fmt.Errorf("the experiment has no agent %q against a team %q on a task %q", agent, team, task)
	} else if row == nil {
		return nil, fmt.Errorf("the experiment has no agent %q on a task %q", agent, task)
	}
	return row, nil
}

// nameColumns returns the first columns of a CSV file.
func (r *Results) nameColumns() []string {
	if len(r.experiment.Teams) == 0 {
		return []string{"agent", "maze"}
	}
	return []string{"agent", "maze", "team"}
}
