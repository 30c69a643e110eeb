package mdp_test

import (
	"context"
	"math"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pacrl/pacrl/internal/dice"
	"github.com/pacrl/pacrl/learn/mdp"
	"github.com/pacrl/pacrl/mazes"
)

// bookGrid is Russell and Norvig's 4x3 world, with its cells in reading order.
func bookGrid(t *testing.T) (grid listed) {
	maze, err := mazes.Parse("%%%%%%\n%....%\n%.%..%\n%P...%\n%%%%%%")
	require.NoError(t, err)
	for cell := range mazes.Cell(maze.Cells()) {
		to := func(move mazes.Move) int {
			if next := maze.Next(cell, move); next != mazes.NoCell {
				return int(next)
			}
			return int(cell)
		}
		var actions []action
		for move := range mazes.Directions.All() {
			actions = append(actions, action{0, []outcome{{to(move), 0.8}, {to(move.Left()), 0.1}, {to(move.Right()), 0.1}}})
		}
		grid = append(grid, actions)
	}
	grid[3], grid[6] = []action{sure(1, mdp.End)}, []action{sure(-1, mdp.End)}
	return grid
}

func TestBookGrid(t *testing.T) {
	grid := bookGrid(t)
	want := []float64{0.644969, 0.744380, 0.847766, 1, 0.566314, 0.571859, -1, 0.490684, 0.430844, 0.475471, 0.277296}
	const wantPolicy = "EEEN" + "NNN" + "NWNW" // an exit's only action is number 0
	for _, method := range methods {
		solution := solve(t, grid, method, 0.9)
		var policy strings.Builder
		for state := range grid {
			assert.InDelta(t, want[state], solution.Value(state), 1e-6, method)
			policy.WriteString(mazes.Move(solution.Action(state)).String())
		}
		assert.Equal(t, wantPolicy, policy.String(), method)
	}

	values, actions, err := mdp.SolveHorizon(t.Context(), grid, 0.9, 100)
	require.NoError(t, err)
	assert.InDeltaSlice(t, want, values, 1e-6)
	assert.Equal(t, []int{1, 1, 1, 0, 0, 0, 0, 0, 3, 0, 3}, actions)

	values, _, err = mdp.SolveHorizon(t.Context(), grid, 0.9, 5)
	require.NoError(t, err)
	assert.InDeltaSlice(t, []float64{0.507617, 0.715522, 0.840852, 1, 0.268739, 0.553240, -1, 0, 0.222083, 0.369801, 0.132083}, values, 1e-6)
}

// randomMDP has free loops, costly loops and ties. Only actions that may end it earn anything.
func randomMDP(seed uint64) listed {
	random := dice.New(seed)
	m := make(listed, 1+random.IntN(12))
	for state := range m {
		for range random.IntN(3) {
			m[state] = append(m[state], action{-float64(random.IntN(2)), []outcome{{random.IntN(len(m)), 0.25}, {random.IntN(len(m)), 0.75}}})
		}
		m[state] = append(m[state], sure(0, random.IntN(len(m))), sure(-float64(random.IntN(3)), state-1))
		if random.IntN(3) == 0 {
			m[state] = append(m[state], action{float64(random.IntN(9) - 4), []outcome{{mdp.End, 0.5}, {random.IntN(len(m)), 0.5}}})
		}
	}
	return m
}

func TestMethodsAgreeAndTheirPoliciesEarnTheValues(t *testing.T) {
	for seed := range uint64(150) {
		m, gamma := randomMDP(seed), []float64{1, 1, 0.9, 0.5, 0}[seed%5]
		want := solve(t, m, mdp.LinearProgram, gamma)
		for _, method := range methods {
			got, followed := solve(t, m, method, gamma), make(listed, len(m))
			for state := range m {
				followed[state] = []action{m[state][got.Action(state)]}
			}
			earned := solve(t, followed, mdp.ValueIteration, gamma) // an error if the policy stalls
			for state := range m {
				require.InDelta(t, want.Value(state), got.Value(state), 1e-8, "seed %d, %s", seed, method)
				require.InDelta(t, want.Value(state), earned.Value(state), 1e-8, "seed %d, %s", seed, method)
			}
		}
	}
}

func TestFreeStepsNeitherStallNorKeepFalseValues(t *testing.T) {
	for _, method := range methods {
		// Waiting, the long way and the short way are all worth 5.
		solution := solve(t, listed{{sure(0, 0), sure(0, 1), sure(5, 2)}, {sure(5, 2)}, {}}, method, 1)
		assert.Equal(t, 2, solution.Action(0), method)
		assert.InDelta(t, 5, solution.ActionValue(0, 0), 1e-9, method)

		// Sweeps from 0 would credit state 0 with the 10, and its loop would keep it.
		solution = solve(t, listed{{sure(0, 0), sure(10, 1)}, {action{-15, []outcome{{0, 0.5}, {mdp.End, 0.5}}}}}, method, 1)
		assert.InDelta(t, -10, solution.Value(0), 1e-9, method)
	}
}

func TestADiscountedPolicyNeedNotEnd(t *testing.T) {
	for _, method := range methods {
		solution := solve(t, listed{{sure(1, mdp.End), sure(1, 1)}, {sure(1, 1)}}, method, 0.5)
		assert.InDelta(t, 2, solution.Value(0), 1e-9, method)
		assert.Equal(t, 1, solution.Action(0), method)
	}
}

func TestBadProblemsAreRefused(t *testing.T) {
	for want, m := range map[string]listed{
		"from 1 to":                      {},
		"state 0, action 1: it leads to": {{sure(0, mdp.End), sure(0, 7)}},
		"sum to 0.5":                     {{action{0, []outcome{{mdp.End, 0.5}}}}},
		"NaN is not a probability":       {{action{0, []outcome{{0, math.NaN()}}}}},
		"its reward is +Inf":             {{sure(math.Inf(1), mdp.End)}},
		"state 1 can never reach":        {{sure(0, mdp.End)}, {sure(-1, 1)}},
		"rewards for ever":               {{sure(0, mdp.End), sure(1, 1)}, {sure(0, 0)}},
		"for ever":                       {{sure(0, mdp.End), sure(1, 0)}},
	} {
		for _, method := range methods {
			options := solveOptions(method, 1)
			options.MaxSweeps = 100
			_, err := mdp.Solve(t.Context(), m, options)
			assert.ErrorContains(t, err, want, method)
		}
	}
	_, _, err := mdp.SolveHorizon(t.Context(), listed{{}}, 1, -1)
	assert.ErrorContains(t, err, "steps")
}

func TestTheLinearProgramRefusesALargeComponent(t *testing.T) {
	ring := make(listed, 1000)
	for state := range ring {
		ring[state] = []action{sure(0, (state+1)%len(ring)), sure(1, mdp.End)}
	}
	_, err := mdp.Solve(t.Context(), ring, solveOptions(mdp.LinearProgram, 1))
	assert.ErrorIs(t, err, mdp.ErrTooLarge)
	assert.ErrorContains(t, err, "use value-iteration")
}

func TestSolvingHonoursTheContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	for _, method := range methods {
		_, err := mdp.Solve(ctx, bookGrid(t), solveOptions(method, 0.9))
		assert.ErrorIs(t, err, context.Canceled)
	}
}
