package logic_test

import (
	"context"
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pacrl/pacrl/agents"
	"github.com/pacrl/pacrl/agents/agenttest"
	"github.com/pacrl/pacrl/agents/logic"
	"github.com/pacrl/pacrl/internal/testutil/fixture"
	"github.com/pacrl/pacrl/internal/testutil/mazetest"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
	"github.com/pacrl/pacrl/pacman/ghosts"
	"github.com/pacrl/pacrl/pacman/rules"
)

func newAgent(t *testing.T, changes ...func(*logic.Options)) *logic.Agent {
	t.Helper()
	options := logic.DefaultOptions()
	for _, change := range changes {
		change(&options)
	}
	agent, err := logic.New(options)
	require.NoError(t, err)
	return agent
}

func horizon(moves int) func(*logic.Options) { return func(o *logic.Options) { o.Horizon = moves } }

func distrust(o *logic.Options) { o.TrustGhosts = false }

// game returns the rules' game on a built-in maze or a layout.
func game(t *testing.T, r pacman.Rules, maze string) *pacman.Env {
	t.Helper()
	return fixture.Env(t, r, fixture.Maze(t, maze))
}

// watch plays a game, and shows check the true state behind each move that the agent chose.
func watch(t *testing.T, env *pacman.Env, agent *logic.Agent, seed uint64, check func(*pacman.State), options ...agents.PlayOption) pacman.State {
	t.Helper()
	before, started := pacman.State{}, false
	end, err := agents.Play(t.Context(), env, agent, seed, append(options, agents.OnState(func(s pacman.State) error {
		if started {
			check(&before)
		}
		before, started = s, true
		return nil
	}))...)
	require.NoError(t, err)
	return end
}

// canDie reports whether Pac-Man dies on a path in any game that the ghosts' moves allow.
func canDie(model pacman.Model, w pacman.World, path []mazes.Move, allowed func(*pacman.World) mazes.Moves) bool {
	if model.Turn(&w) == pacman.Pacman {
		if len(path) == 0 || w.Over() {
			return false
		}
		model.Apply(&w, path[0])
		return w.Events().Died || canDie(model, w, path[1:], allowed)
	}
	for move := range allowed(&w).All() {
		next := w
		if model.Apply(&next, move); next.Events().Died || canDie(model, next, path, allowed) {
			return true
		}
	}
	return false
}

// byTheOdds allows the moves that a ghost's behaviour can make.
func byTheOdds(model pacman.Model) func(*pacman.World) mazes.Moves {
	return func(w *pacman.World) (moves mazes.Moves) {
		for move, probability := range model.Odds(w) {
			if probability > 0 {
				moves = moves.With(mazes.Move(move))
			}
		}
		return moves
	}
}

func TestContract(t *testing.T) {
	assert.NoError(t, agenttest.Check(t.Context(), func() (*logic.Agent, error) { return newAgent(t, horizon(5)), nil }))
}

func TestProofsHoldAndTheTrueCellIsNeverRuledOut(t *testing.T) {
	sights := []pacman.Sight{pacman.CorridorSight, pacman.Radius(0), pacman.Radius(2), pacman.FullSight}
	var proven, risky, ruledOut int
	for seed := range uint64(60) {
		r := rules.All()[seed%5]
		r.Lives, r.Levels, r.MaxSteps = 3, 2, 40
		r.Pacman.Sight, r.Pacman.Sensor = sights[seed%4], seed%3 == 0
		env, err := pacman.New(r, mazetest.Sized(seed, 10, 1+int(seed%3)), mazetest.Sized(seed+100, 8, 2))
		require.NoError(t, err)
		model, agent := env.Model(), newAgent(t, horizon(4))
		watch(t, env, agent, seed, func(s *pacman.State) {
			for ghost := range s.Ghosts() {
				possible := agent.Possible(ghost)
				require.True(t, possible[s.Ghost(ghost).Cell], "seed %d, step %d", seed, s.Steps())
				if slices.Contains(possible, false) {
					ruledOut++
				}
			}
			path, safe := agent.Plan()
			require.False(t, canDie(model, s.World, path[:safe], byTheOdds(model)), "seed %d, step %d", seed, s.Steps())
			if safe == len(path) {
				proven++
			} else if canDie(model, s.World, path, byTheOdds(model)) {
				risky++
			}
		})
	}
	assert.Greater(t, min(proven, risky, ruledOut), 50, "the games must cover each case")
}

func TestDistrustGivesProofsAgainstAnyGhostMoves(t *testing.T) {
	r := rules.PacBuzz()
	r.Lives, r.MaxSteps = 5, 60
	env := game(t, r, "small")
	model := env.Model()
	brokenProofs := func(changes ...func(*logic.Options)) (broken, made int) {
		agent := newAgent(t, append(changes, horizon(4))...)
		for seed := range uint64(4) {
			watch(t, env, agent, seed, func(s *pacman.State) {
				path, safe := agent.Plan()
				if made += min(safe, 1); canDie(model, s.World, path[:safe], model.Legal) {
					broken++
				}
			}, agents.DriveGhost(0, new(agents.Random)))
		}
		return broken, made
	}
	broken, made := brokenProofs(distrust)
	assert.Zero(t, broken)
	assert.Greater(t, made, 100)
	broken, _ = brokenProofs()
	assert.Positive(t, broken)
}

func TestPatienceBuysAProof(t *testing.T) {
	// The ghost may go north and meet Pac-Man at the near pellet.
	env := game(t, rules.PacBuzz(), `
%%%%%%%%%%
%. P    .%
% %%%%%% %
%G       %
%%%%%%%%%%`)
	for patience, want := range map[int]mazes.Move{0: mazes.West, 5: mazes.East} {
		agent := newAgent(t, horizon(5), func(o *logic.Options) { o.Patience, o.Caution = patience, 0 })
		require.NoError(t, agent.Start(t.Context(), agents.NewEpisode(env, pacman.Pacman, 0)))
		move, err := agent.Act(t.Context(), env.Observe(env.Reset(0), pacman.Pacman))
		require.NoError(t, err)
		assert.Equal(t, want, move, "patience %d", patience)
	}
}

func TestHungerNeverMakesItWalkIntoAGhost(t *testing.T) {
	statue := ghosts.Free()
	statue.New = func(pacman.Setting) pacman.Policy {
		return pacman.Policy{Choose: func(pacman.View) mazes.Moves { return mazes.Only(mazes.Stop) }}
	}
	r := rules.PacBuzz()
	r.MaxSteps, r.Ghosts.Team = 2000, []pacman.Behaviour{statue}
	agent := newAgent(t, horizon(4), func(o *logic.Options) { o.Caution = 5 })
	end, err := agents.Play(t.Context(), game(t, r, "%%%%%%\n%P G.%\n%%%%%%"), agent, 0)
	require.NoError(t, err)
	assert.Equal(t, pacman.TimedOut, end.Outcome())
}

func TestClearsAnyEmptyMaze(t *testing.T) {
	agent := newAgent(t)
	for seed := range uint64(50) {
		r := rules.All()[seed%5]
		r.Ghosts.Team, r.Levels, r.MaxSteps = nil, 2, 5000
		env, err := pacman.New(r, mazetest.Random(seed), mazetest.Random(seed+100))
		require.NoError(t, err)
		end, err := agents.Play(t.Context(), env, agent, seed)
		require.NoError(t, err)
		require.Equal(t, pacman.Won, end.Outcome(), "seed %d", seed)
	}
}

func TestWinsOnClassic(t *testing.T) {
	r := rules.PacBuzz()
	r.MaxSteps = 2000
	env, agent, wins := game(t, r, "classic"), newAgent(t), 0
	for seed := range uint64(10) {
		end, err := agents.Play(t.Context(), env, agent, seed)
		require.NoError(t, err)
		if end.Outcome() == pacman.Won {
			wins++
		}
	}
	assert.GreaterOrEqual(t, wins, 7)
}

func TestMisuseIsRefused(t *testing.T) {
	for want, change := range map[string]func(*logic.Options){
		"horizon":  horizon(0),
		"nodes":    func(o *logic.Options) { o.Nodes = math.MaxInt },
		"patience": func(o *logic.Options) { o.Patience = -1 },
		"caution":  func(o *logic.Options) { o.Caution = math.NaN() },
		"discount": func(o *logic.Options) { o.Discount = 0 },
	} {
		options := logic.DefaultOptions()
		change(&options)
		_, err := logic.New(options)
		assert.ErrorContains(t, err, want)
	}

	env, agent := game(t, rules.PacBuzz(), "small"), newAgent(t)
	obs := env.Observe(env.Reset(0), pacman.Pacman)
	_, err := agent.Act(t.Context(), obs)
	assert.ErrorContains(t, err, "Start")
	assert.Nil(t, agent.Possible(0))
	assert.ErrorContains(t, agent.Start(t.Context(), agents.NewEpisode(env, pacman.Ghost(0), 0)), "only Pac-Man")

	require.NoError(t, agent.Start(t.Context(), agents.NewEpisode(env, pacman.Pacman, 0)))
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	_, err = agent.Act(cancelled, obs)
	assert.ErrorIs(t, err, context.Canceled)
}

// A belief shows its planner several worlds at each step. No answer may depend on those before it.
func TestOtherWorldsAtTheSameStepChangeNoValue(t *testing.T) {
	model := fixture.Env(t, rules.Berkeley(), fixture.Maze(t, "%%%%%%%%%", "%P   G .%", "%%%%%%%%%")).Model()
	valuesAfter := func(replies ...mazes.Move) agents.Values {
		agent, err := logic.New(logic.DefaultOptions())
		require.NoError(t, err)
		require.NoError(t, agent.Start(t.Context(), agents.Episode{Model: model}))
		for _, reply := range replies {
			w := model.Start()
			model.Apply(&w, mazes.East)
			model.Apply(&w, reply)
			_, err := agent.Act(t.Context(), model.Observe(&w, pacman.Pacman))
			require.NoError(t, err)
		}
		return agent.Values()
	}
	require.NotEqual(t, valuesAfter(mazes.East), valuesAfter(mazes.West))
	assert.Equal(t, valuesAfter(mazes.West), valuesAfter(mazes.East, mazes.East, mazes.West))
}
