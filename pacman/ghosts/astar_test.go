package ghosts_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gonum.org/v1/gonum/graph/path"
	"gonum.org/v1/gonum/graph/simple"

	"github.com/pacrl/pacrl/internal/dice"
	"github.com/pacrl/pacrl/internal/testutil/fixture"
	"github.com/pacrl/pacrl/internal/testutil/mazetest"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
	"github.com/pacrl/pacrl/pacman/ghosts"
	"github.com/pacrl/pacrl/pacman/rules"
)

// oracle finds the first move of the cheapest route with gonum's Dijkstra,
// over every pair of a cell and a heading. It searches back from the goal.
func oracle(setting pacman.Setting, view pacman.View, goal mazes.Cell, price func(mazes.Cell) int) (first mazes.Moves) {
	maze, arrived := setting.Maze, simple.Node(-1)
	node := func(cell mazes.Cell, heading mazes.Move) simple.Node { return simple.Node(4*int(cell) + int(heading)) }
	g := simple.NewWeightedDirectedGraph(0, math.Inf(1))
	for heading := range mazes.Directions.All() {
		g.SetWeightedEdge(g.NewWeightedEdge(arrived, node(goal, heading), 0))
		for cell := range mazes.Cell(maze.Cells()) {
			for move := range onward(maze, cell, heading).All() {
				if next := maze.Next(cell, move); next != cell {
					g.SetWeightedEdge(g.NewWeightedEdge(node(next, move), node(cell, heading), float64(price(next))))
				}
			}
		}
	}
	rest, least := path.DijkstraFrom(arrived, g), math.Inf(1)
	for _, move := range setting.Ties {
		if next := maze.Next(view.Cell, move); view.Legal.Has(move) {
			if cost := float64(price(next)) + rest.WeightTo(node(next, move).ID()); cost < least {
				least, first = cost, mazes.Only(move)
			}
		}
	}
	return first
}

func charging(mark mazes.Cell, cost int) func(mazes.Cell) int {
	return func(cell mazes.Cell) int {
		if cell == mark {
			return cost
		}
		return 1
	}
}

// eachChoice visits views in which a ghost has a choice, on awkward mazes and
// built-in ones. It asks twice, since the second answer comes from memory.
func eachChoice(t *testing.T, ghost pacman.Behaviour, edit func(*pacman.View), want func(pacman.Setting, pacman.View) []mazes.Moves) {
	t.Helper()
	boards, random, choices := []*mazes.Maze{fixture.Maze(t, "classic"), fixture.Maze(t, "arcade")}, dice.New(2), 0
	for seed := range uint64(50) {
		boards = append(boards, mazetest.Random(seed))
	}
	for _, maze := range boards {
		setting := pacman.Setting{Maze: maze, Ties: clockwise}
		random.Shuffle(4, func(i, j int) { setting.Ties[i], setting.Ties[j] = setting.Ties[j], setting.Ties[i] })
		policy, asked := ghost.New(setting), 0
		for try := 0; try < 100 && asked < 8; try++ {
			if view := randomView(random, maze); view.Legal.Len() > 1 && view.Pacman != mazes.NoCell {
				edit(&view)
				asked++
				got := policy.Choose(view)
				require.Contains(t, want(setting, view), got, "%+v, ties %v in\n%v", view, setting.Ties, maze)
				require.Equal(t, got, policy.Choose(view))
			}
		}
		choices += asked
	}
	require.Greater(t, choices, 300)
}

func calm(view *pacman.View) { view.Mode = pacman.Chase }

func TestChasersTakeTheCheapestRoute(t *testing.T) {
	for quarterTurns, ghost := range map[int]pacman.Behaviour{0: ghosts.Behind(), 2: ghosts.Ahead(), -1: ghosts.Direct()} {
		t.Run(ghost.Name, func(t *testing.T) {
			eachChoice(t, ghost, calm, func(setting pacman.Setting, view pacman.View) []mazes.Moves {
				shunned := mazes.NoCell
				if quarterTurns >= 0 && view.PacmanHeading != stop {
					shunned = setting.Maze.Next(view.Pacman, (view.PacmanHeading+mazes.Move(quarterTurns))%4)
				}
				return []mazes.Moves{oracle(setting, view, view.Pacman, charging(shunned, 10))}
			})
		})
	}
}

func TestRoamerTakesTheRouteOfLeastSquaredDistance(t *testing.T) {
	eachChoice(t, ghosts.Roamer(), calm, func(setting pacman.Setting, view pacman.View) []mazes.Moves {
		maze := setting.Maze
		return []mazes.Moves{oracle(setting, view, mazes.Cell(view.Memory-1), func(cell mazes.Cell) int {
			return squared(maze.Point(cell), maze.Point(view.Pacman))
		})}
	})
}

func TestScaredAStarGhostsMakeForAFarthestCellRoundPacman(t *testing.T) {
	for _, ghost := range []pacman.Behaviour{ghosts.Behind(), ghosts.Roamer()} {
		eachChoice(t, ghost, func(view *pacman.View) { view.Mode = pacman.Flee }, func(setting pacman.Setting, view pacman.View) (allowed []mazes.Moves) {
			distances := setting.Maze.DistancesFrom(view.Pacman)
			most := slices.Max(slices.DeleteFunc(slices.Clone(distances), func(d int32) bool { return d == mazes.Unreachable }))
			for cell, distance := range distances {
				if distance == most {
					allowed = append(allowed, oracle(setting, view, mazes.Cell(cell), charging(view.Pacman, 1e6)))
				}
			}
			return allowed
		})
	}
}

func TestBehindAndAheadCloseInFromOppositeSides(t *testing.T) {
	ring := fixture.Maze(t,
		"%%%%%%%",
		"%..P..%",
		"%.%%%.%",
		"%.G...%",
		"%%%%%%%")
	way := func(ghost pacman.Behaviour, pacmanHeading mazes.Move) pacman.Odds {
		return oddsAtStart(t, newEnv(t, rules.Berkeley(), ring, ghost), pacman.GhostState{Heading: stop}, pacmanHeading)
	}
	assert.Equal(t, evenly(t, "W"), way(ghosts.Direct(), west))
	assert.Equal(t, evenly(t, "E"), way(ghosts.Behind(), west))
	assert.Equal(t, evenly(t, "W"), way(ghosts.Ahead(), west))
	assert.Equal(t, evenly(t, "W"), way(ghosts.Behind(), east))
	assert.Equal(t, evenly(t, "E"), way(ghosts.Ahead(), east))
}

func TestRoamerReachesItsGoalsAndDrawsThemFromAllOverTheMaze(t *testing.T) {
	r := rules.Berkeley()
	r.Lives = pacman.MaxLives
	maze := fixture.Maze(t, "small")
	env := newEnv(t, r, maze, ghosts.Roamer())
	goals, reached := map[int32]bool{}, 0
	for seed := range uint64(20) {
		s, random := env.Reset(seed), dice.New(seed)
		for range 500 {
			before := s.Ghost(0)
			result := env.StepInPlace(&s, mazes.Move(random.IntN(4)))
			after := s.Ghost(0)
			if before.Memory <= 0 || after.Memory == before.Memory || result.Died || result.GhostsEaten != 0 {
				continue
			}
			require.Equal(t, mazes.Cell(before.Memory-1), after.Cell, "it gave up a goal that it had not reached")
			goals[before.Memory] = true
			reached++
		}
	}
	assert.Greater(t, reached, 200)
	assert.Greater(t, len(goals), maze.Cells()*9/10)
}

func TestAStarGhostsFindTheWayInAMazeTooLargeToKeepAnswersFor(t *testing.T) {
	const side = 520 // more than 2^18 cells
	wall, floor := strings.Repeat("%", side+2), "%"+strings.Repeat(" ", side)+"%"
	rows := slices.Repeat([]string{floor}, side+2)
	rows[0], rows[1], rows[side+1] = wall, "%P."+floor[3:], wall
	maze := fixture.Maze(t, rows...)
	policy := ghosts.Direct().New(pacman.Setting{Maze: maze, Ties: clockwise})
	for want, him := range map[mazes.Move]mazes.Cell{west: at(maze, 1, side-1), north: at(maze, side-1, 1), south: at(maze, side-1, side)} {
		view := pacman.View{Cell: at(maze, side-1, side-1), Legal: mazes.Directions, Pacman: him}
		assert.Equal(t, mazes.Only(want), policy.Choose(view))
	}
}
