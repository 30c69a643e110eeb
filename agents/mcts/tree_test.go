package mcts

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pacrl/pacrl/agents"
	"github.com/pacrl/pacrl/internal/testutil/fixture"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
	"github.com/pacrl/pacrl/pacman/rules"
)

func fork(east, west edge) *node {
	n := &node{moves: mazes.Only(mazes.East).With(mazes.West), visits: east.visits + west.visits}
	n.edges[mazes.East], n.edges[mazes.West] = east, west
	return n
}

func TestSelectionIsUCB1(t *testing.T) {
	// The bonuses are 0.2262 and 0.6786 times the constant, so they make up a gap of 1 at 2.21.
	n := fork(edge{visits: 90, value: 1}, edge{visits: 10})
	assert.Equal(t, mazes.East, (&tree{exploration: 2.2}).selectMove(n))
	assert.Equal(t, mazes.West, (&tree{exploration: 2.22}).selectMove(n))
}

func TestAnUnluckyMoveGetsMoreTries(t *testing.T) {
	var greedy tree
	assert.Equal(t, mazes.West, greedy.selectMove(fork(edge{visits: 95}, edge{visits: 5, value: -600})))
	assert.Equal(t, mazes.East, greedy.selectMove(fork(edge{visits: 92}, edge{visits: 8, value: -600})))
}

func TestBackups(t *testing.T) {
	n := fork(edge{visits: 3, value: 10}, edge{visits: 1, value: -100})
	n.rollout = 20
	assert.InDelta(t, 10, n.maxBackup(), 0)
	assert.InDelta(t, (20+30-100)/5, n.meanBackup(), 0)

	n.edges[mazes.West] = edge{}
	assert.InDelta(t, 20, n.maxBackup(), 0, "the rollout stands in for an untried move")

	e := edge{visits: 4, rewards: 8, outcomes: []outcome{{node: &node{value: 10}, weight: 1.5}, {node: &node{value: -6}, weight: 0.5}}}
	assert.InDelta(t, (8+15-3)/4, e.expectedReturn(), 0)
}

func TestASearchSpendsExactlyItsBudget(t *testing.T) {
	env := fixture.Env(t, rules.Berkeley(), fixture.Maze(t, "medium"))
	for _, budget := range []int{1, 7, 500} {
		options := DefaultOptions()
		options.Simulations = budget
		agent, err := New(options)
		require.NoError(t, err)
		require.NoError(t, agent.Start(t.Context(), agents.NewEpisode(env, pacman.Pacman, 0)))
		_, err = agent.Act(t.Context(), env.Observe(env.Reset(0), pacman.Pacman))
		require.NoError(t, err)
		assert.Equal(t, budget, agent.planner.tree.nodes[0].visits)
		assert.LessOrEqual(t, agent.planner.tree.used, 1+budget)
	}
}

func TestTheTreeBranchesOnlyOnGhostsInSight(t *testing.T) {
	maze := fixture.Maze(t,
		"%%%%%%",
		"%P...%",
		"%.%%.%",
		"%...G%",
		"%%%%%%")
	observe := func(sight pacman.Sight, x, y int) uint64 {
		r := rules.Berkeley()
		r.Pacman.Sight = sight
		s := simulation{rules: r, tables: newMazeTables(maze), world: fixture.Env(t, r, maze).Model().Start()}
		require.NoError(t, s.world.SetGhost(0, pacman.GhostState{Cell: maze.At(mazes.Point{X: x, Y: y})}))
		s.findNearGhosts()
		return s.observation()
	}
	assert.Equal(t, observe(pacman.CorridorSight, 4, 3), observe(pacman.CorridorSight, 3, 3))
	assert.NotEqual(t, observe(pacman.CorridorSight, 4, 3), observe(pacman.CorridorSight, 4, 1))
	assert.NotEqual(t, observe(pacman.FullSight, 4, 3), observe(pacman.FullSight, 3, 3))
}

func TestShorteningAnEdgeTakesOffItsFirstStep(t *testing.T) {
	n := fork(edge{visits: 4, rewards: 8, outcomes: []outcome{{node: &node{value: 10}, weight: 1}}}, edge{visits: 3})
	before := n.edges[mazes.East].expectedReturn()
	n.shorten(mazes.East, mazes.North, 1, 0.5)
	assert.InDelta(t, (before-1)/0.5, n.edges[mazes.North].value, 0)
	assert.Equal(t, []int{4, 4, 0, 0}, []int{n.visits, n.edges[mazes.North].visits, n.edges[mazes.East].visits, n.edges[mazes.West].visits})
}

func TestReuseKeepsAWholeSubtreeAndNoMore(t *testing.T) {
	r := rules.Berkeley()
	r.MaxSteps = 80
	options := DefaultOptions()
	options.Simulations, options.Reuse = 50, true
	agent, err := New(options)
	require.NoError(t, err)
	tree, reused := &agent.planner.tree, 0
	var size func(n *node) int
	size = func(n *node) int {
		require.Same(t, n, tree.nodes[:tree.used][n.index])
		nodes := 1
		for _, e := range n.edges {
			for _, o := range e.outcomes {
				nodes += size(o.node)
			}
		}
		return nodes
	}
	end, err := agents.Play(t.Context(), fixture.Env(t, r, fixture.Maze(t, "medium")), agent, 0, agents.OnStep(func(agents.Step) error {
		require.Equal(t, tree.used, size(tree.nodes[0]))
		if tree.nodes[0].visits > options.Simulations {
			reused++
		}
		return nil
	}))
	require.NoError(t, err)
	assert.Greater(t, reused, end.Steps()*3/4)
}

func TestAFasterGhostCoversMoreGround(t *testing.T) {
	assert.True(t, speed{pacman: 1, ghost: 1}.covers(3, 3))
	assert.False(t, speed{pacman: 1, ghost: 1}.covers(4, 3))
	assert.True(t, speed{pacman: 5, ghost: 3}.covers(2, 1))
	assert.False(t, speed{pacman: 5, ghost: 3}.covers(6, 3))
}
