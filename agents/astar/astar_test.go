package astar_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gonum.org/v1/gonum/graph/path"
	"gonum.org/v1/gonum/graph/simple"

	"github.com/pacrl/pacrl/agents"
	"github.com/pacrl/pacrl/agents/agenttest"
	"github.com/pacrl/pacrl/agents/astar"
	"github.com/pacrl/pacrl/internal/check"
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

func scene(t *testing.T, rows ...string) *pacman.Env {
	t.Helper()
	return newGame(t, rules.Berkeley(), fixture.Maze(t, rows...))
}

func started(t *testing.T, env *pacman.Env, o astar.Options) *astar.Agent {
	t.Helper()
	agent, err := astar.New(o)
	require.NoError(t, err)
	require.NoError(t, agent.Start(t.Context(), agents.NewEpisode(env, pacman.Pacman, 0)))
	return agent
}

func act(t *testing.T, agent *astar.Agent, env *pacman.Env, s pacman.State) mazes.Move {
	t.Helper()
	move, err := agent.Act(t.Context(), env.Observe(s, pacman.Pacman))
	require.NoError(t, err)
	return move
}

// publishedCost works a cell's cost out afresh from the rule.
func publishedCost(w *pacman.World, o astar.Options, cell mazes.Cell) float64 {
	maze, cost := w.Maze(), o.EmptyCost
	if w.Item(cell) == mazes.Pellet {
		cost = o.PelletCost
	}
	for i := range w.Ghosts() {
		ghost := w.Ghost(i).Cell
		if w.ScaredMoves(i) > 1 {
			continue
		}
		for move := range mazes.Stop + 1 {
			if maze.Neighbour(ghost, move) == cell {
				return float64(o.GhostCost)
			}
		}
		a, b := maze.Point(ghost), maze.Point(cell)
		if dx, dy := a.X-b.X, a.Y-b.Y; dx*dx == 1 && dy*dy == 1 {
			cost = o.DiagonalCost
		}
	}
	return float64(cost)
}

func TestPathsAreAsCheapAsDijkstras(t *testing.T) {
	checked, pastGhosts := 0, 0
	for seed := range uint64(150) {
		o, random := astar.DefaultOptions(), dice.New(seed)
		if seed%3 == 0 {
			o.GhostCost, o.DiagonalCost = 1+random.IntN(30), 1+random.IntN(30)
			o.PelletCost, o.EmptyCost = 1+random.IntN(30), 1+random.IntN(30)
		}
		env := newGame(t, rules.Berkeley(), mazetest.Random(seed))
		agent := started(t, env, o)
		for s := env.Reset(seed); !s.Done() && s.Steps() < 25; {
			move, maze := act(t, agent, env, s), s.Maze()
			if agent.Goal() == mazes.NoCell {
				break
			}
			backwards := simple.NewWeightedDirectedGraph(0, math.Inf(1))
			for cell := range mazes.Cell(maze.Cells()) {
				for exit := range maze.Exits(cell).All() {
					if next := maze.Next(cell, exit); next != cell {
						backwards.SetWeightedEdge(simple.WeightedEdge{F: simple.Node(next), T: simple.Node(cell), W: publishedCost(&s.World, o, next)})
					}
				}
			}
			toGoal, values := path.DijkstraFrom(simple.Node(agent.Goal()), backwards), agent.Values()
			for exit := range maze.Exits(s.Pacman()).All() {
				next := maze.Next(s.Pacman(), exit)
				want := publishedCost(&s.World, o, next) + toGoal.WeightTo(int64(next))
				require.Equal(t, want, -values.Of[exit], "seed %d, step %d, move %v", seed, s.Steps(), exit)
				if want > 99 {
					pastGhosts++
				}
			}
			require.Equal(t, toGoal.WeightTo(int64(s.Pacman())), -values.Of[move], "seed %d, step %d", seed, s.Steps())
			checked++
			env.StepInPlace(&s, move)
		}
	}
	assert.Greater(t, checked, 1000)
	assert.Greater(t, pastGhosts, 100)
}

func TestBesideOneGhostOverridesDiagonalToAnother(t *testing.T) {
	for _, ghosts := range []string{"%%12%%%%", "%%21%%%%"} {
		env := scene(t,
			"%%%%%%%%",
			ghosts,
			"%P    .%",
			"%%%%%%%%")
		agent := started(t, env, astar.DefaultOptions())
		act(t, agent, env, env.Reset(0))
		assert.Equal(t, -float64(99+99+50+5+1), agent.Values().Of[mazes.East])
	}
}

func TestALongWayRoundBeatsPassingAGhost(t *testing.T) {
	env := scene(t,
		"%%%%%%%%%",
		"%P  G  .%",
		"% %%%%% %",
		"%       %",
		"%%%%%%%%%")
	assert.Equal(t, mazes.South, act(t, started(t, env, astar.DefaultOptions()), env, env.Reset(0)))
}

func TestPacmanBacksAwayIfEveryPelletIsGuarded(t *testing.T) {
	env := scene(t, "%%%%%%%", "% P.G.%", "%%%%%%%")
	agent := started(t, env, astar.DefaultOptions())
	assert.Equal(t, mazes.West, act(t, agent, env, env.Reset(0)))
	assert.Equal(t, mazes.NoCell, agent.Goal())
}

func TestScaredGhostsComeBeforePellets(t *testing.T) {
	env := scene(t, "%%%%%%%%%%%", "%.Po     G%", "%%%%%%%%%%%")
	powered, _ := env.Step(env.Reset(0), mazes.East)
	o := astar.DefaultOptions()
	assert.Equal(t, mazes.East, act(t, started(t, env, o), env, powered))

	waking := powered
	ghost := waking.Ghost(0)
	ghost.Scared = 1
	require.NoError(t, waking.SetGhost(0, ghost))
	assert.Equal(t, mazes.West, act(t, started(t, env, o), env, waking))

	o.Hunt = false
	assert.Equal(t, mazes.West, act(t, started(t, env, o), env, powered))
}

func TestPacmanClearsAnyMazeWithoutGhosts(t *testing.T) {
	agent, err := astar.New(astar.DefaultOptions())
	require.NoError(t, err)
	sets := rules.All()
	for seed := range uint64(100) {
		r := sets[seed%uint64(len(sets))]
		r.Ghosts.Team, r.Levels = nil, 2
		end, err := agents.Play(t.Context(), newGame(t, r, mazetest.Random(seed)), agent, seed)
		require.NoError(t, err)
		require.Equal(t, pacman.Won, end.Outcome(), "seed %d", seed)
	}
}

func TestAgentKeepsTheContract(t *testing.T) {
	assert.NoError(t, agenttest.Check(t.Context(), func() (*astar.Agent, error) { return astar.New(astar.DefaultOptions()) }))
}

func TestBadOptionsAreNamed(t *testing.T) {
	o := astar.DefaultOptions()
	o.DiagonalCost = 0
	_, err := astar.New(o)
	assert.ErrorContains(t, err, "diagonal_cost is 0, but must be from 1 to 1000000")
}

func TestActBeforeStartIsRefused(t *testing.T) {
	env := fixture.Env(t, rules.Berkeley(), fixture.Maze(t, "tiny"))
	agent, err := astar.New(astar.DefaultOptions())
	require.NoError(t, err)
	_, err = agent.Act(t.Context(), env.Observe(env.Reset(0), pacman.Pacman))
	assert.ErrorIs(t, err, check.ErrNotStarted)
}
