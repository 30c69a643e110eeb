package route

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/pacrl/pacrl/agents/route/internal/safegraph"
	"github.com/pacrl/pacrl/agents/route/internal/walk"
	"github.com/pacrl/pacrl/internal/check"
	"github.com/pacrl/pacrl/mazes"
)

// Solver finds routes. Every [Method] is one.
type Solver interface {
	// Solve does at most budget units of work, or a default amount if budget
	// is 0. If that is too little for a proof, it returns the best route that
	// it has, or else [ErrBudget]. If the context ends, it returns the
	// context's error. Beside an error, the route holds what was known by
	// then: the lower bound, the work, and the moves if there were any.
	Solve(ctx context.Context, p Problem, budget int) (Route, error)
}

// Route is a solver's answer.
type Route struct {
	Moves      []mazes.Move
	LowerBound int  // no route is shorter
	Optimal    bool // no route is shorter than this one
	Method     Method
	Work       int // in the method's [Method.Unit]
}

// Letters returns the moves as text, such as "NNEW".
func (r Route) Letters() string {
	var letters strings.Builder
	for _, move := range r.Moves {
		letters.WriteString(move.String())
	}
	return letters.String()
}

// The errors of [Method.Solve] wrap these where they apply.
var (
	ErrNoRoute = errors.New("no route")
	ErrBudget  = errors.New("the budget ran out")
	// ErrUnsuited means that the problem is too large for the method, or of a
	// kind that it does not solve. The message names a method that fits.
	ErrUnsuited = errors.New("cannot take this problem")
)

// Solve implements [Solver]. It is safe for concurrent use, and the same
// problem and budget always give the same route, though [IP] may break a tie
// otherwise on another processor.
func (m Method) Solve(ctx context.Context, p Problem, budget int) (Route, error) {
	spec, err := m.spec()
	if err != nil {
		return Route{}, err
	}
	if err := check.AtLeast("budget", budget, 0); err != nil {
		return Route{}, err
	}
	j, err := p.job()
	if err != nil {
		return Route{}, err
	}
	switch {
	case len(j.Targets) == 0 && m == Auto:
		return Route{Optimal: true, Method: BFS}, nil
	case len(j.Targets) == 0:
		return Route{Optimal: true, Method: m}, nil
	case m == Auto:
		return j.solveAuto(ctx, budget)
	}
	return j.solve(ctx, m, cmp.Or(budget, spec.budget))
}

func (p Problem) job() (job, error) {
	t, err := p.task()
	j := job{Task: t}
	if g := p.ghosts; g != nil && err == nil {
		j.ghosts = safegraph.New(t, g.model, g.world)
	}
	return j, err
}

// suits refuses a job that a known method cannot take.
func (j job) suits(m Method) error {
	if m == Auto {
		m = j.bestMethods()[0]
	}
	spec, _ := m.spec()
	if err := spec.fits(j); err != nil {
		return fmt.Errorf("%s %w: %w; %s", m, ErrUnsuited, err, j.advice())
	}
	return nil
}

// solve runs a known method other than Auto.
func (j job) solve(ctx context.Context, m Method, budget int) (Route, error) {
	if err := j.suits(m); err != nil {
		return Route{}, err
	}
	spec, _ := m.spec()
	meter := walk.NewMeter(ctx, budget)
	result, err := spec.solve(j, meter)
	r := Route{Moves: result.Moves, LowerBound: result.Bound, Optimal: result.Optimal(), Method: m, Work: meter.Used()}
	switch {
	case ctx.Err() != nil:
		return r, ctx.Err()
	case err != nil:
		return r, fmt.Errorf("%s stopped with a lower bound of %d moves: %w", m, r.LowerBound, err)
	case result.Bound == mazes.Unreachable:
		return r, fmt.Errorf("%w: the ghosts can catch Pac-Man on any walk fixed in advance", ErrNoRoute)
	case r.Moves == nil:
		return r, fmt.Errorf("%w before %s found a route (%s: %d); it takes at least %d moves",
			ErrBudget, m, spec.unit, budget, r.LowerBound)
	}
	return r, nil
}
