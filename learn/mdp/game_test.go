package mdp_test

import (
	"context"
	"math"
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pacrl/pacrl/agents"
	"github.com/pacrl/pacrl/agents/agenttest"
	"github.com/pacrl/pacrl/internal/testutil/reference"
	"github.com/pacrl/pacrl/learn/mdp"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
	"github.com/pacrl/pacrl/pacman/ghosts"
	"github.com/pacrl/pacrl/pacman/rules"
)

const (
	ring = "%%%%%\n%P .%\n% % %\n%. G%\n%%%%%"
	spur = "%%%%%%\n%P  .%\n% % %%\n%. G%%\n%%%%%%"
)

func newAgent() (*mdp.Agent, error) { return mdp.New(mdp.DefaultOptions()) }

func berkeley(tb testing.TB, layout string, ghost pacman.Behaviour) *pacman.Env {
	r := rules.Berkeley()
	r.Ghosts.Team = []pacman.Behaviour{ghost}
	return newEnv(tb, r, reference.Path(tb, "berkeley/layouts/"+layout+".lay"))
}

// The largest games get policy iteration and the chance of a win only with PACRL_SLOW.
func TestBerkeleysOptima(t *testing.T) {
	for _, want := range []struct {
		layout     string
		ghost      pacman.Behaviour
		states     int
		score, win float64
	}{
		{"smallGrid", ghosts.Random(), 1504, 504, 1},
		{"smallGrid", ghosts.Directional(), 1504, 503.81, 1},
		{"mediumGrid", ghosts.Random(), 26979, 527.824404, 1},
		{"trappedClassic", ghosts.Random(), 19, 15, 0.5},
		{"minimaxClassic", ghosts.Random(), 105933, 364.720184, 0.850772},
		{"testClassic", ghosts.Random(), 261981, 563.611164, 1},
	} {
		t.Run(want.layout+"/"+want.ghost.Name, func(t *testing.T) {
			env := berkeley(t, want.layout, want.ghost)
			game := enumerate(t, env, mdp.Score)
			assert.Equal(t, want.states, game.States())
			assert.InDelta(t, want.score, solve(t, game, mdp.ValueIteration, 1).Value(0), 1e-6)
			if want.states > 100_000 && os.Getenv("PACRL_SLOW") == "" {
				return
			}
			assert.InDelta(t, want.score, solve(t, game, mdp.PolicyIteration, 1).Value(0), 1e-6)
			if want.states < 100 {
				assert.InDelta(t, want.score, solve(t, game, mdp.LinearProgram, 1).Value(0), 1e-6)
			}
			assert.InDelta(t, want.win, solve(t, enumerate(t, env, mdp.Win), mdp.ValueIteration, 1).Value(0), 1e-6)
		})
	}
}

func TestFirstMoveValuesOnSmallGrid(t *testing.T) {
	env := berkeley(t, "smallGrid", ghosts.Random())
	agent, err := newAgent()
	require.NoError(t, err)
	require.NoError(t, agent.Start(t.Context(), agents.NewEpisode(env, pacman.Pacman, 0)))
	move, err := agent.Act(t.Context(), env.Observe(env.Reset(0), pacman.Pacman))
	require.NoError(t, err)
	assert.Equal(t, mazes.East, move)
	values := agent.Values().Of
	assert.InDeltaSlice(t, []float64{0, 504, 0, 503.5, 503.75}, values[:], 1e-6)
}

// smallGames has each rule set, with lives and levels, at a size that can be solved in a moment.
func smallGames(t *testing.T) (games []*pacman.Env) {
	for _, r := range rules.All() {
		r.Lives, r.Levels, r.MaxSteps = 2, 2, 500
		r.Paces = r.Paces[:1]
		r.Paces[0].Schedule, r.Scores.ExtraLifeAt = nil, 0
		r.Lockstep.PenaltyAfter, r.Lockstep.MaxScore = 0, 0
		games = append(games, newEnv(t, r, spur))
	}
	return games
}

func TestPlayEarnsTheOptimumAndNeverStalls(t *testing.T) {
	for _, env := range smallGames(t) {
		name := env.Model().Rules().Name
		want, err := mdp.Optimum(t.Context(), env.Model())
		require.NoError(t, err, name)
		agent, err := newAgent()
		require.NoError(t, err)
		const games = 500
		var mean, meanSquare float64
		for seed := range uint64(games) {
			end, err := agents.Play(t.Context(), env, agent, seed)
			require.NoError(t, err)
			require.NotEqual(t, pacman.TimedOut, end.Outcome(), name)
			score := float64(end.Score())
			mean, meanSquare = mean+score/games, meanSquare+score*score/games
		}
		assert.InDelta(t, want, mean, 4*math.Sqrt(max(meanSquare-mean*mean, 0)/games)+1e-6, name)
	}
}

func TestMethodsAgreeOnGames(t *testing.T) {
	for _, r := range []pacman.Rules{rules.Berkeley(), rules.PacBuzz(), rules.Drools()} {
		game := enumerate(t, newEnv(t, r, ring), mdp.Score)
		copied := struct{ mdp.MDP }{game} // read through the interface, as a user's MDP is
		for _, gamma := range []float64{1, 0.8} {
			want := solve(t, game, mdp.ValueIteration, gamma)
			for _, method := range methods {
				got := solve(t, copied, method, gamma)
				for state := range game.States() {
					require.InDelta(t, want.Value(state), got.Value(state), 1e-7, "%s, %s", r.Name, method)
				}
			}
		}
	}
}

func TestAWinBeatsAQuickerDeathOfEqualScore(t *testing.T) {
	// Running at the pellet gets its points, and the ghost gets Pac-Man in the same cell.
	env := newEnv(t, rules.PacBuzz(), "%%%%%%%\n%P . G%\n% %%% %\n%     %\n%%%%%%%")
	agent, err := newAgent()
	require.NoError(t, err)
	require.InDelta(t, 1, solve(t, enumerate(t, env, mdp.Win), mdp.ValueIteration, 1).Value(0), 1e-9)
	end, err := agents.Play(t.Context(), env, agent, 0)
	require.NoError(t, err)
	assert.Equal(t, pacman.Won, end.Outcome())
}

func TestAgentKeepsTheContract(t *testing.T) {
	require.NoError(t, agenttest.Check(t.Context(), newAgent, smallGames(t)...))
}

func TestAgentCopesWithDrivenGhosts(t *testing.T) {
	r := rules.Drools()
	r.Lives, r.MaxSteps = 3, 50
	env := newEnv(t, r, "tiny")
	agent, err := newAgent()
	require.NoError(t, err)
	game, strayed := enumerate(t, env, mdp.Score), false
	for seed := range uint64(5) {
		_, err := agents.Play(t.Context(), env, agent, seed, agents.DriveGhost(0, new(agents.Random)), agents.OnState(func(s pacman.State) error {
			_, known := game.State(&s.World)
			strayed = strayed || !known && !s.Over()
			return nil
		}))
		require.NoError(t, err)
	}
	assert.True(t, strayed)
}

func TestLargeGamesAreRefused(t *testing.T) {
	_, err := mdp.Optimum(t.Context(), newEnv(t, rules.Berkeley(), "classic").Model())
	assert.ErrorIs(t, err, mdp.ErrTooLarge)
	assert.ErrorContains(t, err, "mcts")

	env := newEnv(t, rules.Berkeley(), "tiny")
	options := mdp.GameOptions{Objective: mdp.Score, MaxStates: enumerate(t, env, mdp.Score).States()}
	_, err = mdp.Enumerate(t.Context(), env.Model(), options)
	require.NoError(t, err)
	options.MaxStates--
	_, err = mdp.Enumerate(t.Context(), env.Model(), options)
	assert.ErrorIs(t, err, mdp.ErrTooLarge)

	frantic := rules.Berkeley()
	frantic.Ghosts.Team, frantic.Paces[0].Pacman, frantic.Paces[0].Ghosts = []pacman.Behaviour{ghosts.Free()}, 50, []int{1}
	_, err = mdp.Enumerate(t.Context(), newEnv(t, frantic, ring).Model(), mdp.GameOptions{Objective: mdp.Score, MaxStates: 2000})
	assert.ErrorContains(t, err, "transitions")

	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err = mdp.Enumerate(ctx, env.Model(), options)
	assert.ErrorIs(t, err, context.Canceled)
}

func TestMisuseIsRefused(t *testing.T) {
	for name, spoil := range map[string]func(*mdp.Options){
		"objective":  func(o *mdp.Options) { o.Objective = "fun" },
		"max_states": func(o *mdp.Options) { o.MaxStates = 0 },
		"method":     func(o *mdp.Options) { o.Method = "" },
		"gamma":      func(o *mdp.Options) { o.Gamma = math.NaN() },
		"tolerance":  func(o *mdp.Options) { o.Tolerance = 0 },
		"max_sweeps": func(o *mdp.Options) { o.MaxSweeps = -1 },
	} {
		options := mdp.DefaultOptions()
		spoil(&options)
		_, err := mdp.New(options)
		assert.ErrorContains(t, err, name)
	}

	maze, err := mazes.Parse(ring)
	require.NoError(t, err)
	env, err := pacman.New(rules.PacBuzz(), maze)
	require.NoError(t, err)
	_, err = mdp.Optimum(t.Context(), env.Model())
	assert.ErrorContains(t, err, "full sight")
	agent, err := newAgent()
	require.NoError(t, err)
	_, err = agents.Play(t.Context(), env, agent, 0)
	assert.ErrorContains(t, err, "sight")
}
