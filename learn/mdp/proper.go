package mdp

import (
	"context"
	"errors"
	"fmt"
	"slices"
)

var errNoProperPolicy = errors.New("can never reach the end, which a gamma of 1 needs")

// findProperPolicy finds a proper policy for a component: one that reaches the end
// with probability 1. Working backwards from the end, it gives each state an action
// that may lead to a state that already has one.
func (s *solver) findProperPolicy(ctx context.Context, states []int32) error {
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
			return fmt.Errorf("state %d %w", left[0], errNoProperPolicy)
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
		if s.rewards[action] == forbidden() {
			continue
		}
		chance := s.ends[action]
		next, probabilities := s.outcomes(action)
		for i, state := range next {
			if s.canEnd[state] {
				chance += probabilities[i]
			}
		}
		if chance > highest {
			best, highest = action, chance
		}
	}
	return best, highest > 0
}

// breakTies optimises lexicographically. It solves the MDP again with other rewards,
// and with only the actions that were optimal the first time.
func (s *solver) breakTies(ctx context.Context, reward func(action int32) float64) (*solver, error) {
	options := s.SolveOptions
	options.Method, options.Tolerance = ValueIteration, max(s.Tolerance, 1e-9)
	if s.Gamma < 1 {
		options.Gamma = max(s.Gamma, 0.99) // the best policy may never end
	}
	t := s.table
	t.rewards = make([]float64, len(s.rewards))

	// Rounding can hide a tie that every proper policy needs. Then the tolerance for ties is widened.
	for slack := 10.0; ; slack *= 10 {
		for state := range int32(s.states()) {
			_, value := s.best(state)
			for action, end := s.actions(state); action < end; action++ {
				t.rewards[action] = forbidden()
				if s.q(action) >= value-s.margin(value, slack) {
					t.rewards[action] = reward(action)
				}
			}
		}
		again := newSolver(t, s.components, options)
		if err := again.solve(ctx); !errors.Is(err, errNoProperPolicy) {
			return again, err
		}
	}
}
