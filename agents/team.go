package agents

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/pacrl/pacrl/internal/check"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
)

// Team plays all the ghosts, each by an agent of its own. An agent is shown only
// what its ghost sees and, if the team shares, what the others saw.
//
// The game's ghosts must be ghosts.Random, or ghosts.RandomWalk to let the team turn
// back. Then no ghost can stand still, and Pac-Man's model gives every legal move a chance.
type Team struct {
	newAgent func(ghost int) (Agent, error)
	sharing  Sharing
	agents   []Agent

	env       *pacman.Env
	sightings sightings
	moves     [][]byte
}

// Watcher is a ghost's agent that keeps looking between its turns. A slow ghost would miss much otherwise.
type Watcher interface {
	// Watch is called after each of Pac-Man's moves, before any ghost moves. It is shown what
	// its own ghost sees. If the team shares, it is also shown what every ghost saw
	// [Sharing.Delay] steps ago, once there was such a step. Both are valid only until it returns.
	Watch(ctx context.Context, own *pacman.Observation, shared []pacman.Observation) error
}

// NewTeam returns a team that calls newAgent once for each ghost, when a game first has that ghost.
func NewTeam(newAgent func(ghost int) (Agent, error), sharing Sharing) (*Team, error) {
	if newAgent == nil {
		return nil, check.ErrNilAgent
	}
	if err := sharing.Validate(); err != nil {
		return nil, err
	}
	return &Team{newAgent: newAgent, sharing: sharing}, nil
}

// DriveTeam lets the team move all the ghosts.
func DriveTeam(team *Team) PlayOption {
	return func(m *match) { m.team = team }
}

// Start begins an episode. [Play] calls it, and so does a program with its own loop.
func (t *Team) Start(ctx context.Context, env *pacman.Env, seed uint64) error {
	t.env = nil
	model, ghosts := env.Model(), 0
	for _, b := range model.Rules().Ghosts.Team {
		if b.Stops || b.New != nil {
			return fmt.Errorf("a team cannot drive %q ghosts: the rules' ghosts must be random, or random-walk to let them turn back", b.Name)
		}
	}
	for level := range model.Levels() {
		ghosts = max(ghosts, len(model.Maze(level).GhostStarts()))
	}
	if start := model.Start(); start.Ghosts() == 0 {
		return errors.New("the game has no ghosts for a team to drive")
	}
	for i := range ghosts {
		episode := NewEpisode(env, pacman.Ghost(i), seed)
		episode.Sharing = t.sharing
		if err := t.startAgent(ctx, i, episode); err != nil {
			return fmt.Errorf("%v: %w", episode.Actor, err)
		}
	}
	t.env, t.moves = env, make([][]byte, ghosts)
	t.sightings.start(t.sharing)
	return nil
}

func (t *Team) startAgent(ctx context.Context, i int, episode Episode) error {
	if i == len(t.agents) {
		agent, err := t.newAgent(i)
		if err != nil || check.IsNil(agent) {
			return cmp.Or(err, check.ErrNilAgent)
		}
		t.agents = append(t.agents, agent)
	}
	return t.agents[i].Start(ctx, episode)
}

// Step is [pacman.Env.StepInPlace] in the episode that Start began, with the team moving the ghosts.
func (t *Team) Step(ctx context.Context, s *pacman.State, move mazes.Move) (pacman.Result, error) {
	if t.env == nil {
		return pacman.Result{}, check.ErrNotStarted
	}
	score := s.Score()
	result, err := t.env.TakeTurn(s, move)
	if err == nil && !s.Over() {
		err = t.look(ctx, s)
	}
	for err == nil {
		ghost := t.env.Model().Turn(&s.World)
		if ghost == pacman.Pacman {
			break
		}
		i := ghost.Index()
		if move, err = t.agents[i].Act(ctx, t.env.Observe(*s, ghost)); err != nil {
			return result, fmt.Errorf("%v: %w", ghost, err)
		}
		if result, err = t.env.TakeTurn(s, move); err == nil {
			t.moves[i] = append(t.moves[i], move.String()...)
		}
	}
	result.Reward = s.Score() - score
	return result, err
}

// look lets every ghost see what Pac-Man's move has changed.
func (t *Team) look(ctx context.Context, s *pacman.State) error {
	own, shared := t.sightings.add(t.env, s)
	for i := range own {
		if watcher, ok := t.agents[i].(Watcher); ok {
			if err := watcher.Watch(ctx, &own[i], shared); err != nil {
				return fmt.Errorf("%v: %w", pacman.Ghost(i), err)
			}
		}
	}
	return nil
}

// Moves returns each ghost's moves in the episode so far, as a recording holds them.
func (t *Team) Moves() []string {
	moves := make([]string, len(t.moves))
	for i := range moves {
		moves[i] = string(t.moves[i])
	}
	return moves
}

// PacmanBelief returns, for each cell, the mean probability that the team's [Pursuer]s give
// to Pac-Man being there. It is nil if none has a belief.
func (t *Team) PacmanBelief() (mean []float64) {
	var beliefs [][]float64
	for _, agent := range t.agents[:len(t.moves)] {
		if pursuer, ok := agent.(Pursuer); ok {
			if belief := pursuer.PacmanBelief(); belief != nil && (beliefs == nil || len(belief) == len(beliefs[0])) {
				beliefs = append(beliefs, belief)
			}
		}
	}
	for _, belief := range beliefs {
		if mean == nil {
			mean = make([]float64, len(belief))
		}
		for cell, p := range belief {
			mean[cell] += p / float64(len(beliefs))
		}
	}
	return mean
}

// Close closes the agents that hold a process or a file.
func (t *Team) Close() (err error) {
	for _, agent := range t.agents {
		if closer, ok := agent.(io.Closer); ok {
			err = errors.Join(err, closer.Close())
		}
	}
	t.agents, t.moves, t.env = nil, nil, nil
	return err
}
