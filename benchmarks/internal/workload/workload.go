// Package workload has the loops that both the benchmarks and the shares
// command time. Pac-Man moves at random, and resets are included.
package workload

import (
	"github.com/pacrl/pacrl/internal/dice"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
	"github.com/pacrl/pacrl/pacman/batch"
)

// Games is the size of a batch.
const Games = 1024

// Steps plays on for that many steps. A batch rounds them up to a multiple of its games.
type Steps func(steps int) error

// RandomMove returns a direction that depends on the step alone.
func RandomMove(step int) mazes.Move { return mazes.Move(dice.Stream(1).At(uint64(step)) >> 62) }

// InPlace steps one game without observing it.
func InPlace(env *pacman.Env) Steps {
	return func(steps int) error {
		s := env.Reset(0)
		for step := range steps {
			if env.StepInPlace(&s, RandomMove(step)); s.Done() {
				s = env.Reset(uint64(step))
			}
		}
		return nil
	}
}

// Batch steps [Games] games, with their observations, masks and rewards, and
// the final observation where an episode ends. Of the options it takes the
// layout, the workers and whether the output is patched in place.
func Batch(env *pacman.Env, given batch.Options) (Steps, error) {
	options := batch.DefaultOptions()
	options.Games, options.Layout, options.Workers = Games, given.Layout, given.Workers
	options.Incremental, options.IncrementalFinals = given.Incremental, given.IncrementalFinals
	games, err := batch.New(env, options)
	if err != nil {
		return nil, err
	}
	out, moves, made := games.NewOutput(), make([]mazes.Move, Games), 0
	return func(steps int) error {
		for end := made + steps; made < end; made += Games {
			for i := range moves {
				moves[i] = RandomMove(made + i)
			}
			if err := games.Step(moves, out); err != nil {
				return err
			}
		}
		return nil
	}, games.Observe(out)
}
