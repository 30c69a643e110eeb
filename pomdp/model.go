package pomdp

import "math/rand/v2"

// model is a simulator with a default for each optional interface that it lacks.
type model[S any] struct {
	Simulator[S]
	restricter    Restricter[S]
	preferrer     Preferrer[S]
	reinvigorator Reinvigorator[S]
	all           []int
}

func newModel[S any](sim Simulator[S]) model[S] {
	m := model[S]{Simulator: sim}
	m.restricter, _ = sim.(Restricter[S])
	m.preferrer, _ = sim.(Preferrer[S])
	m.reinvigorator, _ = sim.(Reinvigorator[S])
	for action := range sim.Actions() {
		m.all = append(m.all, action)
	}
	return m
}

// legal is every action by default.
func (m *model[S]) legal(s *S) []int {
	if m.restricter != nil {
		if actions := m.restricter.Legal(s); len(actions) > 0 {
			return actions
		}
	}
	return m.all
}

// preferred is no action by default.
func (m *model[S]) preferred(s *S) []int {
	if m.preferrer == nil {
		return nil
	}
	return m.preferrer.Preferred(s)
}

// newParticle is rejection sampling by default.
func (m *model[S]) newParticle(s *S, action int, observation uint64, r *rand.Rand) bool {
	if m.reinvigorator != nil {
		return m.reinvigorator.NewParticle(s, action, observation, r)
	}
	simulated, _, done := m.Step(s, action, r)
	return !done && simulated == observation
}

// rolloutAction draws an action from a rollout policy.
func (m *model[S]) rolloutAction(s *S, policy Rollout, r *rand.Rand) int {
	if policy == Preferred {
		if actions := m.preferred(s); len(actions) > 0 {
			return pick(actions, r)
		}
	}
	return pick(m.legal(s), r)
}

func pick[T any](from []T, r *rand.Rand) T { return from[r.IntN(len(from))] }
