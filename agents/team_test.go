package agents_test

import (
	"context"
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

func withGhosts(t *testing.T, r pacman.Rules, behaviour pacman.Behaviour) *pacman.Env {
	t.Helper()
	r.Ghosts.Team, r.MaxSteps = []pacman.Behaviour{behaviour}, 200
	return fixture.Env(t, r, fixture.Maze(t, "classic"))
}

// spy plays at random, and notes what it is shown.
type spy struct {
	agents.Random
	viewers    map[pacman.Actor]bool
	looks      int
	ages, told []int
}

func (s *spy) Act(ctx context.Context, obs pacman.Observation) (mazes.Move, error) {
	s.viewers[obs.Viewer()] = true
	return s.Random.Act(ctx, obs)
}

func (s *spy) Watch(_ context.Context, own *pacman.Observation, shared []pacman.Observation) error {
	s.viewers[own.Viewer()], s.looks = true, s.looks+1
	for i := range shared {
		s.ages, s.told = append(s.ages, own.Steps()-shared[i].Steps()), append(s.told, shared[i].Viewer().Index())
	}
	return nil
}

func TestTeamShowsEachGhostItsOwnViewAndTheOthersOnlyAfterTheDelay(t *testing.T) {
	for _, sharing := range []agents.Sharing{{}, {Share: true}, {Share: true, Delay: 3}} {
		var spies []*spy
		team, err := agents.NewTeam(func(int) (agents.Agent, error) {
			spies = append(spies, &spy{viewers: map[pacman.Actor]bool{}})
			return spies[len(spies)-1], nil
		}, sharing)
		require.NoError(t, err)
		r := rules.PacBuzz()
		r.Ghosts.Team, r.MaxSteps = []pacman.Behaviour{ghosts.Random()}, 10
		_, err = agents.Play(t.Context(), fixture.Env(t, r, fixture.Maze(t, "classic")), always(mazes.Stop), 1, agents.DriveTeam(team))
		require.NoError(t, err)

		require.Len(t, spies, 4)
		for i, s := range spies {
			assert.Equal(t, map[pacman.Actor]bool{pacman.Ghost(i): true}, s.viewers)
			assert.Equal(t, 10, s.looks)
			if !sharing.Share {
				assert.Empty(t, s.ages)
				continue
			}
			require.Len(t, s.ages, 4*(10-sharing.Delay))
			assert.Subset(t, []int{sharing.Delay}, s.ages)
			assert.Equal(t, []int{0, 1, 2, 3}, s.told[:4])
		}
		assert.Equal(t, []int{10, 5, 4, 3}, []int{len(team.Moves()[0]), len(team.Moves()[1]), len(team.Moves()[2]), len(team.Moves()[3])})
	}
}

func TestTeamRefusesWhatItsGhostsMayNotDo(t *testing.T) {
	turnBack := policy(func(obs pacman.Observation) (mazes.Move, error) {
		if heading := obs.Ghost(obs.Viewer().Index()).Heading; heading != mazes.Stop && obs.Viewer() == pacman.Ghost(0) {
			return heading.Reverse(), nil
		}
		return obs.Legal().First(), nil
	})
	play := func(behaviour pacman.Behaviour, agent agents.Agent) error {
		team, err := agents.NewTeam(func(int) (agents.Agent, error) { return agent, nil }, agents.Sharing{})
		require.NoError(t, err)
		_, err = agents.Play(t.Context(), withGhosts(t, rules.PacBuzz(), behaviour), always(mazes.Stop), 1, agents.DriveTeam(team))
		return err
	}
	require.NoError(t, play(ghosts.RandomWalk(), turnBack))
	require.ErrorContains(t, play(ghosts.Random(), turnBack), "cannot move")
	require.ErrorContains(t, play(ghosts.RandomWalk(), always(mazes.Stop)), "cannot move")
	require.ErrorContains(t, play(ghosts.Free(), turnBack), `cannot drive "free" ghosts`)
	require.ErrorContains(t, play(ghosts.Blinky(), turnBack), `cannot drive "blinky" ghosts`)
	require.Error(t, play(ghosts.Random(), nil))

	_, err := agents.NewTeam(func(int) (agents.Agent, error) { return turnBack, nil }, agents.Sharing{Delay: 2})
	require.ErrorContains(t, err, "share: true")
}

// In a game of the behaviour itself, each move of the scripted agent must be one that the engine could have made.
func TestScriptedMovesAsItsBehaviourDoes(t *testing.T) {
	for _, behaviour := range []pacman.Behaviour{ghosts.Wanderer(), ghosts.Direct(), ghosts.Behind()} {
		env, choices := withGhosts(t, rules.PacBuzz(), behaviour), 0
		model, scripted := env.Model(), &agents.Scripted{Behaviour: behaviour}
		for seed := range uint64(20) {
			var pac agents.Random
			require.NoError(t, pac.Start(t.Context(), agents.NewEpisode(env, pacman.Pacman, seed)))
			require.NoError(t, scripted.Start(t.Context(), agents.NewEpisode(env, pacman.Ghost(0), seed)))
			for s := env.Reset(seed); !s.Done(); {
				move, err := env.GhostMove(&s), error(nil)
				switch actor := model.Turn(&s.World); actor {
				case pacman.Pacman:
					move, err = pac.Act(t.Context(), env.Observe(s, actor))
				case pacman.Ghost(0):
					move, err = scripted.Act(t.Context(), env.Observe(s, actor))
					possible := model.Odds(&s.World).Possible()
					require.True(t, possible.Has(move), "%s moved %v at step %d", behaviour.Name, move, s.Steps())
					if possible != model.Legal(&s.World) {
						choices++
					}
				}
				require.NoError(t, err)
				_, err = env.TakeTurn(&s, move)
				require.NoError(t, err)
			}
		}
		assert.Positive(t, choices, behaviour.Name)
	}
}

func TestScriptedDrawsByItsBehavioursWeights(t *testing.T) {
	env := withGhosts(t, rules.PacBuzz(), ghosts.Random())
	scripted := agents.Scripted{Behaviour: pacman.Behaviour{New: func(pacman.Setting) pacman.Policy {
		return pacman.Policy{Weigh: func(pacman.View) pacman.Odds { return pacman.Odds{mazes.North: 9, mazes.East: 3, mazes.West: 1} }}
	}}}
	require.NoError(t, scripted.Start(t.Context(), agents.NewEpisode(env, pacman.Ghost(0), 1)))
	obs, east := env.Observe(env.Reset(1), pacman.Ghost(0)), 0
	for range 2000 {
		move, err := scripted.Act(t.Context(), obs)
		require.NoError(t, err)
		require.NotEqual(t, mazes.North, move, "a wall is there")
		if move == mazes.East {
			east++
		}
	}
	assert.InDelta(t, 1500, east, 80)
}
