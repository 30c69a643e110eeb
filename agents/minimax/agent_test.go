package minimax_test

import (
	"context"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pacrl/pacrl/agents"
	"github.com/pacrl/pacrl/agents/agenttest"
	"github.com/pacrl/pacrl/agents/minimax"
	"github.com/pacrl/pacrl/internal/testutil/fixture"
	"github.com/pacrl/pacrl/internal/testutil/mazetest"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
	"github.com/pacrl/pacrl/pacman/rules"
)

var constructors = map[minimax.Method]func(minimax.Options) (*minimax.Agent, error){
	minimax.Minimax:    minimax.NewMinimax,
	minimax.AlphaBeta:  minimax.NewAlphaBeta,
	minimax.Expectimax: minimax.NewExpectimax,
	minimax.Deepening:  minimax.NewDeepening,
}

func newAgent(t *testing.T, m minimax.Method, o minimax.Options) *minimax.Agent {
	t.Helper()
	agent, err := constructors[m](o)
	require.NoError(t, err)
	return agent
}

func play(t *testing.T, env *pacman.Env, agent agents.Agent, seed uint64, options ...agents.PlayOption) *pacman.State {
	t.Helper()
	end, err := agents.Play(t.Context(), env, agent, seed, options...)
	require.NoError(t, err)
	return &end
}

func act(t *testing.T, agent *minimax.Agent, env *pacman.Env, s pacman.State) mazes.Move {
	t.Helper()
	require.NoError(t, agent.Start(t.Context(), agents.NewEpisode(env, pacman.Pacman, 0)))
	move, err := agent.Act(t.Context(), env.Observe(s, pacman.Pacman))
	require.NoError(t, err)
	return move
}

func TestAgentsKeepTheContract(t *testing.T) {
	o := minimax.DefaultDeepeningOptions()
	o.Nodes = 300
	for m, construct := range constructors {
		assert.NoError(t, agenttest.Check(t.Context(), func() (*minimax.Agent, error) { return construct(o) }), m)
	}
}

func TestAgentsNeedFullSight(t *testing.T) {
	env, err := pacman.New(rules.PacBuzz(), fixture.Maze(t, "tiny"))
	require.NoError(t, err)
	for m := range constructors {
		_, err := agents.Play(t.Context(), env, newAgent(t, m, minimax.DefaultOptions()), 0)
		assert.ErrorContains(t, err, string(m)+" needs full sight")
	}
}

func TestPruningAgentsValueEveryMoveAsMinimaxDoes(t *testing.T) {
	for i, p := range randomPositions(t, 60, 2) {
		plain := newAgent(t, minimax.Minimax, minimax.DefaultOptions())
		want := act(t, plain, p.env, p.State)
		for _, m := range worstCaseMethods[1:] {
			agent := newAgent(t, m, minimax.DefaultOptions())
			require.Equal(t, want, act(t, agent, p.env, p.State), "%s, position %d", m, i)
			require.Equal(t, plain.Values(), agent.Values(), "%s, position %d", m, i)
		}
	}
}

// An agent's own seed comes from the game's, as the ghosts' moves do. A search that
// drew ghost moves from it would value one position differently from game to game.
func TestValuesDoNotDependOnTheGamesSeed(t *testing.T) {
	r := rules.Berkeley()
	r.MaxSteps = 1
	env := fixture.Env(t, r, fixture.Maze(t, "%%%%%%%", "%P G .%", "%%%%%%%"))
	for m := range constructors {
		agent := newAgent(t, m, minimax.DefaultOptions())
		values, replies := map[agents.Values]bool{}, map[mazes.Move]bool{}
		for seed := range uint64(20) {
			end := play(t, env, agent, seed)
			values[agent.Values()], replies[end.Ghost(0).Heading] = true, true
		}
		require.Len(t, replies, 2, "%s: the games must differ", m)
		assert.Len(t, values, 1, m)
	}
}

func TestAPowerPelletIsAWayOutOnlyOnALevelWithAFright(t *testing.T) {
	// The first level is won in a move. In the second, the pellet is all that can save Pac-Man.
	first, second := fixture.Maze(t, "%%%%", "%P.%", "%%%%"), fixture.Maze(t, "%%%%%%%%%%", "%.oP    G%", "%%%%%%%%%%")
	value := func(firstFright, secondFright int) float64 {
		r := rules.Berkeley()
		r.Levels, r.Paces = 2, []pacman.Pace{r.Paces[0], r.Paces[0]}
		r.Paces[0].Fright, r.Paces[1].Fright = firstFright, secondFright
		env, err := pacman.New(r, first, second)
		require.NoError(t, err)
		s, _ := env.Step(env.Reset(0), mazes.East)
		require.Equal(t, 1, s.Level())
		return minimax.NewHeuristic(env.Model())(&s.World)
	}
	assert.Less(t, value(0, 0), value(40, 40))
	assert.Equal(t, value(0, 0), value(40, 0))
	assert.Equal(t, value(40, 40), value(0, 40))
}

func TestABudgetFallsBackOnTheLastWholeSearch(t *testing.T) {
	env := newGame(t, rules.Berkeley(), fixture.Maze(t, "small"))
	for m := range constructors {
		last := 0
		for _, nodes := range []int{100, 1000, 10_000} {
			o := minimax.DefaultDeepeningOptions()
			o.Nodes = nodes
			limited := newAgent(t, m, o)
			act(t, limited, env, env.Reset(0))
			require.Greater(t, limited.Depth(), last, m)
			last = limited.Depth()

			o.Depth, o.Nodes = last, 1_000_000
			whole := newAgent(t, m, o)
			act(t, whole, env, env.Reset(0))
			assert.Equal(t, whole.Values(), limited.Values(), m)
		}
	}
}

func TestABudgetHoldsInACrowd(t *testing.T) {
	wall := strings.Repeat("%", 11)
	env := newGame(t, rules.PacBuzz(), fixture.Maze(t, wall,
		"%.GGGGGG  %",
		"% GG P GG %",
		"%  GGGGGG.%", wall))
	for m := range constructors {
		for _, nodes := range []int{1, 500} {
			leaves := 0
			count := func(*pacman.World) float64 { leaves++; return 0 }
			agent := newAgent(t, m, minimax.Options{Depth: 5, Nodes: nodes, Evaluate: count})
			start := env.Reset(0)
			assert.True(t, env.Model().Legal(&start.World).Has(act(t, agent, env, start)), m)
			assert.Less(t, leaves, nodes+5*mazes.MaxGhosts, m)
		}
	}
}

func TestActStopsWithItsContext(t *testing.T) {
	env, agent := newGame(t, rules.Berkeley(), fixture.Maze(t, "small")), newAgent(t, minimax.Minimax, byScore(100))
	obs := env.Observe(env.Reset(0), pacman.Pacman)
	_, err := agent.Act(t.Context(), obs)
	require.ErrorContains(t, err, "call Start first")

	require.NoError(t, agent.Start(t.Context(), agents.NewEpisode(env, pacman.Pacman, 0)))
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err = agent.Act(ctx, obs)
	assert.ErrorIs(t, err, context.Canceled)
}

// With nothing to fear, no cell is visited twice between two meals.
func TestTheHeuristicDoesNotDither(t *testing.T) {
	sets := rules.All()
	unpaid, fined := rules.Berkeley(), rules.Berkeley()
	unpaid.Scores, fined.Scores = pacman.Scores{}, pacman.Scores{Pellet: -10}
	sets = append(sets, unpaid, fined)
	for seed := range uint64(140) {
		r := sets[seed%uint64(len(sets))]
		r.Ghosts.Team, r.Levels = nil, 2
		o := minimax.DefaultOptions()
		o.Depth = 1 + int(seed%4)
		visited := map[mazes.Cell]bool{}
		end := play(t, newGame(t, r, mazetest.Sized(seed, 12, 0)), newAgent(t, minimax.AlphaBeta, o), seed,
			agents.OnState(func(s pacman.State) error {
				if e := s.Events(); e.Ate != mazes.Empty || e.AteFruit {
					clear(visited)
				}
				require.False(t, visited[s.Pacman()], "seed %d, step %d", seed, s.Steps())
				visited[s.Pacman()] = true
				return nil
			}))
		require.Equal(t, pacman.Won, end.Outcome(), "seed %d", seed)
	}
}

func TestTheHeuristicSeesAPincerBeyondTheDepth(t *testing.T) {
	value := func(top string) float64 {
		env := newGame(t, rules.Berkeley(), fixture.Maze(t,
			"%%%%%%%%%%%%%%%%%%%%%",
			top,
			"%%%%%%%%%%%%%%%%%%%%%"))
		w := env.Model().Start()
		return minimax.NewHeuristic(env.Model())(&w)
	}
	pincer, chase := value("%G P.       G       %"), value("%GGP.               %")
	assert.Less(t, pincer, chase-100)
}

// By the score alone, every step before a certain death is a point lost.
func TestADoomedPacmanPlaysForTime(t *testing.T) {
	env := newGame(t, rules.Berkeley(), fixture.Maze(t, "%%%%%%%", "% P G.%", "%%%%%%%"))
	o := minimax.DefaultOptions()
	assert.Equal(t, mazes.West, act(t, newAgent(t, minimax.Minimax, o), env, env.Reset(0)))
	o.Evaluation = minimax.Score
	assert.Equal(t, mazes.East, act(t, newAgent(t, minimax.Minimax, o), env, env.Reset(0)))
}

func countWins(t *testing.T, env *pacman.Env, agent agents.Agent, games int) (wins int) {
	t.Helper()
	for seed := range uint64(games) {
		outcome := play(t, env, agent, seed).Outcome()
		require.NotEqual(t, pacman.TimedOut, outcome, "seed %d", seed)
		if outcome == pacman.Won {
			wins++
		}
	}
	return wins
}

func TestTheHeuristicWins(t *testing.T) {
	env := newGame(t, rules.PacBuzz(), fixture.Maze(t, "small"))
	for m := range constructors {
		assert.GreaterOrEqual(t, countWins(t, env, newAgent(t, m, minimax.DefaultOptions()), 10), 9, m)
	}
}

func TestExpectimaxWinsBerkeleysMediumClassic(t *testing.T) {
	env := newGame(t, rules.Berkeley(), fixture.Layout(t, "mediumClassic"))
	assert.GreaterOrEqual(t, countWins(t, env, newAgent(t, minimax.Expectimax, minimax.DefaultOptions()), 50), 45)
}

func TestBadOptionsAreNamed(t *testing.T) {
	for want, spoil := range map[string]func(*minimax.Options){
		"depth":                func(o *minimax.Options) { o.Depth = 1001 },
		"nodes":                func(o *minimax.Options) { o.Nodes = 0 },
		`did you mean "score"`: func(o *minimax.Options) { o.Evaluation = "scores" },
	} {
		o := minimax.DefaultOptions()
		spoil(&o)
		for _, construct := range constructors {
			_, err := construct(o)
			assert.ErrorContains(t, err, want)
		}
	}
}
