package mdp

import (
	"context"
	"fmt"
	"math"
)

// solver finds the values of a table, one strongly connected component at a time, in
// reverse topological order. So the states that a component leads to are already
// solved.
type solver struct {
	table
	SolveOptions
	components [][]int32

	values []float64
	policy []int32 // by state
	canEnd []bool
}

func newSolver(t table, components [][]int32, options SolveOptions) *solver {
	n := t.states()
	return &solver{t, options, components, make([]float64, n), make([]int32, n), make([]bool, n)}
}

// q is the right-hand side of Bellman's equation for one action:
//
//	Q(s, a) = R(s, a) + γ Σ P(s' | s, a) V(s')
func (s *solver) q(action int32) float64 {
	next, probabilities := s.outcomes(action)
	expected := 0.0
	for i, state := range next {
		expected += float64(probabilities[i] * s.values[state])
	}
	return s.rewards[action] + float64(s.Gamma*expected)
}

// best returns the state's first action with the highest Q.
func (s *solver) best(state int32) (best int32, value float64) {
	first, end := s.actions(state)
	best, value = first, forbidden()
	for action := first; action < end; action++ {
		if s.rewards[action] == forbidden() {
			continue
		}
		if q := s.q(action); q > value {
			best, value = action, q
		}
	}
	return best, value
}

func (s *solver) solve(ctx context.Context) error {
	method := s.iterateValues
	switch s.Method {
	case PolicyIteration:
		method = s.iteratePolicies
	case LinearProgram:
		method = s.solveLinearProgram
	}
	for _, states := range s.components {
		if err := s.findProperPolicy(ctx, states); err != nil {
			return err
		}
		if err := method(ctx, states); err != nil {
			return err
		}
	}
	return nil
}

// iterateValues is value iteration: it repeats V(s) ← max Q(s, a).
//
// Without a discount, a cycle of zero rewards keeps any value that it is given. So it
// starts from a proper policy's values, which makes every iterate achievable.
func (s *solver) iterateValues(ctx context.Context, states []int32) error {
	if s.Gamma == 1 {
		if err := s.evaluatePolicy(ctx, states); err != nil {
			return err
		}
	}
	return s.sweepToConvergence(ctx, states, func(state int32) float64 {
		_, value := s.best(state)
		return value
	})
}

// iteratePolicies is policy iteration: it evaluates the policy and makes it greedy,
// until it is stable.
func (s *solver) iteratePolicies(ctx context.Context, states []int32) error {
	for range s.MaxSweeps {
		if err := s.evaluatePolicy(ctx, states); err != nil {
			return err
		}
		stable := true
		for _, state := range states {
			// A tie keeps the old action, so a proper policy stays proper.
			if action, value := s.best(state); value > s.q(s.policy[state])+s.margin(value, 2) {
				s.policy[state], stable = action, false
			}
		}
		if stable {
			return nil
		}
	}
	return s.errNoConvergence()
}

// evaluatePolicy is iterative policy evaluation: it repeats V(s) ← Q(s, π(s)).
func (s *solver) evaluatePolicy(ctx context.Context, states []int32) error {
	return s.sweepToConvergence(ctx, states, func(state int32) float64 { return s.q(s.policy[state]) })
}

// sweepToConvergence updates each value in place (Gauss-Seidel), sweep after sweep,
// until none changes by more than the tolerance.
func (s *solver) sweepToConvergence(ctx context.Context, states []int32, update func(state int32) float64) error {
	for range s.MaxSweeps {
		if err := ctx.Err(); err != nil {
			return err
		}
		converged := true
		for _, state := range states {
			value := update(state)
			converged = converged && math.Abs(value-s.values[state]) <= s.margin(value, 1)
			s.values[state] = value
		}
		if converged {
			return nil
		}
	}
	return s.errNoConvergence()
}

// margin returns a multiple of the tolerance at the size of a value.
func (s *solver) margin(value, times float64) float64 {
	return float64(times * s.Tolerance * max(1, math.Abs(value)))
}

func (s *solver) errNoConvergence() error {
	return fmt.Errorf("the values did not settle within max_sweeps (%d): a loop may earn rewards for ever; lower gamma or raise max_sweeps", s.MaxSweeps)
}

func (s *solver) greedyPolicy() []int32 {
	for state := range s.policy {
		s.policy[state], _ = s.best(int32(state))
	}
	return s.policy
}
