package mdp

import (
	"context"
	"errors"
	"fmt"

	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/optimize/convex/lp"
)

// The simplex method's time grows with about the cube of a component's states,
// so the limit is on the sum of those cubes: one component of this many states,
// or several smaller ones.
const (
	maxLinearProgramStates  = 750
	maxLinearProgramActions = 10_000
)

func (s *solver) checkLinearProgramSize() error {
	const limit = maxLinearProgramStates
	work, largest, widest := 0.0, 0, int32(0)
	for _, states := range s.components {
		n, actions := float64(len(states)), int32(0)
		for _, state := range states {
			first, end := s.actions(state)
			actions += end - first
		}
		work, largest, widest = work+float64(n*n*n), max(largest, len(states)), max(widest, actions)
	}
	if work > limit*limit*limit || widest > maxLinearProgramActions {
		return fmt.Errorf("the problem is %w by %s: it has sets of up to %d states that all reach each other, and the limit is the work of one set of %d states and %d actions; use %s or %s",
			ErrTooLarge, LinearProgram, largest, limit, maxLinearProgramActions, ValueIteration, PolicyIteration)
	}
	return nil
}

// solveLinearProgram solves the dual linear program. Its variables are the occupancy
// measure x(s, a): how often each action is taken if one episode starts in each state.
//
//	maximise    Σ x(s, a) R(s, a)
//	subject to  Σa x(s', a) - γ Σ P(s' | s, a) x(s, a) = 1  for each s',  x ≥ 0
//
// At the optimum each state has one action with x above 0, which is its best.
func (s *solver) solveLinearProgram(ctx context.Context, states []int32) error {
	rowOf := make(map[int32]int, len(states))
	for row, state := range states {
		rowOf[state] = row
	}
	type choice struct{ state, action int32 }
	var (
		choices      []choice
		costs, flows []float64 // flows is the constraints' matrix, a column at a time
		basis        []int
	)
	for _, state := range states {
		for action, end := s.actions(state); action < end; action++ {
			// The component's values are still 0, so q is the reward plus the value of leaving it.
			flow, reward := s.flow(rowOf, state, action), s.q(action)
			if flow == nil && reward > 0 {
				return errUnbounded
			} else if flow == nil {
				continue
			}
			if action == s.policy[state] {
				basis = append(basis, len(choices))
			}
			choices, costs, flows = append(choices, choice{state, action}), append(costs, -reward), append(flows, flow...)
		}
	}
	x, err := simplex(ctx, costs, mat.DenseCopyOf(mat.NewDense(len(choices), len(states), flows).T()), basis)
	if err != nil {
		return err
	}
	for column, c := range choices {
		if x[column] > 0.5 { // each x is 0, or at least 1
			s.policy[c.state] = c.action
		}
	}
	return s.evaluatePolicy(ctx, states)
}

// flow returns an action's column of the constraints, or nil if it would be all
// zero: the action stays where it is, and there is no discount.
func (s *solver) flow(rowOf map[int32]int, state, action int32) []float64 {
	column, stays := make([]float64, len(rowOf)), s.Gamma == 1 && s.ends[action] == 0
	column[rowOf[state]] = 1
	next, probabilities := s.outcomes(action)
	for i, to := range next {
		if row, inside := rowOf[to]; inside {
			column[row] -= float64(s.Gamma * probabilities[i])
		}
		stays = stays && to == state
	}
	if stays {
		return nil
	}
	return column
}

var errUnbounded = errors.New("a loop earns rewards for ever: lower gamma")

// simplex minimises costs·x subject to a·x = 1 and x ≥ 0, from a feasible basis.
// Gonum's solver cannot be interrupted, so on cancellation it is left to finish alone.
func simplex(ctx context.Context, costs []float64, a *mat.Dense, basis []int) ([]float64, error) {
	ones := make([]float64, len(basis))
	for i := range ones {
		ones[i] = 1
	}
	var x []float64
	done := make(chan error, 1)
	go func() {
		var err error
		defer func() {
			if failure := recover(); failure != nil { // its way to refuse an ill-conditioned basis
				err = fmt.Errorf("%v", failure)
			}
			done <- err
		}()
		_, x, err = lp.Simplex(costs, a, ones, 1e-9, basis)
	}()
	select {
	case <-ctx.Done():
		return nil, ctx.Err()
	case err := <-done:
		if errors.Is(err, lp.ErrUnbounded) {
			return nil, errUnbounded
		} else if err != nil {
			return nil, fmt.Errorf("the simplex method failed (%w): use %s", err, ValueIteration)
		}
		return x, nil
	}
}
