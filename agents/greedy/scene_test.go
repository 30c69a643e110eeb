package greedy_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pacrl/pacrl/agents"
	"github.com/pacrl/pacrl/agents/greedy"
	"github.com/pacrl/pacrl/internal/testutil/fixture"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
	"github.com/pacrl/pacrl/pacman/rules"
)

// scene is a game in which a test places the actors and asks for moves.
type scene struct {
	*testing.T
	pacman.World
	model pacman.Model
	agent *greedy.Agent
}

func newScene(t *testing.T, r pacman.Rules, options greedy.Options, layout string) *scene {
	t.Helper()
	maze, err := mazes.Parse(layout)
	require.NoError(t, err)
	env, err := pacman.New(r, maze)
	require.NoError(t, err)
	agent, err := greedy.New(options)
	require.NoError(t, err)
	require.NoError(t, agent.Start(t.Context(), agents.NewEpisode(env, pacman.Pacman, 1)))
	return &scene{t, env.Model().Start(), env.Model(), agent}
}

// act returns the agent's choice without playing it.
func (s *scene) act() mazes.Move {
	s.Helper()
	move, err := s.agent.Act(s.Context(), s.model.Observe(&s.World, pacman.Pacman))
	require.NoError(s, err)
	return move
}

// force shows the agent each position, but plays the given moves.
func (s *scene) force(moves string) {
	s.Helper()
	for _, letter := range moves {
		s.act()
		move, err := mazes.ParseMove(letter)
		require.NoError(s, err)
		s.model.Advance(&s.World, move, 1)
	}
}

// play plays the agent's own moves and returns them.
func (s *scene) play(steps int) (moves string) {
	for ; steps > 0 && !s.Over(); steps-- {
		move := s.act()
		s.model.Advance(&s.World, move, 1)
		moves += move.String()
	}
	return moves
}

func (s *scene) value(move mazes.Move) float64 {
	s.act()
	return s.agent.Values().Of[move]
}

func (s *scene) face(ghost int, heading mazes.Move) {
	g := s.Ghost(ghost)
	g.Heading = heading
	require.NoError(s, s.SetGhost(ghost, g))
}

// with returns greedy's options after a change.
func with(change func(*greedy.Options)) greedy.Options {
	options := greedy.DefaultOptions()
	change(&options)
	return options
}

// paced returns pacBuzz's rules with every ghost moving once in so many rounds.
func paced(rounds int) pacman.Rules {
	r := rules.PacBuzz()
	r.Paces[0].Ghosts = []int{rounds * r.Paces[0].Pacman}
	return r
}

func classic(t *testing.T, r pacman.Rules) *pacman.Env {
	t.Helper()
	maze, err := mazes.Builtin("classic")
	require.NoError(t, err)
	r.MaxSteps = 5000
	return fixture.Env(t, r, maze)
}

func ghostless() pacman.Rules {
	r := rules.PacBuzz()
	r.Ghosts.Team = nil
	return r
}

func outcomes(t *testing.T, env *pacman.Env, options greedy.Options, games int) map[pacman.Outcome]int {
	t.Helper()
	agent, err := greedy.New(options)
	require.NoError(t, err)
	counts := map[pacman.Outcome]int{}
	for seed := range uint64(games) {
		end, err := agents.Play(t.Context(), env, agent, seed)
		require.NoError(t, err)
		counts[end.Outcome()]++
	}
	return counts
}
