package belief_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pacrl/pacrl/agents"
	"github.com/pacrl/pacrl/agents/belief"
	"github.com/pacrl/pacrl/internal/dice"
	"github.com/pacrl/pacrl/internal/testutil/fixture"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
)

// loops has three ghosts, so that the arcade's team includes Inky.
const loops = `
%%%%%%%%%
%1..%2.3%
%.%...%.%
%.%%.%%.%
%o..P..o%
%%%%%%%%%`

func newEnv(t *testing.T, rules pacman.Rules, sight pacman.Sight, levels ...*mazes.Maze) *pacman.Env {
	t.Helper()
	rules.Pacman.Sight = sight
	return fixture.Env(t, rules, levels...)
}

func newFilter(t *testing.T, env *pacman.Env, options belief.FilterOptions) *belief.Filter {
	t.Helper()
	filter, err := belief.NewFilter(options)
	require.NoError(t, err)
	require.NoError(t, filter.Start(agents.NewEpisode(env, pacman.Pacman, 0)))
	return filter
}

func particles(n int) belief.FilterOptions {
	options := belief.DefaultFilterOptions()
	options.Method, options.Particles = belief.Particles, n
	return options
}

// snapshot is a true state, with the move that led to it and what Pac-Man saw.
type snapshot struct {
	state pacman.State
	move  mazes.Move
	obs   pacman.Observation
}

// cautiousWalk plays at random, seldom turning back and looking two steps ahead with
// the true seed, so that games last. It returns the snapshots while the game runs.
func cautiousWalk(env *pacman.Env, seed uint64, steps int) (snapshots []snapshot) {
	random := dice.New(seed)
	state, move := env.Reset(seed), mazes.Stop
	for !state.Done() && len(snapshots) < steps {
		obs := env.Observe(state, pacman.Pacman)
		snapshots = append(snapshots, snapshot{state, move, obs})
		moves := obs.Legal().Without(mazes.Stop).Without(obs.Heading().Reverse())
		for range 4 {
			move = moves.Pick(random.Uint32())
			next, first := env.Step(state, move)
			if _, second := env.Step(next, move); !first.Died && !second.Died {
				break
			}
			moves = obs.Legal()
		}
		env.StepInPlace(&state, move)
	}
	return snapshots
}
