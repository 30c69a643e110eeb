package pack_test

import (
	"crypto/sha256"
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pacrl/pacrl/agents"
	"github.com/pacrl/pacrl/agents/agenttest"
	"github.com/pacrl/pacrl/agents/greedy"
	"github.com/pacrl/pacrl/agents/pack"
	"github.com/pacrl/pacrl/internal/testutil/fixture"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
	"github.com/pacrl/pacrl/pacman/ghosts"
	"github.com/pacrl/pacrl/pacman/rules"
)

func newTeam(t *testing.T, options pack.Options) *agents.Team {
	t.Helper()
	team, err := agents.NewTeam(func(int) (agents.Agent, error) { return pack.New(options) }, agents.Sharing{Share: true})
	require.NoError(t, err)
	return team
}

func TestKeepsTheContractOfATeam(t *testing.T) {
	require.NoError(t, agenttest.CheckTeam(t.Context(), func(int) (*pack.Ghost, error) { return pack.New(pack.DefaultOptions()) }))
}

// The second ghost is nearer to Pac-Man by the way that the first is already coming.
func TestASecondGhostTakesTheOtherWayRound(t *testing.T) {
	r := rules.Berkeley()
	r.Ghosts.Team = []pacman.Behaviour{ghosts.RandomWalk()}
	env := fixture.Env(t, r, fixture.Maze(t,
		"%%%%%%%%%",
		"%P..1.2.%",
		"%.%%%%%.%",
		"%.......%",
		"%%%%%%%%%"))
	firstMoves := func(options pack.Options) []string {
		team, s := newTeam(t, options), env.Reset(1)
		require.NoError(t, team.Start(t.Context(), env, 1))
		_, err := team.Step(t.Context(), &s, mazes.Stop)
		require.NoError(t, err)
		return team.Moves()
	}
	options := pack.DefaultOptions()
	options.Noise = 0
	assert.Equal(t, []string{"W", "E"}, firstMoves(options))
	options.RoomWeight = 0
	assert.Equal(t, []string{"W", "W"}, firstMoves(options))
}

func TestCatchesBuzzDownCorridors(t *testing.T) {
	r := rules.PacBuzz()
	r.Ghosts.Team, r.MaxSteps = []pacman.Behaviour{ghosts.RandomWalk()}, 1000
	env, team, caught := fixture.Env(t, r, fixture.Maze(t, "classic")), newTeam(t, pack.DefaultOptions()), 0
	buzz, err := greedy.New(greedy.DefaultBuzzOptions())
	require.NoError(t, err)
	for seed := range uint64(10) {
		end, err := agents.Play(t.Context(), env, buzz, seed, agents.DriveTeam(team))
		require.NoError(t, err)
		if end.Outcome() == pacman.Lost {
			caught++
		}
	}
	assert.GreaterOrEqual(t, caught, 9, "its own ghosts catch buzz in a quarter of games")
}

// .ci/determinism runs this on other processors. The hash has every move, and the bits of every belief.
func TestPinnedTeams(t *testing.T) {
	r := rules.PacBuzz()
	r.Ghosts.Team, r.MaxSteps = []pacman.Behaviour{ghosts.RandomWalk()}, 150
	env, team, hash := fixture.Env(t, r, fixture.Maze(t, "classic")), newTeam(t, pack.DefaultOptions()), sha256.New()
	buzz, err := greedy.New(greedy.DefaultBuzzOptions())
	require.NoError(t, err)
	for seed := range uint64(3) {
		_, err := agents.Play(t.Context(), env, buzz, seed, agents.DriveTeam(team), agents.OnStep(func(agents.Step) error {
			_, err := fmt.Fprint(hash, team.Moves(), team.PacmanBelief())
			return err
		}))
		require.NoError(t, err)
	}
	assert.Equal(t, "469ec9135dcbb378", fmt.Sprintf("%.8x", hash.Sum(nil)))
}

func TestRefusesMisuse(t *testing.T) {
	_, err := pack.New(pack.Options{})
	require.ErrorContains(t, err, "places")

	ghost, err := pack.New(pack.DefaultOptions())
	require.NoError(t, err)
	env := fixture.Env(t, rules.PacBuzz(), fixture.Maze(t, "classic"))
	_, err = agents.Play(t.Context(), env, ghost, 1)
	require.ErrorContains(t, err, "plays only ghosts")
	_, err = agents.Play(t.Context(), env, &agents.Random{}, 1, agents.DriveGhost(0, ghost))
	require.ErrorContains(t, err, "DriveTeam")
}
