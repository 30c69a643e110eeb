package external_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pacrl/pacrl/agents"
	"github.com/pacrl/pacrl/agents/agenttest"
	"github.com/pacrl/pacrl/agents/external"
	"github.com/pacrl/pacrl/internal/testutil/fixture"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
	"github.com/pacrl/pacrl/pacman/rules"
)

func teamEnv(t *testing.T) *pacman.Env {
	t.Helper()
	r := rules.Berkeley()
	r.MaxSteps, r.Ghosts.Sight = 2, pacman.CorridorSight
	return fixture.Env(t, r, fixture.Maze(t, twoRooms))
}

// playTeam has Pac-Man stand still against a program for each ghost, and returns the lines that ghost 2 logged.
func playTeam(t *testing.T, sharing agents.Sharing, role string) []string {
	t.Helper()
	folder := t.TempDir()
	team, err := agents.NewTeam(func(ghost int) (agents.Agent, error) {
		return external.New(optionsFor(role, filepath.Join(folder, fmt.Sprint(ghost))))
	}, sharing)
	require.NoError(t, err)
	_, err = agents.Play(t.Context(), teamEnv(t), newAgent(t, optionsFor("say", ".")), 1, agents.DriveTeam(team))
	require.NoError(t, err)
	require.NoError(t, team.Close())
	log, err := os.ReadFile(filepath.Join(folder, "1"))
	require.NoError(t, err)
	return strings.Split(strings.TrimSpace(string(log)), "\n")
}

func TestKeepsTheContractOfATeam(t *testing.T) {
	create := func(int) (*external.Agent, error) { return external.New(optionsFor("watch")) }
	require.NoError(t, agenttest.CheckTeam(t.Context(), create, teamEnv(t)))
}

func TestAGhostThatDoesNotAskGetsOnlyItsMoves(t *testing.T) {
	lines := playTeam(t, agents.Sharing{Share: true}, "log")
	require.Len(t, lines, 3)
	assert.Contains(t, lines[1], `"type":"act"`)
	assert.NotContains(t, lines[1]+lines[2], "shared")
}

func TestWatchMessagesAreAsDocumented(t *testing.T) {
	lines := playTeam(t, agents.Sharing{Share: true, Delay: 1}, "watch-log")
	require.Len(t, lines, 5)
	assert.Contains(t, lines[0], `"share":true,"delay":1`)
	const own = `"step": 1, "level": 0, "score": -1, "lives": 1, "power": 0, "legal": "EW", "pacman": null, "heading": ".",
		"ghosts": [null, {"at": [4, 3], "heading": ".", "scared": 0, "dangerous": true}], "fruit": null,
		"pellets_left": 7, "power_pellets_left": 1, "pellets": [[1, 3], [2, 3], [3, 3], [5, 3]], "power_pellets": [],
		"in_sight": [[1, 3], [2, 3], [3, 3], [4, 3], [5, 3]]`
	assert.JSONEq(t, `{"type": "watch", `+own+`}`, lines[1], "nothing is due yet")
	before, shared, _ := strings.Cut(lines[3], `"shared":`)
	assert.Contains(t, before, `"type":"watch","step":2`)
	assert.JSONEq(t, `[{"step": 1, "level": 0, "score": -1, "lives": 1, "power": 0, "legal": "W", "pacman": [1, 1], "heading": ".",
		"ghosts": [{"at": [5, 1], "heading": ".", "scared": 0, "dangerous": true}, null], "fruit": null,
		"pellets_left": 7, "power_pellets_left": 1, "pellets": [[2, 1], [4, 1]], "power_pellets": [[3, 1]],
		"in_sight": [[1, 1], [2, 1], [3, 1], [4, 1], [5, 1]]}, {`+own+`}]`, strings.TrimSuffix(shared, "}"))

	assert.NotContains(t, strings.Join(playTeam(t, agents.Sharing{}, "watch-log"), ""), "share")
}

func TestAReplyToWatchMayHaveABelief(t *testing.T) {
	env := teamEnv(t)
	obs := env.Observe(env.Reset(1), pacman.Ghost(0))
	watch := func(reply string) (*external.Agent, error) {
		agent := newAgent(t, optionsFor("watch-say", reply))
		require.NoError(t, agent.Start(t.Context(), agents.NewEpisode(env, pacman.Ghost(0), 1)))
		return agent, agent.Watch(t.Context(), &obs, nil)
	}
	agent, err := watch(`{"belief": [[1, 1, 1], [2, 1, 2], [2.0, 1, 1]]}`)
	require.NoError(t, err)
	assert.InDelta(t, 0.75, agent.PacmanBelief()[obs.Maze().At(mazes.Point{X: 2, Y: 1})], 1e-12)
	require.NoError(t, agent.Start(t.Context(), agents.NewEpisode(env, pacman.Ghost(0), 1)))
	assert.Nil(t, agent.PacmanBelief(), "it is the last episode's")

	for _, reply := range []string{"ready", `{}`, `{"belief": [[1, 1, 0]]}`} {
		agent, err = watch(reply)
		require.NoError(t, err)
		assert.Nil(t, agent.PacmanBelief())
	}
	for _, entry := range []string{"[0, 0, 1]", "[99, 1, 1]", "[1.5, 1, 1]", "[1, 1, -1]", "[1, 1]", "[1, 1, 1e308], [2, 1, 1e308]"} {
		_, err = watch(`{"belief": [` + entry + `]}`)
		assert.ErrorContains(t, err, "each entry is x and y of an open cell", entry)
	}
	agent, err = watch("N")
	require.ErrorContains(t, err, "the reply to a watch message is")
	assert.ErrorContains(t, agent.Watch(t.Context(), &obs, nil), "is not running")
}
