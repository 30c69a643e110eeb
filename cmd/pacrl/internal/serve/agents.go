package serve

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/pacrl/pacrl/agents"
	"github.com/pacrl/pacrl/experiments"
	"github.com/pacrl/pacrl/internal/dice"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
)

// These bound memory, since every game has its own instance of an agent.
const (
	maxAgentGames = 4096
	maxAgentsKept = 8
)

type agentRequest struct {
	Agent  string          `json:"agent"`
	Params json.RawMessage `json:"params"`
	Load   string          `json:"load"`
	Belief bool            `json:"belief"`
}

// agentSet has an instance of one agent for each game.
type agentSet struct {
	spec    experiments.AgentSpec
	players []player
}

// player is an agent that follows one game.
type player struct {
	agent agents.Agent
	// Once started, move caches the agent's last answer, and seed and step say when it was given.
	started bool
	seed    uint64
	step    int
	move    mazes.Move
}

// agentMoves replies with the move that an agent would make in each game.
func (s *session) agentMoves(data []byte) ([][]byte, error) {
	var request agentRequest
	if err := decode(data, &request); err != nil {
		return nil, err
	}
	players, err := s.players(experiments.AgentSpec{Agent: request.Agent, Params: string(request.Params), Load: request.Load, Belief: request.Belief})
	if err != nil {
		return nil, err
	}
	moves := make([]byte, len(players))
	group, ctx := errgroup.WithContext(context.Background())
	group.SetLimit(cmp.Or(s.workers, runtime.GOMAXPROCS(0)))
	for i := range players {
		group.Go(func() error {
			move, err := players[i].act(ctx, s.batch.EnvOf(i), s.batch.State(i))
			moves[i] = byte(move)
			return err
		})
	}
	return [][]byte{moves}, group.Wait()
}

// players finds or builds an agent's instances. The least recently used make room.
func (s *session) players(spec experiments.AgentSpec) ([]player, error) {
	var set agentSet
	if i := slices.IndexFunc(s.agents, func(a agentSet) bool { return a.spec == spec }); i >= 0 {
		set = s.agents[i]
		s.agents = slices.Delete(s.agents, i, i+1)
	} else {
		players, err := newPlayers(spec, s.env.Model(), s.games())
		if err != nil {
			return nil, err
		}
		set = agentSet{spec, players}
	}
	if s.agents = append(s.agents, set); len(s.agents) > maxAgentsKept {
		s.agents = slices.Delete(s.agents, 0, 1)
	}
	return set.players, nil
}

func newPlayers(spec experiments.AgentSpec, model pacman.Model, games int) ([]player, error) {
	if games > maxAgentGames {
		return nil, fmt.Errorf("there are %d games, but an agent can be asked about at most %d", games, maxAgentGames)
	}
	catalogue := experiments.NewCatalogue()
	if kind, _ := catalogue.Kind(spec.Agent); kind.RunsCommand { // NewAgent refuses a wrong name
		return nil, fmt.Errorf("agent %q runs another program: ask that program yourself", spec.Agent)
	}
	players := make([]player, games)
	for i := range players {
		agent, err := catalogue.NewAgent(spec, model)
		if err != nil {
			return nil, err
		}
		players[i].agent = agent
	}
	return players, nil
}

// restartAgents makes the agents forget a game that was reset or given a state.
func (s *session) restartAgents(game int) {
	for _, set := range s.agents {
		set.players[game].started = false
	}
}

// act shows the agent what Pac-Man sees. Agents expect to see every step once,
// so a repeated step gets the same answer, and a gap restarts the agent.
func (p *player) act(ctx context.Context, env *pacman.Env, state pacman.State) (mazes.Move, error) {
	sameEpisode := p.started && p.seed == state.Seed()
	switch {
	case state.Done():
		return mazes.Stop, nil
	case sameEpisode && state.Steps() == p.step:
		return p.move, nil
	case !sameEpisode || state.Steps() != p.step+1:
		p.started = false
		episode := agents.NewEpisode(env, pacman.Pacman, state.Seed())
		if state.Steps() > 0 { // or else every restart would repeat the same draws
			episode.Seed = dice.Derive(episode.Seed, "restart", state.Steps())
		}
		if err := p.agent.Start(ctx, episode); err != nil {
			return mazes.Stop, err
		}
	}
	move, err := p.agent.Act(ctx, env.Observe(state, pacman.Pacman))
	p.started, p.seed, p.step, p.move = err == nil, state.Seed(), state.Steps(), move
	return move, err
}
