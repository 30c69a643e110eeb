//go:build !purego

package pacman_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pacrl/pacrl/internal/dice"
	"github.com/pacrl/pacrl/internal/testutil/fixture"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
	"github.com/pacrl/pacrl/pacman/rules"
)

// followKernel checks the kernel against its twin at each step, and returns how many it played.
// Now and then it edits a ghost, to reach states that play would not.
func followKernel(t *testing.T, env *pacman.Env, seed uint64, steps int) (played int) {
	random, s := dice.New(seed), env.Reset(seed)
	for step := range steps {
		if i := random.IntN(200); i < s.Ghosts() {
			g := s.Ghost(i)
			g.Wait, g.Memory = g.Wait-int16(random.IntN(3)), int32(random.IntN(20)-2)
			g.Heading, g.Status = mazes.Move(random.IntN(5)), oneOf(random, g.Status, g.Status, pacman.Waiting, pacman.Absent)
			if g.Between = random.IntN(4) == 0; g.Between {
				g.Scared = 5
			}
			_ = s.SetGhost(i, g) // an edit that is refused changes nothing
		}
		move, want, got := mazes.Move(random.IntN(6)), s.World, s.World
		if pacman.TryUsualStep(&got, move, s.Seed()) {
			pacman.AdvanceInGo(&want, move, s.Seed())
			played++
		}
		if got != want {
			require.Equal(t, want, got, "step %d", step)
		}
		if env.StepInPlace(&s, move); s.Done() {
			s = env.Reset(random.Uint64())
		}
	}
	return played
}

func TestTheKernelAgreesWithItsTwinOrChangesNothing(t *testing.T) {
	if !pacman.HasAVX {
		t.Skip("the processor has no AVX")
	}
	played := 0
	eachRandomGame(t, 500, func(g randomGame) { played += followKernel(t, g.Env, g.seed, 1000) })
	for seed := range uint64(150) { // the random mazes are crowded, so few of their steps are usual
		played += followKernel(t, fixture.Env(t, randomRules(dice.New(seed)), fixture.Maze(t, "classic")), seed, 3000)
	}
	assert.Greater(t, played, 50_000)
	for seed := range uint64(10) { // ghosts that watch for Pac-Man, and have any answer when they see him
		policy := randomPolicy(dice.New(seed), true)
		policy.Remember, policy.Wander = nil, func(legal mazes.Moves, _ mazes.Move) mazes.Moves { return legal & mazes.Directions }
		r := plainRules(pacman.Behaviour{Reverses: true, Stops: true, New: func(pacman.Setting) pacman.Policy { return policy }})
		r.Ghosts.Sight, r.Paces[0].Schedule = pacman.CorridorSight, []int{5, 5, 5}
		followKernel(t, fixture.Env(t, r, corridor(t, "...P       G")), seed, 10_000)
	}
	const steps = 200_000
	for _, r := range []pacman.Rules{rules.PacBuzz(), rules.Berkeley(), rules.PacBot(), rules.Arcade(), rules.Drools()} {
		assert.Greater(t, followKernel(t, fixture.Env(t, r, fixture.Maze(t, "classic")), 0, steps), steps/3, r.Name)
	}
}

func TestTheKernelDeclinesAWorldWithoutPacman(t *testing.T) {
	env := fixture.Env(t, rules.PacBuzz(), fixture.Maze(t, "classic"))
	obs := env.Observe(env.Reset(0), pacman.Ghost(0))
	require.Equal(t, mazes.NoCell, obs.Pacman())
	assert.False(t, pacman.TryUsualStep(&obs.World, mazes.West, 0))
}

func TestPacmanEatsAGhostBetweenCellsAfterHisPowerHasEnded(t *testing.T) {
	r := plainRules(pacman.Behaviour{})
	r.Fright.Unit, r.Fright.HalfSteps = pacman.GhostMoves, true
	env := fixture.Env(t, r, corridor(t, "...P G"))
	s := env.Reset(0)
	require.NoError(t, s.SetGhost(0, pacman.GhostState{Cell: s.Ghost(0).Cell, Heading: mazes.West, Between: true, Scared: 5, Wait: 9}))
	assert.EqualValues(t, 1, play(t, env, &s, "E").GhostsEaten)
}
