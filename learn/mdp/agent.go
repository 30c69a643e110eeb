package mdp

import (
	"cmp"
	"context"
	"fmt"

	"github.com/pacrl/pacrl/agents"
	"github.com/pacrl/pacrl/internal/check"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
)

// Options configure an [Agent].
type Options struct {
	GameOptions  `yaml:",inline"`
	SolveOptions `yaml:",inline"`
}

// DefaultOptions returns the options for the best expected score.
func DefaultOptions() Options { return Options{DefaultGameOptions(), DefaultSolveOptions()} }

// Agent plays perfectly, under full sight. It solves the game when its first
// episode starts, and keeps the solution for as long as the game is the same.
type Agent struct {
	options Options
	model   pacman.Model
	// plans has the game as solved from its start. If ghosts that are driven
	// from outside lead somewhere else, it is solved again from there.
	plans  []plan
	values agents.Values
}

type plan struct {
	game     *Game
	solution *Solution
}

// New returns the value-iteration agent, or an error that names the option at fault.
func New(options Options) (*Agent, error) {
	if err := cmp.Or(options.GameOptions.validate(), options.SolveOptions.validate()); err != nil {
		return nil, err
	}
	return &Agent{options: options}, nil
}

// CheckGame refuses, without listing its states, a game that is far too large.
func (a *Agent) CheckGame(ctx context.Context, model pacman.Model) error {
	return checkSize(ctx, model, model.Start(), a.options.MaxStates)
}

// Start solves the game if it is new. If that is too much, the error wraps [ErrTooLarge].
func (a *Agent) Start(ctx context.Context, episode agents.Episode) error {
	if err := episode.NeedFullSight("value-iteration"); err != nil {
		return err
	}
	a.values = agents.Values{}
	if a.model == episode.Model && len(a.plans) > 0 {
		a.plans = a.plans[:1]
		return nil
	}
	a.model, a.plans = episode.Model, nil
	return a.solveFrom(ctx, a.model.Start())
}

func (a *Agent) solveFrom(ctx context.Context, start pacman.World) error {
	game, err := enumerateFrom(ctx, a.model, start, a.options.GameOptions)
	if err != nil {
		return err
	}
	solution, err := Solve(ctx, game, a.options.SolveOptions)
	if err == nil {
		a.plans = append(a.plans, plan{game, solution})
	}
	return err
}

// Act returns the best move.
func (a *Agent) Act(ctx context.Context, obs pacman.Observation) (mazes.Move, error) {
	if len(a.plans) == 0 {
		return mazes.Stop, check.ErrNotStarted
	}
	for _, p := range a.plans {
		if state, ok := p.game.State(&obs.World); ok {
			return a.greedyMove(p, state), nil
		}
	}
	if err := a.solveFrom(ctx, obs.World); err != nil {
		return mazes.Stop, err
	}
	return a.greedyMove(a.plans[len(a.plans)-1], 0), nil
}

func (a *Agent) greedyMove(p plan, state int) mazes.Move {
	a.values = agents.Values{}
	for action := range p.game.Actions(state) {
		a.values.Set(p.game.Move(state, action), p.solution.ActionValue(state, action))
	}
	return p.game.Move(state, p.solution.Action(state))
}

// Values returns the expected reward still to come after each move.
func (a *Agent) Values() agents.Values { return a.values }

// Optimum returns the best expected score of a game, step limit aside, as a
// yardstick for learners. It answers or refuses within a second or two: past
// 300,000 states the error wraps [ErrTooLarge]. It also refuses limited sight,
// under which that score may be out of reach.
func Optimum(ctx context.Context, model pacman.Model) (float64, error) {
	game, err := enumerateForOptimum(ctx, model)
	if err != nil {
		return 0, err
	}
	s, err := findValues(ctx, game, DefaultSolveOptions())
	if err != nil {
		return 0, err
	}
	return s.values[0], nil
}

func enumerateForOptimum(ctx context.Context, model pacman.Model) (*Game, error) {
	if sight := model.Sight(pacman.Pacman); sight != pacman.FullSight {
		return nil, fmt.Errorf("the optimum is known only under full sight, not %v", sight)
	}
	return Enumerate(ctx, model, GameOptions{Objective: Score, MaxStates: 300_000})
}
