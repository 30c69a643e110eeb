package belief_test

import (
	"context"
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gonum.org/v1/gonum/floats"

	"github.com/pacrl/pacrl/agents"
	"github.com/pacrl/pacrl/agents/belief"
	"github.com/pacrl/pacrl/agents/greedy"
	"github.com/pacrl/pacrl/internal/testutil/fixture"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
	"github.com/pacrl/pacrl/pacman/ghosts"
	"github.com/pacrl/pacrl/pacman/rules"
)

// filtering is a ghost that moves at random and keeps a belief.
type filtering struct {
	agents.Random
	filter belief.PacmanFilter
}

func (g *filtering) Start(ctx context.Context, episode agents.Episode) error {
	if err := g.filter.Start(episode); err != nil {
		return err
	}
	return g.Random.Start(ctx, episode)
}

func (g *filtering) Watch(_ context.Context, own *pacman.Observation, shared []pacman.Observation) error {
	g.filter.Watch(own, shared)
	return nil
}

// surprise returns the first ghost's mean log loss on Pac-Man's true cell, in bits, and its mean error about a pellet.
func surprise(t *testing.T, r pacman.Rules, sharing agents.Sharing) (bits, pelletError float64) {
	t.Helper()
	r.Ghosts.Team, r.Ghosts.Sight, r.MaxSteps = []pacman.Behaviour{ghosts.Random()}, pacman.CorridorSight, 300
	env, steps := fixture.Env(t, r, fixture.Maze(t, "classic")), 0.0
	var first filtering
	team, err := agents.NewTeam(func(i int) (agents.Agent, error) {
		if i == 0 {
			return &first, nil
		}
		return &agents.Random{}, nil
	}, sharing)
	require.NoError(t, err)
	pac, err := greedy.New(greedy.DefaultBuzzOptions())
	require.NoError(t, err)
	for seed := range uint64(4) {
		_, err := agents.Play(t.Context(), env, pac, seed, agents.DriveTeam(team), agents.OnState(func(s pacman.State) error {
			if s.Over() || s.Events().Died {
				return nil
			}
			cells := first.filter.Cells()
			require.InDelta(t, 1, floats.Sum(cells), 1e-3)
			bits, steps = bits-math.Log2(max(1e-6, cells[s.Pacman()])), steps+1
			for cell, p := range first.filter.Items() {
				if s.Item(mazes.Cell(cell)) != mazes.Empty {
					p = 1 - p
				}
				pelletError += p / float64(len(cells))
			}
			return nil
		}))
		require.NoError(t, err)
	}
	return bits / steps, pelletError / steps
}

func TestPacmanFilterKnowsMoreTheSoonerTheTeamShares(t *testing.T) {
	alone, aloneError := surprise(t, rules.PacBuzz(), agents.Sharing{})
	late, _ := surprise(t, rules.PacBuzz(), agents.Sharing{Share: true, Delay: 10})
	atOnce, sharedError := surprise(t, rules.PacBuzz(), agents.Sharing{Share: true})
	assert.Less(t, alone, 5.0, "an even guess among the 300 cells would cost over 8 bits")
	assert.Less(t, late, alone)
	assert.Less(t, atOnce, late)
	assert.Less(t, sharedError, aloneError)
}

func TestPacmanFilterFollowsLivesAndLevels(t *testing.T) {
	for _, r := range rules.All() {
		r.Lives = 3
		bits, _ := surprise(t, r, agents.Sharing{Share: true, Delay: 2})
		assert.Less(t, bits, 5.0, r.Name)
	}
}
