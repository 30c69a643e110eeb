package belief

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pacrl/pacrl/agents"
	"github.com/pacrl/pacrl/internal/dice"
	"github.com/pacrl/pacrl/internal/testutil/fixture"
	"github.com/pacrl/pacrl/internal/testutil/mazetest"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
	"github.com/pacrl/pacrl/pacman/ghosts"
	"github.com/pacrl/pacrl/pacman/rules"
)

// follower steers by the first ghost even when Pac-Man is out of sight.
func follower(reverses bool) pacman.Behaviour {
	choose := func(view pacman.View) mazes.Moves {
		return mazes.Only(view.Legal.Pick(uint32(view.Leader) * 0x9e3779b9))
	}
	return pacman.Behaviour{Name: "follower", Reverses: reverses, ReadsLeader: true, New: func(pacman.Setting) pacman.Policy {
		return pacman.Policy{Choose: choose}
	}}
}

func TestTheCacheChangesNoBit(t *testing.T) {
	behaviours := append(ghosts.All(), follower(false), follower(true), ghosts.Inky())
	var cached, joint int
	for seed := range uint64(150) {
		random := dice.New(seed)
		r := rules.All()[random.IntN(len(rules.All()))]
		r.Lives, r.Levels, r.Ghosts.Team = 20, 2, nil
		for range 3 {
			r.Ghosts.Team = append(r.Ghosts.Team, behaviours[random.IntN(len(behaviours))])
		}
		r.Pacman.Sight, r.Ghosts.Sight = pacman.Radius(0), []pacman.Sight{pacman.CorridorSight, pacman.Radius(1)}[seed%2]
		r.Fright.RevivedScatter, r.Paces = false, slices.Clone(r.Paces)
		for i := range r.Paces {
			r.Paces[i].Schedule = nil
		}
		env := fixture.Env(t, r, mazetest.Sized(seed, 14, 3))
		options := DefaultFilterOptions()
		options.MaxStates, options.Doubt = 150, []float64{0, 0.1, 0.1}[seed%3]
		filter, err := NewFilter(options)
		require.NoError(t, err)
		require.NoError(t, filter.Start(agents.NewEpisode(env, pacman.Pacman, seed)))

		var fast, slow predictor
		var got, want hypotheses
		fast.configure(env.Model(), options, dice.New(0))
		slow.configure(env.Model(), options, dice.New(0))
		for state := env.Reset(seed); !state.Done() && state.Steps() < 40; {
			obs := env.Observe(state, pacman.Pacman)
			require.NoError(t, filter.Update(&obs))
			before, move := filter.known, obs.Legal().Pick(random.Uint32())
			removeGhosts(&before)
			for i := range filter.groups {
				from, steps := &filter.groups[i], fast.cache.step
				fast.enumerate(&got, from, &before, move)
				want.reset(from.ghosts, from.exact)
				slow.out, slow.killed = &want, 0
				slow.enumerateByPlaying(from, &before, move)
				same := slices.Equal(want.states, got.states) && slices.Equal(want.weights, got.weights) && slow.killed == fast.killed
				require.True(t, same, "seed %d, step %d, group %d", seed, state.Steps(), i)
				if fast.cache.step != steps {
					cached, joint = cached+1, joint+min(len(from.ghosts)-1, 1)
				}
			}
			env.StepInPlace(&state, move)
		}
	}
	assert.Greater(t, cached, 2000)
	assert.Greater(t, joint, 200)
}
