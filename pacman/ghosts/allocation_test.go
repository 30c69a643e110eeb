//go:build !race

// The race detector empties pools at random, which makes their users allocate.

package ghosts_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/pacrl/pacrl/internal/dice"
	"github.com/pacrl/pacrl/internal/testutil/fixture"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman/ghosts"
	"github.com/pacrl/pacrl/pacman/rules"
)

func TestNoGhostAllocates(t *testing.T) {
	for _, ghost := range ghosts.All() {
		env, random := newEnv(t, rules.Berkeley(), fixture.Maze(t, "classic"), ghost), dice.New(4)
		s := env.Reset(0)
		play := func() {
			for range 1000 {
				if env.StepInPlace(&s, mazes.Move(random.IntN(4))); s.Done() {
					s = env.Reset(random.Uint64())
				}
			}
		}
		assert.Zero(t, testing.AllocsPerRun(20, play), "%s, in 1000 steps", ghost.Name)
	}
}
