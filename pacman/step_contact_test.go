package pacman_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pacrl/pacrl/internal/testutil/fixture"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
	"github.com/pacrl/pacrl/pacman/ghosts"
)

func TestHeadOnMeetingsCollide(t *testing.T) {
	for gap := range 6 {
		floor := strings.Repeat(" ", gap)
		wall := strings.Repeat("%", gap+6)
		for _, maze := range []*mazes.Maze{
			corridor(t, ".P"+floor+"G"),
			fixture.Maze(t, wall, "_G%.P_"+strings.ReplaceAll(floor, " ", "_"), wall), // they meet across the tunnel
		} {
			for speeds := range 25 {
				// A random ghost takes the step's fast lane, and a pusher does not.
				for _, ghost := range []pacman.Behaviour{pusher(mazes.West), ghosts.Random()} {
					r := plainRules(ghost)
					r.Paces[0].Pacman, r.Paces[0].Ghosts = 1+speeds%5, []int{1 + speeds/5}
					env := fixture.Env(t, r, maze)
					s := env.Reset(0)
					play(t, env, &s, strings.Repeat("E", gap+3))
					require.Equal(t, pacman.Lost, s.Outcome(), "%v\n%v", r.Paces[0], maze)
					require.Equal(t, s.Pacman(), s.Ghost(0).Cell)
					require.Equal(t, s.Pacman(), s.Events().DeathCell)
				}
			}
		}
	}
}

func TestEachGhostThatTouchesHimCostsTheDeathPenalty(t *testing.T) {
	r := plainRules(pusher(mazes.West), pusher(mazes.Stop))
	r.Scores.Death = -500
	env := fixture.Env(t, r, corridor(t, ".P21"))
	s := env.Reset(0)
	result := play(t, env, &s, ".E")
	assert.Equal(t, -1000, result.Reward)
	assert.EqualValues(t, 0, result.Killer)
}

func TestTheLastPelletUnderAGhost(t *testing.T) {
	for saves, want := range map[bool]pacman.Outcome{true: pacman.Won, false: pacman.Lost} {
		r := plainRules(pusher(mazes.West))
		r.Board.LastPelletSaves = saves
		env := fixture.Env(t, r, corridor(t, "P.G"))
		s := env.Reset(0)
		result := play(t, env, &s, ".E")
		assert.Equal(t, want, s.Outcome())
		assert.Equal(t, saves, result.Cleared)
	}
}

func TestGhostValuesClimbAndRestartWithEachPowerPellet(t *testing.T) {
	r := plainRules(pusher(mazes.Stop))
	r.House.Respawn = pacman.InHouse
	env := fixture.Env(t, r, fixture.Maze(t,
		"%%%%%%%%%%%%%",
		"%PoGGGoG . .%",
		"%%%%%%%%%%%-%",
		"%%%%%%%%%%% %",
		"%%%%%%%%%%%%%"))
	s := env.Reset(0)
	var rewards []int
	for range 6 {
		rewards = append(rewards, play(t, env, &s, "E").Reward)
	}
	assert.Equal(t, []int{50, 200, 400, 400, 50, 200}, rewards)
	assert.EqualValues(t, 1<<3, s.Events().GhostsEaten)
}

func TestWhereAnEatenGhostGoes(t *testing.T) {
	maze := fixture.Maze(t,
		"%%%%%%%%%",
		"%.Po G  %",
		"%%%%%%%-%",
		"%%%%%%% %",
		"%%%%%%%%%")
	eat := func(respawn pacman.Respawn) (*pacman.Env, pacman.State) {
		r := plainRules(pusher(mazes.West))
		r.House.Respawn, r.House.RespawnDelay = respawn, 3
		env := fixture.Env(t, r, maze)
		s := env.Reset(0)
		require.Equal(t, 200, play(t, env, &s, "EE").Reward)
		return env, s
	}
	_, s := eat(pacman.AtStart)
	assert.Equal(t, maze.GhostStarts()[0], s.Ghost(0).Cell)
	assert.True(t, s.Ghost(0).Dangerous())

	env, s := eat(pacman.InHouse)
	play(t, env, &s, "...")
	assert.Equal(t, maze.Home(), s.Ghost(0).Cell, "it rests for three ticks")

	env, s = eat(pacman.AsEyes)
	assert.Equal(t, pacman.Returning, s.Ghost(0).Status)
	assert.Zero(t, play(t, env, &s, "E").Reward, "eyes can neither kill nor be eaten")
	play(t, env, &s, "...")
	assert.Equal(t, maze.Home(), s.Ghost(0).Cell)
	assert.True(t, s.Ghost(0).Dangerous())
}
