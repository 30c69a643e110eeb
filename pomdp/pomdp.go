// Package pomdp plans in any partially observable Markov decision process that
// can be simulated. Write a [Simulator], and [POMCP] plays it; the package's
// example is a whole one. PocMan and pacrl's own games are two more.
package pomdp

import (
	"context"
	"fmt"
	"math/rand/v2"

	"github.com/pacrl/pacrl/internal/check"
	"github.com/pacrl/pacrl/internal/dice"
)

// Simulator is a generative model of a POMDP whose hidden state is an S. States are
// copied by assignment, so Step must not write to a slice or map that a copy shares.
type Simulator[S any] interface {
	// Actions returns the number of actions. They are numbered from 0.
	Actions() int
	// Start draws a state from the initial belief.
	Start(r *rand.Rand) S
	// Step takes an action, and changes s to a next state drawn at random.
	Step(s *S, action int, r *rand.Rand) (observation uint64, reward float64, done bool)
}

// Restricter is a [Simulator] in which not every action is worth trying in every state.
type Restricter[S any] interface {
	// Legal returns the actions to choose from, or none for all. They must follow from
	// what the player has done and observed. The caller neither changes nor keeps the slice.
	Legal(s *S) []int
}

// Preferrer is a [Simulator] with knowledge of which actions tend to be good.
type Preferrer[S any] interface {
	// Preferred returns some of the legal actions, or none, on the terms of
	// [Restricter]. Keep in the state whatever part of the history it needs.
	Preferred(s *S) []int
}

// Reinvigorator is a [Simulator] that can invent particles, which keeps a
// belief from running out of them.
type Reinvigorator[S any] interface {
	// NewParticle changes s, a state from before the action, to one from after it
	// that could give the observation. It reports whether this try succeeded.
	NewParticle(s *S, action int, observation uint64, r *rand.Rand) bool
}

// Player plays one episode at a time. It is never given a state.
type Player interface {
	// Start begins an episode. The seed is for the player's own draws.
	Start(seed uint64)
	// Act returns the action to take.
	Act(ctx context.Context) (action int, err error)
	// Observe tells the player what came of a step that did not end the episode.
	Observe(action int, observation uint64, reward float64)
}

// Episode is a finished episode.
type Episode[S any] struct {
	// Rewards has the reward of each step.
	Rewards []float64
	// Last is the state in which it ended.
	Last S
}

// Return is the sum of the rewards, discounted by this factor a step.
func (e Episode[S]) Return(discount float64) (total float64) {
	weight := 1.0
	for _, reward := range e.Rewards {
		total += float64(weight * reward)
		weight *= discount
	}
	return total
}

// Play plays an episode and cuts it off after maxSteps steps, unless that is 0.
// The player's seed is a one-way hash of seed, so it cannot foresee the dice.
func Play[S any](ctx context.Context, sim Simulator[S], player Player, seed uint64, maxSteps int) (Episode[S], error) {
	if check.IsNil(player) {
		return Episode[S]{}, check.ErrNilAgent
	}
	if err := check.AtLeast("maxSteps", maxSteps, 0); err != nil {
		return Episode[S]{}, err
	}
	random := dice.New(seed)
	e := Episode[S]{Last: sim.Start(random)}
	player.Start(dice.Derive(seed, "player"))
	for step := 1; ctx.Err() == nil; step++ {
		action, err := player.Act(ctx)
		if err == nil {
			err = check.Range("the action", action, 0, sim.Actions()-1)
		}
		if err != nil {
			return e, fmt.Errorf("step %d: %w", step, err)
		}
		observation, reward, done := sim.Step(&e.Last, action, random)
		e.Rewards = append(e.Rewards, reward)
		if done || step == maxSteps {
			return e, nil
		}
		player.Observe(action, observation, reward)
	}
	return e, ctx.Err()
}
