package route

import (
	"context"
	"fmt"
	"slices"

	"github.com/pacrl/pacrl/agents"
	"github.com/pacrl/pacrl/internal/check"
	"github.com/pacrl/pacrl/internal/pellets"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
)

// Options configure an [Agent].
type Options struct {
	Method Method `yaml:"method" json:"method"`
	// Budget is the work allowed for each plan. 0 means the method's default.
	Budget int `yaml:"budget" json:"budget"`
	// AvoidGhosts plans with [Problem.Avoiding]. It needs full sight, the
	// method sat or auto, and a small maze.
	AvoidGhosts bool `yaml:"avoid_ghosts" json:"avoid_ghosts"`
	// Solver, if set, is used in place of Method.
	Solver Solver `yaml:"-" json:"-"`
}

// DefaultOptions returns options that pick the best method and ignore ghosts.
func DefaultOptions() Options { return Options{Method: Auto} }

// Agent plans the shortest walk that clears the board, and follows it. It
// plans again after a death and on each new level. It remembers what it has
// eaten, so it plays under any sight.
type Agent struct {
	options Options
	model   pacman.Model

	pellets pellets.Memory
	step    int          // of the last observation
	plan    []mazes.Move // the moves left
	at      mazes.Cell   // where they begin

	// Every episode of a game opens with the same problem.
	opening struct {
		model   pacman.Model
		problem Problem
		moves   []mazes.Move
	}
}

// New returns an agent, or an error that names the option at fault.
func New(options Options) (*Agent, error) {
	if err := check.AtLeast("budget", options.Budget, 0); err != nil {
		return nil, err
	}
	if options.Solver == nil {
		if _, err := options.Method.spec(); err != nil {
			return nil, err
		}
		if options.AvoidGhosts && options.Method != Auto && options.Method != SAT {
			return nil, fmt.Errorf("avoid_ghosts needs method %s or %s, not %s", SAT, Auto, options.Method)
		}
		options.Solver = options.Method
	}
	return &Agent{options: options}, nil
}

// CheckGame refuses, without planning, a game whose first board is too large for the method.
func (a *Agent) CheckGame(_ context.Context, model pacman.Model) error {
	method, builtIn := a.options.Solver.(Method)
	if !builtIn {
		return nil
	}
	if _, err := method.spec(); err != nil {
		return err
	}
	start := model.Start()
	p := clearing(model, start.Maze(), start.Pacman())
	p.Targets = slices.DeleteFunc(p.Targets, func(c mazes.Cell) bool { return start.Item(c) == mazes.Empty })
	if a.options.AvoidGhosts {
		p = p.Avoiding(model, start)
	}
	j, err := p.job()
	if err != nil || len(j.Targets) == 0 {
		return err
	}
	return j.suits(method)
}

// Start begins an episode.
func (a *Agent) Start(_ context.Context, episode agents.Episode) error {
	a.model, a.plan, a.step = episode.Model, nil, -1
	a.pellets.Reset()
	if a.options.AvoidGhosts {
		return episode.NeedFullSight("route with avoid_ghosts")
	}
	return episode.NeedPacman("route")
}

// Act returns the next move of the plan. It fails if the solver finds no route.
func (a *Agent) Act(ctx context.Context, obs pacman.Observation) (mazes.Move, error) {
	if a.model == (pacman.Model{}) {
		return mazes.Stop, check.ErrNotStarted
	}
	if newBoard := a.pellets.Observe(&obs); newBoard || len(a.plan) == 0 || obs.Pacman() != a.at || obs.Events().Died {
		var err error
		if a.plan, err = a.replan(ctx, &obs); err != nil || len(a.plan) == 0 {
			return mazes.Stop, err
		}
	}
	move := a.plan[0]
	a.plan, a.at = a.plan[1:], obs.Maze().Next(obs.Pacman(), move)
	// belief.Agent shows one step in several sampled worlds. A plan around the
	// ghosts holds only in the world that it was made for.
	if obs.Steps() == a.step && a.options.AvoidGhosts {
		a.plan = nil
	}
	a.step = obs.Steps()
	return move, nil
}

// clearing returns the problem of clearing a full board.
func clearing(model pacman.Model, m *mazes.Maze, start mazes.Cell) Problem {
	p := Problem{Maze: m, Start: start, Targets: m.Pellets()}
	if model.Rules().Board.PowerPelletsCount {
		p.Targets = append(p.Targets, m.PowerPellets()...)
	}
	return p
}

func (a *Agent) replan(ctx context.Context, obs *pacman.Observation) ([]mazes.Move, error) {
	p := clearing(a.model, obs.Maze(), obs.Pacman())
	p.Targets = slices.DeleteFunc(p.Targets, func(c mazes.Cell) bool { return a.pellets.Item(c) == mazes.Empty })
	if a.options.AvoidGhosts {
		p = p.Avoiding(a.model, obs.World)
	}

	first, known := obs.Steps() == 0, &a.opening
	if first && known.model == a.model && known.problem.Start == p.Start && slices.Equal(known.problem.Targets, p.Targets) {
		return known.moves, nil
	}
	r, err := a.options.Solver.Solve(ctx, p, a.options.Budget)
	if err != nil {
		return nil, err
	}
	if first {
		known.model, known.problem, known.moves = a.model, p, r.Moves
	}
	return r.Moves, nil
}
