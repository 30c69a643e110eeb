package minimax_test

import (
	"context"
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pacrl/pacrl/agents/minimax"
	"github.com/pacrl/pacrl/internal/testutil/fixture"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
	"github.com/pacrl/pacrl/pacman/ghosts"
	"github.com/pacrl/pacrl/pacman/rules"
)

var worstCaseMethods = []minimax.Method{minimax.Minimax, minimax.AlphaBeta, minimax.Deepening}

func TestBerkeleyValues(t *testing.T) {
	for name, want := range map[string]struct{ worst, mean [4]float64 }{
		"minimaxClassic": {[4]float64{9, 8, 7, -492}, [4]float64{9, 8, 7, 326.125}},
		"trappedClassic": {[4]float64{-1, -2, -501, -501}, [4]float64{-1, -2, -252.5, -253}},
		"smallClassic":   {[4]float64{9, 18, 27, 36}, [4]float64{9, 18, 27, 36}},
		"mediumClassic":  {[4]float64{9, 18, 27, 36}, [4]float64{9, 18, 27, 36}},
	} {
		env := newGame(t, rules.Berkeley(), fixture.Layout(t, name))
		for i := range 4 {
			start, o := env.Model().Start(), byScore(i+1)
			for _, m := range worstCaseMethods {
				assert.Equal(t, want.worst[i], solve(t, env, start, m, o).Value, "%s on %s, depth %d", m, name, o.Depth)
			}
			assert.Equal(t, want.mean[i], solve(t, env, start, minimax.Expectimax, o).Value, "%s, depth %d", name, o.Depth)
		}
	}
}

// The ghost goes west or east with even odds, and cannot turn back. West kills
// Pac-Man on move 1 if he goes east, or on move 2 if he waits. If it goes east
// he can follow it and win on move 3.
func TestAGambleWorkedByHand(t *testing.T) {
	env := newGame(t, rules.Berkeley(), fixture.Maze(t,
		"%%%%%%%%%",
		"%P G.   %",
		"%%%%%%%%%"))
	const earlyDeath, win = -1 - 500, -3 + 10 + 500
	for _, m := range worstCaseMethods {
		got := solve(t, env, env.Model().Start(), m, byScore(3))
		assert.Equal(t, minimax.Solution{Value: earlyDeath, Move: mazes.East, Nodes: got.Nodes}, got, m)
	}
	assert.Equal(t, (earlyDeath+win)/2.0, solve(t, env, env.Model().Start(), minimax.Expectimax, byScore(3)).Value)
}

func TestPruningKeepsTheValueAndTheMove(t *testing.T) {
	nodes := map[minimax.Method]int{}
	for i, p := range randomPositions(t, 300, 3) {
		o := byScore([]int{1: 4, 2: 2, 3: 2}[p.Ghosts()])
		if p.GhostPeriod(0) < p.PacmanPeriod() {
			o.Depth /= 2 // fast ghosts double the tree's height
		}
		if o.Focus = i%3 == 0; i%4 < 2 {
			o.Evaluation = minimax.Heuristic
		}
		want := solve(t, p.env, p.World, minimax.Minimax, o)
		for _, m := range worstCaseMethods[1:] {
			got := solve(t, p.env, p.World, m, o)
			require.Equal(t, want.Value, got.Value, "%s, position %d", m, i)
			require.Equal(t, want.Move, got.Move, "%s, position %d", m, i)
			nodes[m] += got.Nodes
		}
		nodes[minimax.Minimax] += want.Nodes
	}
	assert.Less(t, 2*nodes[minimax.AlphaBeta], nodes[minimax.Minimax])
}

// Transpositions, and the bounds stored for them, only matter in deep trees.
func TestDeepeningMatchesAlphaBetaInDeepTrees(t *testing.T) {
	plain, ordered := 0, 0
	for i, p := range randomPositions(t, 60, 1) {
		o := byScore(6)
		o.Evaluation, o.Focus = minimax.Heuristic, i%2 == 0
		want, got := solve(t, p.env, p.World, minimax.AlphaBeta, o), solve(t, p.env, p.World, minimax.Deepening, o)
		require.Equal(t, want.Value, got.Value, "position %d", i)
		require.Equal(t, want.Move, got.Move, "position %d", i)
		plain, ordered = plain+want.Nodes, ordered+got.Nodes
	}
	assert.Less(t, 2*ordered, plain)
}

func TestExpectimaxMatchesTheMeanOfPlayedSteps(t *testing.T) {
	const samples = 2000
	// Where the ghosts end up is all that counts, so wrong odds would show.
	places := func(w *pacman.World) (sum float64) {
		for i := range w.Ghosts() {
			sum += float64(w.Ghost(i).Cell % 2)
		}
		return sum / float64(w.Ghosts())
	}
	r := rules.Berkeley()
	r.Ghosts.Team = []pacman.Behaviour{ghosts.Directional()}
	uneven := 0
	for i, p := range randomPositions(t, 30, 3) {
		env := p.env
		if i%2 == 0 {
			env = newGame(t, r, p.Maze())
			p.State = env.Reset(0)
		}
		got := solve(t, env, p.World, minimax.Expectimax, minimax.Options{Depth: 1, Nodes: 1000, Evaluate: places})
		mean := 0.0
		for seed := range uint64(samples) {
			w := p.World
			env.Model().Advance(&w, got.Move, seed)
			mean += places(&w) / samples
		}
		require.InDelta(t, mean, got.Value, 0.04, "position %d", i)
		if math.Abs(got.Value*12-math.Round(got.Value*12)) > 0.01 {
			uneven++
		}
	}
	assert.Greater(t, uneven, 3)
}

func TestADepthIsOneMoveOfPacmanAtAnyGhostSpeed(t *testing.T) {
	for _, r := range rules.All() {
		env, leaves := newGame(t, r, fixture.Maze(t, "classic")), 0
		o := byScore(2)
		o.Evaluate = func(w *pacman.World) float64 {
			leaves++
			require.Equal(t, 2, w.Steps(), r.Name)
			require.Equal(t, pacman.Pacman, env.Model().Turn(w), r.Name)
			return 0
		}
		solve(t, env, env.Model().Start(), minimax.Expectimax, o)
		assert.Positive(t, leaves)
	}
}

// A far ghost cannot change the score within the depth.
func TestFocusSavesNodesAndKeepsTheScoreValue(t *testing.T) {
	all, focused := 0, 0
	for i, p := range randomPositions(t, 200, 3) {
		for _, m := range []minimax.Method{minimax.AlphaBeta, minimax.Expectimax} {
			o := byScore(2)
			want := solve(t, p.env, p.World, m, o)
			o.Focus = true
			got := solve(t, p.env, p.World, m, o)
			require.InDelta(t, want.Value, got.Value, 1e-9, "%s, position %d", m, i)
			all, focused = all+want.Nodes, focused+got.Nodes
		}
	}
	assert.Less(t, focused, all*3/4)
}

func TestSolveRefusesWhatItCannotDo(t *testing.T) {
	env, other := newGame(t, rules.Berkeley(), fixture.Maze(t, "small")), newGame(t, rules.Berkeley(), fixture.Maze(t, "tiny"))
	model, start := env.Model(), env.Model().Start()
	ghostsTurn := start
	model.Apply(&ghostsTurn, mazes.Stop)
	for want, call := range map[string]struct {
		world   pacman.World
		method  minimax.Method
		options minimax.Options
	}{
		`did you mean "alphabeta"`: {start, "alpha-beta", byScore(1)},
		"depth is 0":               {start, minimax.Minimax, byScore(0)},
		"more than 100 nodes":      {start, minimax.Deepening, minimax.Options{Depth: 1000, Nodes: 100, Evaluation: minimax.Score}},
		"Pac-Man's turn":           {ghostsTurn, minimax.Minimax, byScore(1)},
		"a game's model":           {pacman.World{}, minimax.Minimax, byScore(1)},
		"one of its worlds":        {other.Model().Start(), minimax.Minimax, byScore(1)},
	} {
		_, err := minimax.Solve(t.Context(), model, call.world, call.method, call.options)
		assert.ErrorContains(t, err, want)
	}

	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := minimax.Solve(ctx, model, start, minimax.Minimax, byScore(100))
	assert.ErrorIs(t, err, context.Canceled)
}
