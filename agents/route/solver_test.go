package route_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pacrl/pacrl/agents/route"
	"github.com/pacrl/pacrl/internal/mazetest"
	"github.com/pacrl/pacrl/mazes"
)

// requireSolves walks the route through the maze, and checks that it is done
// with its last move and no sooner.
func requireSolves(t testing.TB, p route.Problem, r route.Route) {
	t.Helper()
	left := map[mazes.Cell]bool{}
	for _, c := range p.Targets {
		left[c] = true
	}
	visit := func(c mazes.Cell) {
		if left[c] && p.Any {
			clear(left)
		}
		delete(left, c)
	}
	at := p.Start
	visit(at)
	for i, move := range r.Moves {
		if at = p.Maze.Next(at, move); at == mazes.NoCell || len(left) == 0 {
			require.FailNow(t, "blocked or needless move", "%s, move %d of %s in\n%s", r.Method, i, r.Letters(), p.Maze)
		}
		visit(at)
	}
	require.Empty(t, left, "%s: %s in\n%s", r.Method, r.Letters(), p.Maze)
	require.LessOrEqual(t, r.LowerBound, len(r.Moves), r.Method)
	require.Equal(t, r.LowerBound == len(r.Moves), r.Optimal, r.Method)
}

// scatter returns a problem with some random targets, which may repeat or be the start.
func scatter(m *mazes.Maze, seed uint64, targets int) route.Problem {
	p := route.Problem{Maze: m, Start: m.PacmanStart()}
	var reachable []mazes.Cell
	for c, d := range m.DistancesFrom(p.Start) {
		if d != mazes.Unreachable {
			reachable = append(reachable, mazes.Cell(c))
		}
	}
	random := rand.New(rand.NewPCG(seed, 0))
	for range targets {
		p.Targets = append(p.Targets, reachable[random.IntN(len(reachable))])
	}
	return p
}

func TestEveryMethodMatchesBreadthFirstSearch(t *testing.T) {
	solved := map[route.Method]int{}
	for seed := range uint64(120) {
		p := scatter(mazetest.Sized(seed, 9, 0), seed, 1+int(seed%7))
		p.Any = seed%5 == 0
		want, err := route.BFS.Solve(t.Context(), p, 0)
		require.NoError(t, err)
		for _, method := range route.Methods() {
			got, err := method.Solve(t.Context(), p, 0)
			if p.Any && errors.Is(err, route.ErrUnsuited) {
				continue
			}
			require.NoError(t, err, "%s, seed %d", method, seed)
			requireSolves(t, p, got)
			require.LessOrEqual(t, got.LowerBound, len(want.Moves), "%s, seed %d", method, seed)
			if method != route.Nearest {
				require.True(t, got.Optimal, "%s, seed %d", method, seed)
			}
			solved[method]++
		}
	}
	for _, method := range route.Methods() {
		assert.Greater(t, solved[method], 90, method)
	}
}

// Past the reach of breadth-first search, the three strong methods share no
// idea and so check each other.
func TestStrongMethodsAgreeOnManyTargets(t *testing.T) {
	for seed := range uint64(strongSeeds) {
		p := scatter(mazetest.Sized(seed, 14, 0), seed, 10+int(seed%20))
		want, err := route.Corridors.Solve(t.Context(), p, 0)
		require.NoError(t, err)
		requireSolves(t, p, want)
		require.True(t, want.Optimal, "seed %d", seed)
		methods := []route.Method{route.BranchAndBound}
		if seed%20 < 8 {
			methods = append(methods, route.IP)
		}
		for _, method := range methods {
			got, err := method.Solve(t.Context(), p, 0)
			require.NoError(t, err, "%s, seed %d", method, seed)
			requireSolves(t, p, got)
			require.True(t, got.Optimal, "%s, seed %d", method, seed)
			require.Len(t, got.Moves, len(want.Moves), "%s, seed %d", method, seed)
		}
	}
}

const strongSeeds = 60

var _ = fmt.Sprint
var _ = slices.Clone[[]int]
