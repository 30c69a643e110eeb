package agents_test

import (
	"context"
	"errors"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pacrl/pacrl/agents"
	"github.com/pacrl/pacrl/internal/testutil/fixture"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
	"github.com/pacrl/pacrl/pacman/ghosts"
	"github.com/pacrl/pacrl/pacman/rules"
)

// policy makes an agent of a function.
type policy func(pacman.Observation) (mazes.Move, error)

func (policy) Start(context.Context, agents.Episode) error { return nil }

func (p policy) Act(_ context.Context, obs pacman.Observation) (mazes.Move, error) { return p(obs) }

func always(move mazes.Move) policy {
	return func(pacman.Observation) (mazes.Move, error) { return move, nil }
}

func newEnv(t *testing.T, r pacman.Rules) *pacman.Env {
	t.Helper()
	r.MaxSteps = 200
	return fixture.Env(t, r, fixture.Maze(t, "classic"))
}

// history plays a game, and returns the key of each state.
func history(t *testing.T, env *pacman.Env, agent agents.Agent, seed uint64) (keys []string) {
	t.Helper()
	_, err := agents.Play(t.Context(), env, agent, seed, agents.OnState(func(s pacman.State) error {
		keys = append(keys, string(s.AppendKey(nil)))
		return nil
	}))
	require.NoError(t, err)
	return keys
}

func TestOneSeedFixesTheGame(t *testing.T) {
	env := newEnv(t, rules.PacBuzz())
	want := history(t, env, &agents.Random{}, 0)
	assert.Equal(t, want, history(t, env, &agents.Random{}, 0))
	assert.NotEqual(t, want, history(t, env, &agents.Random{}, 1))
}

func TestAnAgentsOwnDrawsDoNotShiftTheGhosts(t *testing.T) {
	env, random := newEnv(t, rules.Berkeley()), &agents.Random{}
	require.NoError(t, random.Start(t.Context(), agents.NewEpisode(env, pacman.Pacman, 5)))
	dithering := policy(func(obs pacman.Observation) (mazes.Move, error) {
		_, err := random.Act(t.Context(), obs)
		return mazes.East, err
	})
	assert.Equal(t, history(t, env, always(mazes.East), 5), history(t, env, dithering, 5))
}

func TestAnAgentThatOverwritesItsObservationChangesNothing(t *testing.T) {
	env := newEnv(t, rules.Berkeley())
	vandal := policy(func(obs pacman.Observation) (mazes.Move, error) {
		env.Model().Advance(&obs.World, mazes.West, 1)
		clear(obs.Maze().Pellets())
		clear(obs.Maze().GhostStarts())
		clear(env.Model().Rules().Paces)
		return mazes.East, errors.Join(obs.SetGhost(0, pacman.AbsentGhost()), obs.SetItems(func(c mazes.Cell) bool { return c < 9 }))
	})
	assert.Equal(t, history(t, env, always(mazes.East), 5), history(t, env, vandal, 5))
}

func TestOnStepIsShownEveryStepAndTheFinalObservation(t *testing.T) {
	for _, options := range [][]agents.PlayOption{nil, {agents.DriveGhost(1, &agents.Random{})}} {
		env := newEnv(t, rules.Berkeley())
		var last pacman.Observation
		total := 0
		s, err := agents.Play(t.Context(), env, &agents.Random{}, 3, append(options, agents.OnStep(func(step agents.Step) error {
			assert.Equal(t, step.Before.Steps()+1, step.After.Steps())
			total, last = total+step.Reward, *step.After
			return nil
		}))...)
		require.NoError(t, err)
		assert.Equal(t, s.Score(), total)
		assert.True(t, last == env.Observe(s, pacman.Pacman))
	}
}

func TestADrivenGhostActsOnItsOwnObservation(t *testing.T) {
	r := rules.PacBuzz()
	r.Ghosts.Team = []pacman.Behaviour{ghosts.Free(), ghosts.Wanderer()}
	env, turns := newEnv(t, r), 0
	statue := policy(func(obs pacman.Observation) (mazes.Move, error) {
		turns++
		assert.Equal(t, pacman.Ghost(0), obs.Viewer())
		assert.Equal(t, mazes.NoCell, obs.Pacman(), "he is not in its corridor")
		return mazes.Stop, nil
	})
	s, err := agents.Play(t.Context(), env, always(mazes.Stop), 0, agents.DriveGhost(0, statue))
	require.NoError(t, err)
	assert.Equal(t, s.Maze().GhostStarts()[0], s.Ghost(0).Cell)
	assert.InDelta(t, s.Steps(), turns, 1)
}

func TestPlayNamesWhatWentWrong(t *testing.T) {
	env := newEnv(t, rules.PacBuzz())
	failing := policy(func(pacman.Observation) (mazes.Move, error) { return 0, errors.New("no idea") })
	for _, c := range []struct {
		agent   agents.Agent
		options []agents.PlayOption
		want    string
	}{
		{failing, nil, "step 1: no idea"},
		{nil, nil, "the agent is nil"},
		{(*agents.Random)(nil), nil, "the agent is nil"},
		{always(mazes.Stop), []agents.PlayOption{agents.DriveGhost(1, nil)}, "ghost 2: the agent is nil"},
		{always(9), nil, "which is not a move"},
		{always(mazes.Stop), []agents.PlayOption{agents.DriveGhost(4, failing)}, "the game has 4 ghosts"},
		{always(mazes.Stop), []agents.PlayOption{agents.DriveGhost(1, failing)}, "step 1: ghost 2: no idea"},
		{always(mazes.Stop), []agents.PlayOption{agents.DriveGhost(0, always(mazes.North))}, "ghost 1 at [13, 11] cannot move N"},
	} {
		_, err := agents.Play(t.Context(), env, c.agent, 0, c.options...)
		assert.ErrorContains(t, err, c.want)
	}
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := agents.Play(cancelled, env, always(mazes.Stop), 0)
	assert.ErrorIs(t, err, context.Canceled)
}

func TestNeedFullSightSaysWhatToSet(t *testing.T) {
	assert.NoError(t, agents.NewEpisode(newEnv(t, rules.Berkeley()), pacman.Pacman, 0).NeedFullSight("it"))
	assert.ErrorContains(t, agents.NewEpisode(newEnv(t, rules.PacBuzz()), pacman.Pacman, 0).NeedFullSight("it"), "set `sight: full`")
	assert.ErrorContains(t, agents.NewEpisode(newEnv(t, rules.Berkeley()), pacman.Ghost(0), 0).NeedFullSight("it"), "only Pac-Man")
}

func TestBestKeepsTies(t *testing.T) {
	var values agents.Values
	assert.Zero(t, values.Best())
	values.Set(mazes.East, -3)
	values.Set(mazes.South, -1)
	values.Set(mazes.Stop, -1)
	assert.Equal(t, "S.", values.Best().String())
}
