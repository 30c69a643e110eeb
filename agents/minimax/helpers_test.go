package minimax_test

import (
	"iter"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pacrl/pacrl/agents/minimax"
	"github.com/pacrl/pacrl/internal/dice"
	"github.com/pacrl/pacrl/internal/testutil/fixture"
	"github.com/pacrl/pacrl/internal/testutil/mazetest"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
	"github.com/pacrl/pacrl/pacman/rules"
)

func newGame(t *testing.T, r pacman.Rules, maze *mazes.Maze) *pacman.Env {
	t.Helper()
	r.Pacman.Sight, r.MaxSteps = pacman.FullSight, 2000
	return fixture.Env(t, r, maze)
}

// byScore returns the options of the textbook's search.
func byScore(depth int) minimax.Options {
	return minimax.Options{Depth: depth, Nodes: 10_000_000, Evaluation: minimax.Score}
}

func solve(t *testing.T, env *pacman.Env, w pacman.World, m minimax.Method, o minimax.Options) minimax.Solution {
	t.Helper()
	solution, err := minimax.Solve(t.Context(), env.Model(), w, m, o)
	require.NoError(t, err)
	return solution
}

type position struct {
	env *pacman.Env
	pacman.State
}

// randomPositions yields states from random play, on random mazes under several rule sets.
func randomPositions(t *testing.T, count, maxGhosts int) iter.Seq2[int, position] {
	return func(yield func(int, position) bool) {
		sets := rules.All()[:5] // pacbot2's fastest ghosts make too large a tree
		for i := range count {
			seed := uint64(i)
			random := dice.New(seed)
			env := newGame(t, sets[i%len(sets)], mazetest.Sized(seed, 9, 1+random.IntN(maxGhosts)))
			s := env.Reset(seed)
			for range random.IntN(20) {
				if next, _ := env.Step(s, env.Model().Legal(&s.World).Pick(random.Uint32())); !next.Done() {
					s = next
				}
			}
			if !yield(i, position{env, s}) {
				return
			}
		}
	}
}
