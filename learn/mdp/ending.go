package mdp

import (
	"context"
	"errors"
	"fmt"
	"slices"
)

var errEndless = errors.New("can never reach the end, which a gamma of 1 needs")

// findEndingPolicy gives each state of a component an action that may bring the
// end nearer, working backwards from the end. Such a policy is sure to get there.
func (s *solver) findEndingPolicy(ctx context.Context, states []int32) error {
	var found []int32
	for left := slices.Clone(states); len(left) > 0; found = found[:0] {
		if err := ctx.Err(); err != nil {
			return err
		}
		left = slices.DeleteFunc(left, func(state int32) bool {
			action, ok := s.likeliestToEnd(state)
			if s.policy[state] = action; ok {
				found = append(found, state)
			}
			return ok
		})
		if len(found) == 0 {
			if s.Gamma < 1 {
				return nil // with a discount, any policy will do
			}
			return fmt.Errorf("state %d %w", left[0], errEndless)
		}
		for _, state := range found {
			s.canEnd[state] = true
		}
	}
	return nil
}

// likeliestToEnd returns the action most likely to lead to the end or to a
// state that can end, and whether any does.
func (s *solver) likeliestToEnd(state int32) (best int32, ok bool) {
	first, end := s.actions(state)
	highest := -1.0
	for action := first; action < end; action++ {
		if s.rewards[action] == barred() {
			continue
		}
		chance := s.ends[action]
		next, odds := s.outcomes(action)
		for i, state := range next {
			if s.canEnd[state] {
				chance += odds[i]
			}
		}
		if chance > highest {
			best, highest = action, chance
		}
	}
	return best, highest > 0
}

// amongBest breaks ties. It solves the MDP again with other rewards, and with
// only the actions that were best the first time.
func (s *solver) amongBest(ctx context.Context, reward func(action int32) float64) (*solver, error) {
	options := s.SolveOptions
	options.Method, options.Tolerance = ValueIteration, max(s.Tolerance, 1e-9)
	if s.Gamma < 1 {
		options.Gamma = max(s.Gamma, 0.99) // the best policy may never end
	}
	t := s.table
	t.rewards = make([]float64, len(s.rewards))

	// Rounding can hide a tie on which the way to the end depends. Then more must count as tied.
	for slack := 10.0; ; slack *= 10 {
		for state := range int32(s.states()) {
			_, value := s.best(state)
			for action, end := s.actions(state); action < end; action++ {
				t.rewards[action] = barred()
				if s.q(action) >= value-s.margin(value, slack) {
					t.rewards[action] = reward(action)
				}
			}
		}
		again := newSolver(t, s.components, options)
		if err := again.solve(ctx); !errors.Is(err, errEndless) {
			return again, err
		}
	}
}
