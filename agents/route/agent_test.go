package route_test

import (
	"context"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pacrl/pacrl/agents"
	"github.com/pacrl/pacrl/agents/agenttest"
	"github.com/pacrl/pacrl/agents/route"
	"github.com/pacrl/pacrl/internal/testutil/fixture"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
	"github.com/pacrl/pacrl/pacman/ghosts"
	"github.com/pacrl/pacrl/pacman/rules"
)

func play(t *testing.T, env *pacman.Env, options route.Options) *pacman.State {
	t.Helper()
	agent, err := route.New(options)
	require.NoError(t, err)
	end, err := agents.Play(t.Context(), env, agent, 0)
	require.NoError(t, err)
	return &end
}

func TestAgentKeepsTheContract(t *testing.T) {
	assert.NoError(t, agenttest.Check(t.Context(), func() (*route.Agent, error) { return route.New(route.DefaultOptions()) }))
}

func TestAgentClearsEachLevelInTheFewestMoves(t *testing.T) {
	for _, r := range rules.All() {
		r.Levels, r.MaxSteps = 2, 1000
		env := newGame(t, r, fixture.Maze(t, "small"))
		p := route.Pellets(env.Model().Maze(0))
		if r.Board.PowerPelletsCount {
			p.Targets = append(p.Targets, p.Maze.PowerPellets()...)
		}
		want, err := route.Auto.Solve(t.Context(), p, 0)
		require.NoError(t, err)
		end := play(t, env, route.DefaultOptions())
		assert.Equal(t, pacman.Won, end.Outcome(), r.Name)
		assert.Equal(t, 2*len(want.Moves), end.Steps(), r.Name)
	}
}

// recorder is a user's own solver.
type recorder struct{ targets []int }

func (r *recorder) Solve(ctx context.Context, p route.Problem, budget int) (route.Route, error) {
	r.targets = append(r.targets, len(p.Targets))
	return route.Nearest.Solve(ctx, p, budget)
}

func TestAgentPlansForExactlyWhatIsLeftAfterADeath(t *testing.T) {
	r := rules.PacBuzz()
	r.Lives, r.MaxSteps = 100, 5000
	env, deaths := newGame(t, r, fixture.Maze(t, "medium"), ghosts.Blinky()), 0
	for seed := range uint64(5) {
		solver := &recorder{}
		agent, err := route.New(route.Options{Solver: solver})
		require.NoError(t, err)
		var left []int
		_, err = agents.Play(t.Context(), env, agent, seed, agents.OnState(func(s pacman.State) error {
			if s.Steps() == 0 || s.Events().Died && !s.Done() {
				left = append(left, s.PelletsLeft()+s.PowerPelletsLeft())
			}
			return nil
		}))
		require.NoError(t, err)
		assert.Equal(t, left, solver.targets)
		deaths += len(left) - 1
	}
	assert.Greater(t, deaths, 5)
}

func TestAgentCanAvoidGhosts(t *testing.T) {
	env := newGame(t, rules.Berkeley(), fixture.Maze(t, "tiny"), ghosts.Blinky())
	assert.Equal(t, pacman.Lost, play(t, env, route.DefaultOptions()).Outcome())
	careful := route.Options{Method: route.SAT, AvoidGhosts: true}
	assert.Equal(t, pacman.Won, play(t, env, careful).Outcome())

	agent, err := route.New(careful)
	require.NoError(t, err)
	_, err = agents.Play(t.Context(), newGame(t, rules.PacBuzz(), fixture.Maze(t, "tiny")), agent, 0)
	assert.ErrorContains(t, err, "sight: full")
}

func TestBadOptionsAreNamed(t *testing.T) {
	for want, options := range map[string]route.Options{
		"method":       {Method: "guess"},
		"budget":       {Method: route.Auto, Budget: -1},
		"avoid_ghosts": {Method: route.BFS, AvoidGhosts: true},
	} {
		_, err := route.New(options)
		assert.ErrorContains(t, err, want)
	}
}

// waiter plans only to wait, and counts its plans.
type waiter struct{ plans int }

func (w *waiter) Solve(context.Context, route.Problem, int) (route.Route, error) {
	w.plans++
	return route.Route{Moves: []mazes.Move{mazes.Stop, mazes.Stop, mazes.Stop, mazes.Stop}}, nil
}

// A belief shows its planner several worlds at each step.
func TestAPlanAroundGhostsServesNoOtherWorld(t *testing.T) {
	model := fixture.Env(t, rules.Berkeley(), fixture.Maze(t, "%%%%%%%%%", "%P   G .%", "%%%%%%%%%")).Model()
	solver := new(waiter)
	agent, err := route.New(route.Options{Solver: solver, AvoidGhosts: true})
	require.NoError(t, err)
	require.NoError(t, agent.Start(t.Context(), agents.Episode{Model: model}))
	for i, replies := range [][]mazes.Move{{mazes.East}, {mazes.West}, {mazes.East, mazes.East}} {
		w := model.Start()
		for _, reply := range replies {
			model.Apply(&w, mazes.Stop)
			model.Apply(&w, reply)
		}
		_, err := agent.Act(t.Context(), model.Observe(&w, pacman.Pacman))
		require.NoError(t, err)
		assert.Equal(t, i+1, solver.plans)
	}
}
