package rulebased_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pacrl/pacrl/agents"
	"github.com/pacrl/pacrl/agents/rulebased"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
)

const north, east, south, west, stop = mazes.North, mazes.East, mazes.South, mazes.West, mazes.Stop

// decide shows an agent a game in which Pac-Man makes the given moves, and
// returns it with its choice for the next.
func decide(t *testing.T, text string, env *pacman.Env, seed uint64, moves ...mazes.Move) (*rulebased.Agent, mazes.Move) {
	t.Helper()
	agent, err := rulebased.New(rulebased.Options{Text: text})
	require.NoError(t, err)
	require.NoError(t, agent.Start(t.Context(), agents.NewEpisode(env, pacman.Pacman, seed)))
	for s := env.Reset(seed); ; moves = moves[1:] {
		choice, err := agent.Act(t.Context(), env.Observe(s, pacman.Pacman))
		require.NoError(t, err)
		if len(moves) == 0 {
			return agent, choice
		}
		s, _ = env.Step(s, moves[0])
	}
}

// choices returns every move that the rules make there, over some seeds.
func choices(t *testing.T, text string, env *pacman.Env, moves ...mazes.Move) string {
	t.Helper()
	var all mazes.Moves
	for seed := range uint64(30) {
		_, choice := decide(t, text, env, seed, moves...)
		all = all.With(choice)
	}
	return all.String()
}

// holds reports whether a condition is true of a move.
func holds(t *testing.T, condition, move string, env *pacman.Env, moves ...mazes.Move) bool {
	t.Helper()
	agent, _ := decide(t, "rules:\n- move: "+move+"\n  when: |\n    "+condition, env, 0, moves...)
	return agent.Rule() != ""
}
