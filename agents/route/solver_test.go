package route_test

import (
	"context"
	"errors"
	"math/rand/v2"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pacrl/pacrl/agents/route"
	"github.com/pacrl/pacrl/internal/testutil/fixture"
	"github.com/pacrl/pacrl/internal/testutil/mazetest"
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
	for seed := range uint64(40) {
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

// room returns a square room with no inner walls, full of pellets.
func room(t testing.TB, side int) *mazes.Maze {
	t.Helper()
	wall, floor := strings.Repeat("%", side+2)+"\n", "%"+strings.Repeat(".", side)+"%\n"
	return fixture.Maze(t, wall+strings.Replace(strings.Repeat(floor, side), ".", "P", 1)+wall)
}

func TestEveryMethodTakesTheTunnel(t *testing.T) {
	m := fixture.Maze(t,
		"%%%%%%%%%%%",
		" P      .  ",
		"%%%%%%%%%%%")
	for _, method := range route.Methods() {
		r, err := method.Solve(t.Context(), route.Path(m), 0)
		require.NoError(t, err, method)
		assert.Equal(t, "WWWW", r.Letters(), method)
	}
}

func TestBoundsHoldAtEveryBudget(t *testing.T) {
	p := scatter(fixture.Maze(t, "small"), 3, 7)
	want, err := route.BFS.Solve(t.Context(), p, 0)
	require.NoError(t, err)
	for _, method := range route.Methods() {
		unproven := 0
		for budget := 1; ; budget *= 3 {
			r, err := method.Solve(t.Context(), p, budget)
			require.LessOrEqual(t, r.Work, budget, method)
			require.LessOrEqual(t, r.LowerBound, len(want.Moves), method)
			if r.Moves == nil {
				require.ErrorIs(t, err, route.ErrBudget, method)
				require.False(t, r.Optimal, method)
			} else {
				require.NoError(t, err, method)
				requireSolves(t, p, r)
			}
			if r.Optimal || method == route.Nearest && err == nil {
				break
			}
			unproven++
		}
		assert.Positive(t, unproven, method)
	}
}

func TestAnEndedContextIsAnError(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	for _, method := range route.Methods() {
		_, err := method.Solve(ctx, scatter(fixture.Maze(t, "small"), 3, 9), 0)
		assert.ErrorIs(t, err, context.Canceled, method)
	}
	r, _ := route.Auto.Solve(ctx, route.Pellets(fixture.Maze(t, "classic")), 0)
	requireSolves(t, route.Pellets(fixture.Maze(t, "classic")), r)
}

func TestARefusalNamesAMethodThatFits(t *testing.T) {
	classic := route.Pellets(fixture.Maze(t, "classic"))
	for _, method := range []route.Method{route.BFS, route.AStar, route.Deepening, route.SAT, route.GraphPlan, route.IP} {
		_, err := method.Solve(t.Context(), classic, 0)
		require.ErrorIs(t, err, route.ErrUnsuited, method)
		assert.Regexp(t, "240 targets, over its limit of .*; use corridors", err)
	}
	_, err := route.Corridors.Solve(t.Context(), route.Pellets(room(t, 18)), 0)
	assert.ErrorContains(t, err, "use branch-and-bound")
	_, err = route.BranchAndBound.Solve(t.Context(), route.Pellets(room(t, 40)), 0)
	assert.ErrorContains(t, err, "use nearest")
	_, err = route.GraphPlan.Solve(t.Context(), route.Path(room(t, 80)), 0)
	assert.ErrorContains(t, err, "use bfs")
	_, err = route.Corridors.Solve(t.Context(), route.Path(room(t, 3)), 0)
	assert.ErrorContains(t, err, "use bfs")
}

func TestAutoAnswersAtAnySize(t *testing.T) {
	for side, want := range map[int]route.Method{18: route.BranchAndBound, 100: route.Nearest} {
		p := route.Pellets(room(t, side))
		r, err := route.Auto.Solve(t.Context(), p, 0)
		require.NoError(t, err)
		requireSolves(t, p, r)
		assert.Equal(t, want, r.Method)
		assert.Equal(t, side*side-1, r.LowerBound)
	}
}

func TestSolversAgreeWithThemselvesAcrossGoroutines(t *testing.T) {
	p := scatter(fixture.Maze(t, "small"), 3, 5)
	for _, method := range route.Methods() {
		var routes [4]route.Route
		var all sync.WaitGroup
		for i := range routes {
			all.Go(func() { routes[i], _ = method.Solve(t.Context(), p, 0) })
		}
		all.Wait()
		for _, r := range routes {
			requireSolves(t, p, r)
			assert.Equal(t, routes[0], r)
		}
	}
}

func TestBadProblemsAreErrors(t *testing.T) {
	m := fixture.Maze(t,
		"%%%%%%%",
		"%P .% %",
		"%%%%%%%")
	classic := fixture.Maze(t, "classic")
	for want, p := range map[string]route.Problem{
		"no maze":             {},
		"the start, -1":       {Maze: m, Start: mazes.NoCell},
		"target 1, 99":        {Maze: m, Targets: []mazes.Cell{1, 99}},
		"cannot reach [5, 1]": {Maze: m, Targets: []mazes.Cell{1, 3}},
		"no pellet or other":  {Maze: m, Targets: []mazes.Cell{3}, Any: true},
		"ghost house":         {Maze: classic, Start: classic.Home()},
	} {
		_, err := route.Auto.Solve(t.Context(), p, 0)
		assert.ErrorContains(t, err, want)
	}
	_, err := route.Method("a-star").Solve(t.Context(), route.Path(m), 0)
	assert.ErrorContains(t, err, `did you mean "astar"`)
	_, err = route.BFS.Solve(t.Context(), route.Path(m), -1)
	assert.ErrorContains(t, err, "budget")
}

func TestCorners(t *testing.T) {
	for name, m := range map[string]*mazes.Maze{"with a tunnel": fixture.Maze(t, "arcade"), "plain": fixture.Maze(t, "tiny")} {
		p, err := route.Corners(m)
		require.NoError(t, err, name)
		right, bottom := m.Width()-2, m.Height()-2
		at := func(x, y int) mazes.Cell { return m.At(mazes.Point{X: x, Y: y}) }
		assert.Equal(t, []mazes.Cell{at(1, 1), at(right, 1), at(1, bottom), at(right, bottom)}, p.Targets, name)
	}
	_, err := route.Corners(fixture.Maze(t,
		"%%%%%",
		"%P %%",
		"%  .%",
		"%%%%%"))
	require.ErrorIs(t, err, route.ErrNoRoute)
	assert.ErrorContains(t, err, "[3, 1] is a wall")
}
