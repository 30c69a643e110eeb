package serve

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pacrl/pacrl/agents"
	"github.com/pacrl/pacrl/experiments"
	"github.com/pacrl/pacrl/internal/dice"
	"github.com/pacrl/pacrl/mazes"
)

func ask(t *testing.T, s *session, request string) string {
	t.Helper()
	parts, err := s.answer(request[0], []byte(request[1:]))
	require.NoError(t, err, request)
	return string(parts[0])
}

// forEachAgent runs a test on an open batch for each agent that needs no file.
func forEachAgent(t *testing.T, test func(t *testing.T, s *session, spec experiments.AgentSpec, request string)) {
	for _, kind := range experiments.NewCatalogue().Kinds() {
		if kind.Learns() || kind.RunsCommand {
			continue
		}
		t.Run(kind.Name, func(t *testing.T) {
			var s session
			ask(t, &s, `O{"mazes": ["tiny"], "rules": "berkeley", "sight": "corridor", "max_steps": 12, "games": 2}`)
			spec := experiments.AgentSpec{Agent: kind.Name, Belief: kind.FullSight}
			test(t, &s, spec, fmt.Sprintf(`A{"agent": %q, "belief": %v}`, spec.Agent, spec.Belief))
		})
	}
}

func TestAnAgentThatIsFollowedPlaysAsInGo(t *testing.T) {
	forEachAgent(t, func(t *testing.T, s *session, spec experiments.AgentSpec, request string) {
		agent, err := experiments.NewCatalogue().NewAgent(spec, s.env.Model())
		require.NoError(t, err)
		for range 2 {
			_, err = agents.Play(t.Context(), s.env, agent, new(s.batch.State(1)).Seed(), agents.OnStep(func(step agents.Step) error {
				moves := ask(t, s, request)
				require.Equal(t, step.Move, mazes.Move(moves[1]))
				require.Equal(t, moves, ask(t, s, request), "asking twice changes nothing")
				ask(t, s, "S"+moves)
				return nil
			}))
			require.NoError(t, err)
		}
	})
}

func TestAnAgentMayBeIgnoredOrAskedNowAndThen(t *testing.T) {
	forEachAgent(t, func(t *testing.T, s *session, _ experiments.AgentSpec, request string) {
		random := dice.New(1)
		for range 20 {
			ask(t, s, "S"+string([]byte{byte(random.IntN(5)), byte(random.IntN(5))}))
			if random.IntN(3) > 0 {
				for i, move := range []byte(ask(t, s, request)) {
					require.True(t, s.out.Masks[5*i+int(move)], "the move is legal")
				}
			}
		}
	})
}

func TestAResetOrAStateRestartsTheAgents(t *testing.T) {
	const open, random, stop = `O{"games": 1, "mazes": ["small"], "rules": "berkeley"}`, `A{"agent": "random"}`, "S\x04"
	for _, restart := range [][]string{{seeds(0), stop}, {masked("\x02", 0), stop}, {"L[" + states(t, open, stop)[0] + "]"}} {
		play := func(before ...string) string {
			var s session
			var moves strings.Builder
			for _, request := range append(append([]string{open}, before...), restart...) {
				ask(t, &s, request)
			}
			for range 10 {
				moves.WriteString(ask(t, &s, random))
				ask(t, &s, stop)
			}
			return moves.String()
		}
		assert.Equal(t, play(), play(random), restart[0][:1])
	}
}

func TestOnlyTheLatestAgentsAreKept(t *testing.T) {
	var s session
	ask(t, &s, duel)
	for depth := 1; depth <= 2*maxAgentsKept; depth++ {
		ask(t, &s, `A{"agent": "random"}`)
		ask(t, &s, fmt.Sprintf(`A{"agent": "alphabeta", "params": {"depth": %d}}`, depth))
	}
	require.Len(t, s.agents, maxAgentsKept)
	assert.Equal(t, "random", s.agents[maxAgentsKept-2].spec.Agent)
}
