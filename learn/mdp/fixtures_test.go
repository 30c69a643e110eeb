package mdp_test

import (
	"iter"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pacrl/pacrl/internal/testutil/fixture"
	"github.com/pacrl/pacrl/learn/mdp"
	"github.com/pacrl/pacrl/pacman"
)

var methods = []mdp.Method{mdp.ValueIteration, mdp.PolicyIteration, mdp.LinearProgram}

// listed is an MDP that is written out in full, by state and action.
type listed [][]action

type action struct {
	reward float64
	to     []outcome
}

type outcome struct {
	next        int
	probability float64
}

func sure(reward float64, next int) action { return action{reward, []outcome{{next, 1}}} }

func (l listed) States() int             { return len(l) }
func (l listed) Actions(s int) int       { return len(l[s]) }
func (l listed) Reward(s, a int) float64 { return l[s][a].reward }
func (l listed) Transitions(s, a int) iter.Seq2[int, float64] {
	return func(yield func(int, float64) bool) {
		for _, o := range l[s][a].to {
			if !yield(o.next, o.probability) {
				return
			}
		}
	}
}

func solveOptions(method mdp.Method, gamma float64) mdp.SolveOptions {
	options := mdp.DefaultSolveOptions()
	options.Method, options.Gamma = method, gamma
	return options
}

func solve(tb testing.TB, m mdp.MDP, method mdp.Method, gamma float64) *mdp.Solution {
	tb.Helper()
	solution, err := mdp.Solve(tb.Context(), m, solveOptions(method, gamma))
	require.NoError(tb, err)
	return solution
}

// newEnv makes a game with full sight, on a built-in maze, a file or a maze's text.
func newEnv(tb testing.TB, rules pacman.Rules, maze string) *pacman.Env {
	tb.Helper()
	rules.Pacman.Sight = pacman.FullSight
	return fixture.Env(tb, rules, fixture.Maze(tb, maze))
}

func enumerate(tb testing.TB, env *pacman.Env, objective mdp.Objective) *mdp.Game {
	tb.Helper()
	options := mdp.DefaultGameOptions()
	options.Objective = objective
	game, err := mdp.Enumerate(tb.Context(), env.Model(), options)
	require.NoError(tb, err)
	return game
}
