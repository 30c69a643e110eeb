package serve

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/pacrl/pacrl/agents"
	"github.com/pacrl/pacrl/experiments"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
	"github.com/pacrl/pacrl/pacman/batch"
	"github.com/pacrl/pacrl/pacman/ghosts"
	"github.com/pacrl/pacrl/pacman/variation"
)

type turnsRequest struct {
	Layout       batch.Layout           `json:"observation"`
	Shaping      variation.Shaping      `json:"shaping"`
	GhostRewards variation.GhostRewards `json:"ghost_rewards"`
	Reverse      bool                   `json:"reverse"`
	Share        bool                   `json:"share"`
	Delay        int                    `json:"delay"`
	Pacman       *agentRequest          `json:"pacman"`
}

// openTurns starts a game of the open batch's mazes and rules, in which the client moves the ghosts too.
func (s *session) openTurns(data []byte) ([][]byte, error) {
	defaults := batch.DefaultOptions()
	request := turnsRequest{Layout: defaults.Layout, Shaping: defaults.Shaping, GhostRewards: variation.DefaultGhostRewards()}
	if err := decode(data, &request); err != nil {
		return nil, err
	}
	g, err := newTurnGame(s.env.Model(), &request)
	if err != nil {
		return nil, err
	}
	s.turns.close()
	s.turns = g
	text, err := json.Marshal(map[string]any{"ghosts": g.encoder.ghosts, "shape": g.encoder.ghostShape(), "labels": g.encoder.labels})
	return [][]byte{text}, err
}

func newTurnGame(model pacman.Model, request *turnsRequest) (g *turnGame, err error) {
	g = &turnGame{shaping: request.Shaping, ghostRewards: request.GhostRewards}
	g.player = client{g}
	if err := cmp.Or(g.shaping.Validate(), g.ghostRewards.Validate()); err != nil {
		return nil, err
	}
	sharing := agents.Sharing{Share: request.Share, Delay: request.Delay}
	if g.team, err = agents.NewTeam(func(int) (agents.Agent, error) { return client{g}, nil }, sharing); err != nil {
		return nil, err
	}
	if g.env, err = drivenEnv(model, request.Reverse); err != nil {
		return nil, err
	}
	if g.encoder, err = newTurnEncoder(g.env.Model(), request.Layout, request.Share); err != nil {
		return nil, err
	}
	if agent := request.Pacman; agent != nil {
		if model.Rules().MaxSteps == 0 {
			return nil, errors.New("a built-in Pac-Man needs max_steps, since he might play for ever on a level with no ghosts")
		}
		players, err := newPlayers(experiments.AgentSpec{Agent: agent.Agent, Params: string(agent.Params), Load: agent.Load, Belief: agent.Belief}, g.env.Model(), 1)
		if err != nil {
			return nil, err
		}
		g.player = players[0].agent
	}
	g.rewards = make([]float64, 1+g.encoder.ghosts)
	return g, g.reset(0) // which refuses a game that the team or the agent cannot play
}

// drivenEnv returns the model's game with the ghosts that a team drives.
func drivenEnv(model pacman.Model, reverse bool) (*pacman.Env, error) {
	rules := model.Rules()
	if len(rules.Ghosts.Team) > 0 {
		if rules.Ghosts.Team = []pacman.Behaviour{ghosts.Random()}; reverse {
			rules.Ghosts.Team[0] = ghosts.RandomWalk()
		}
	}
	var later []*mazes.Maze
	for level := 1; level < model.Levels(); level++ {
		later = append(later, model.Maze(level))
	}
	return pacman.New(rules, model.Maze(0), later...)
}

var errNoTurns = errors.New("no game of turns is open")

type turnReply struct {
	Turn    pacman.Actor `json:"turn"`
	Rewards []float64    `json:"rewards"`
	Score   int          `json:"score"`
	Steps   int          `json:"steps"`
	Outcome string       `json:"outcome"`
}

// takeTurn starts an episode, or makes the move of the actor whose turn it is.
func (s *session) takeTurn(data []byte) ([][]byte, error) {
	var request struct {
		Seed   *uint64 `json:"seed"`
		Action *int    `json:"action"`
	}
	g, err := s.turns, decode(data, &request)
	switch {
	case err != nil:
	case g == nil:
		err = errNoTurns
	case (request.Seed == nil) == (request.Action == nil):
		err = errors.New("a turn takes either a seed or an action")
	case request.Seed != nil:
		err = g.reset(*request.Seed)
	default:
		if err = g.checkAction(*request.Action); err == nil {
			err = g.advance(mazes.Move(*request.Action))
		}
	}
	if err != nil {
		return nil, err
	}
	reply := turnReply{g.turn(), make([]float64, len(g.rewards)), g.state.Score(), g.state.Steps(), g.state.Outcome().String()}
	// What a built-in Pac-Man does before the first turn is paid with that turn.
	if request.Action != nil || g.state.Done() {
		reply.Rewards, g.rewards = g.rewards, reply.Rewards
	}
	text, err := json.Marshal(reply)
	return [][]byte{text}, err
}

func (g *turnGame) checkAction(action int) error {
	if g.err != nil || g.state.Done() {
		return errors.New("the episode is over: start another")
	}
	if action < 0 || action >= batch.Actions {
		return fmt.Errorf("an action is a whole number from 0 to %d, not %d", batch.Actions-1, action)
	}
	obs := g.env.Observe(g.state, g.turn())
	if obs.Viewer() == pacman.Pacman || obs.Legal().Has(mazes.Move(action)) {
		return nil
	}
	var legal []int
	for move := range obs.Legal().All() {
		legal = append(legal, int(move))
	}
	at := obs.Maze().Point(obs.Cell())
	return fmt.Errorf("ghost_%d at [%d, %d] cannot take action %d: its action mask allows %v", obs.Viewer().Index(), at.X, at.Y, action, legal)
}

// observeTurn replies with what an actor sees now, and then its mask.
func (s *session) observeTurn(request []byte) ([][]byte, error) {
	g := s.turns
	if g == nil {
		return nil, errNoTurns
	}
	if len(request) != 1 || int(request[0]) > g.encoder.ghosts {
		return nil, fmt.Errorf("an actor is one byte, from 0 for Pac-Man to %d", g.encoder.ghosts)
	}
	obs := g.env.Observe(g.state, pacman.Actor(request[0]))
	numbers, err := g.encoder.encode(&obs, g.shared)
	mask := batch.Mask(&obs)
	return [][]byte{rawBytes(numbers), rawBytes(mask[:])}, err
}
