package belief_test

import (
	"context"
	"errors"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pacrl/pacrl/agents"
	"github.com/pacrl/pacrl/agents/agenttest"
	"github.com/pacrl/pacrl/agents/belief"
	"github.com/pacrl/pacrl/internal/testutil/fixture"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
	"github.com/pacrl/pacrl/pacman/rules"
)

// evader is a planner that needs full sight. It keeps away from the nearest ghost.
type evader struct {
	values agents.Values
	closed bool
}

func (c *evader) Start(_ context.Context, episode agents.Episode) error {
	return episode.NeedFullSight("evader")
}

func (c *evader) Act(_ context.Context, obs pacman.Observation) (mazes.Move, error) {
	c.values = agents.Values{}
	for move := range obs.Legal().All() {
		nearest := 100
		for i := range obs.Ghosts() {
			if obs.Ghost(i).Status == pacman.Absent || obs.Sight() != pacman.FullSight {
				return mazes.Stop, errors.New("something is hidden")
			}
			nearest = min(nearest, obs.Maze().Distance(obs.Ghost(i).Cell, obs.Maze().Next(obs.Pacman(), move)))
		}
		c.values.Set(move, float64(nearest))
	}
	return c.values.Best().First(), nil
}

func (c *evader) Values() agents.Values { return c.values }

func (c *evader) Close() error {
	c.closed = true
	return nil
}

func TestAgentKeepsTheContract(t *testing.T) {
	require.NoError(t, agenttest.Check(t.Context(), func() (*belief.Agent, error) {
		return belief.New(new(evader), belief.DefaultOptions())
	}))
	require.NoError(t, agenttest.Check(t.Context(), func() (*belief.Agent, error) {
		return belief.New(new(agents.Random), belief.Options{Worlds: 3, Filter: particles(30)})
	}))
}

func TestFullSightLeavesThePlannerAsItIs(t *testing.T) {
	r := rules.PacBuzz()
	r.MaxSteps = 100
	env, planner := newEnv(t, r, pacman.FullSight, fixture.Maze(t, "classic")), new(evader)
	want, err := agents.Play(t.Context(), env, planner, 1)
	require.NoError(t, err)
	agent, err := belief.New(planner, belief.DefaultOptions())
	require.NoError(t, err)
	got, err := agents.Play(t.Context(), env, agent, 1)
	require.NoError(t, err)
	assert.True(t, want == got)

	require.NoError(t, agent.Close())
	assert.True(t, planner.closed)
}

func TestValuesAreExpectationsOverTheBelief(t *testing.T) {
	env := newEnv(t, rules.Berkeley(), pacman.Radius(0), fixture.Maze(t, "%%%%%%%%%%%\n%P....G...%\n%%%%%%%%%%%"))
	options := belief.DefaultOptions()
	options.Worlds = 4000
	agent, err := belief.New(new(evader), options)
	require.NoError(t, err)
	state := env.Reset(0)
	require.NoError(t, agent.Start(t.Context(), agents.NewEpisode(env, pacman.Pacman, 0)))
	for range 2 {
		move, err := agent.Act(t.Context(), env.Observe(state, pacman.Pacman))
		require.NoError(t, err)
		require.Equal(t, mazes.Stop, move)
		state, _ = env.Step(state, move)
	}
	// The ghost is now 4 or 6 cells away.
	assert.InDelta(t, 5, agent.Values().Of[mazes.Stop], 0.1)
	assert.InDelta(t, 4, agent.Values().Of[mazes.East], 0.1)
}
