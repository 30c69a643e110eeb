package mdp

import (
	"cmp"
	"context"
	"math"

	"github.com/pacrl/pacrl/internal/check"
	"github.com/pacrl/pacrl/internal/suggest"
)

// Method is a way to solve an MDP. All give the same values.
type Method string

// The methods.
const (
	ValueIteration  Method = "value-iteration"
	PolicyIteration Method = "policy-iteration"
	// LinearProgram suits only small problems. It uses gonum's simplex method,
	// whose last digits may differ from one processor to another.
	LinearProgram Method = "lp"
)

// SolveOptions configure [Solve].
type SolveOptions struct {
	Method Method `yaml:"method" json:"method"`
	// Gamma is the discount. At 1, only policies that are sure to end count.
	Gamma float64 `yaml:"gamma" json:"gamma"`
	// Tolerance ends the sweeps once no value changes by more than this
	// fraction of its size, or of 1 if it is smaller.
	Tolerance float64 `yaml:"tolerance" json:"tolerance"`
	// MaxSweeps is how often the states are swept before the values are taken not to converge.
	MaxSweeps int `yaml:"max_sweeps" json:"max_sweeps"`
}

// DefaultSolveOptions returns the options for value iteration with no discount.
func DefaultSolveOptions() SolveOptions {
	return SolveOptions{Method: ValueIteration, Gamma: 1, Tolerance: 1e-12, MaxSweeps: 1_000_000}
}

func (o SolveOptions) validate() error {
	return cmp.Or(
		suggest.OneOf("method", o.Method, ValueIteration, PolicyIteration, LinearProgram),
		check.Range("gamma", o.Gamma, 0, 1),
		check.Range("tolerance", o.Tolerance, 1e-14, 1e-3),
		check.AtLeast("max_sweeps", o.MaxSweeps, 1),
	)
}

// Solution is the best way to act in an MDP.
type Solution struct {
	solver *solver
	policy []int32
}

// Value returns the best expected sum of discounted rewards from a state.
func (s *Solution) Value(state int) float64 { return s.solver.values[state] }

// ActionValue returns the value of taking an action and acting best from then on.
func (s *Solution) ActionValue(state, action int) float64 {
	return s.solver.q(s.solver.firstAction[state] + int32(action))
}

// Action returns the best action in a state. Of equally good ones it is the one
// with the fewest expected steps to the end, so that free steps cause no
// stalling. In a [Game], the better chance of a win comes before that.
func (s *Solution) Action(state int) int {
	return int(s.policy[state] - s.solver.firstAction[state])
}

// Solve finds the best values and actions. With a gamma of 1, every state must
// be able to reach the end, and no loop may earn rewards for ever.
func Solve(ctx context.Context, m MDP, options SolveOptions) (*Solution, error) {
	s, err := findValues(ctx, m, options)
	if err != nil {
		return nil, err
	}
	last := s
	if game, ok := m.(*Game); ok && game.breakTiesByWins {
		if last, err = last.breakTies(ctx, func(action int32) float64 { return game.wins[action] }); err != nil {
			return nil, err
		}
	}
	if last, err = last.breakTies(ctx, func(int32) float64 { return -1 }); err != nil {
		return nil, err
	}
	return &Solution{s, last.greedyPolicy()}, nil
}

func findValues(ctx context.Context, m MDP, options SolveOptions) (*solver, error) {
	if err := options.validate(); err != nil {
		return nil, err
	}
	t, err := tabulate(m)
	if err != nil {
		return nil, err
	}
	s := newSolver(*t, t.components(), options)
	if options.Method == LinearProgram {
		if err := s.checkLinearProgramSize(); err != nil {
			return nil, err
		}
	}
	return s, s.solve(ctx)
}

// SolveHorizon finds the best values when only the given steps are left, and the
// best first actions. It is the textbook's value iteration, stopped after that
// many sweeps from 0.
func SolveHorizon(ctx context.Context, m MDP, gamma float64, steps int) (values []float64, actions []int, err error) {
	options := DefaultSolveOptions()
	options.Gamma = gamma
	if err := cmp.Or(options.validate(), check.AtLeast("steps", steps, 0)); err != nil {
		return nil, nil, err
	}
	t, err := tabulate(m)
	if err != nil {
		return nil, nil, err
	}
	s := newSolver(*t, nil, options)
	updated, actions := make([]float64, t.states()), make([]int, t.states())
	for range steps {
		if err := ctx.Err(); err != nil {
			return nil, nil, err
		}
		for state := range updated {
			best, value := s.best(int32(state))
			updated[state], actions[state] = value, int(best-t.firstAction[state])
		}
		s.values, updated = updated, s.values
	}
	return s.values, actions, nil
}

// forbidden is the reward of an action that may not be taken.
func forbidden() float64 { return math.Inf(-1) }
