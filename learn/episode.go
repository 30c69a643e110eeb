package learn

import (
	"context"
	"errors"
	"fmt"

	"github.com/pacrl/pacrl/agents"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
	"github.com/pacrl/pacrl/pacman/variation"
)

// Episode is a training episode in flight. It shows only what the learner's side sees.
// A learner of Pac-Man calls Step. One of the ghosts calls Drive, and then StepTeam.
type Episode struct {
	// Episode is Pac-Man's, or the first ghost's.
	agents.Episode
	// Shaping, unless nil, gives the rewards to learn from.
	Shaping *variation.Shaping

	setup    setup
	players  *players
	opponent *player      // nil once the episode is closed
	team     *agents.Team // whichever side it is on; nil if the game's own ghosts play
	made     mazes.Move
	state    pacman.State
	obs      pacman.Observation // Pac-Man's
}

var (
	errWrongSide = errors.New("Pac-Man's learner calls Step, and a team's calls Drive and then StepTeam")
	errClosed    = errors.New("the episode is closed: begin another")
)

func (t *trainer) newEpisode(ctx context.Context, s setup, shaping *variation.Shaping) (*Episode, error) {
	p, err := t.players.take(s.opponent)
	if err != nil {
		return nil, err
	}
	e := &Episode{
		Episode: agents.NewEpisode(s.env, pacman.Pacman, s.seed), Shaping: shaping,
		setup: s, players: &t.players, opponent: p, team: p.team, state: s.env.Reset(s.seed),
	}
	s.env.ObserveInto(&e.obs, &e.state, pacman.Pacman)
	switch {
	case p.team != nil:
		err = p.team.Start(ctx, s.env, s.seed)
	case p.pacman != nil:
		err = p.pacman.Start(ctx, e.Episode)
		e.Episode = agents.NewEpisode(s.env, pacman.Ghost(0), s.seed)
		e.Sharing = t.Sharing
	}
	return e, p.blame(err)
}

// Observation returns what Pac-Man sees now, or nil to a team's learner. The next step overwrites it.
func (e *Episode) Observation() *pacman.Observation {
	if e.Actor != pacman.Pacman {
		return nil
	}
	return &e.obs
}

// Step makes Pac-Man's move, as [pacman.Env.Step] does. Under sticky actions the
// episode's seed decides which moves stick, so the same calls give the same episode.
func (e *Episode) Step(ctx context.Context, move mazes.Move) (pacman.Result, error) {
	if e.Actor != pacman.Pacman {
		return pacman.Result{}, errWrongSide
	}
	if e.Closed() {
		return pacman.Result{}, errClosed
	}
	result, err := e.step(ctx, move)
	return result, e.opponent.blame(err)
}

// Drive starts the learner's own team, which must have the episode's Sharing.
func (e *Episode) Drive(ctx context.Context, team *agents.Team) error {
	if e.Actor == pacman.Pacman {
		return errWrongSide
	}
	e.team = team
	return team.Start(ctx, e.setup.env, e.setup.seed)
}

// StepTeam lets the opponent make Pac-Man's move, and the team make the ghosts' moves that follow it.
func (e *Episode) StepTeam(ctx context.Context) (pacman.Result, error) {
	if e.Actor == pacman.Pacman || e.team == nil {
		return pacman.Result{}, errWrongSide
	}
	if e.Closed() {
		return pacman.Result{}, errClosed
	}
	move, err := e.opponent.pacman.Act(ctx, e.obs)
	if err == nil && move > mazes.Stop {
		err = fmt.Errorf("the agent chose %v, which is not a move", move)
	}
	if err != nil {
		return pacman.Result{}, e.opponent.blame(err)
	}
	return e.step(ctx, move)
}

func (e *Episode) step(ctx context.Context, move mazes.Move) (result pacman.Result, err error) {
	e.made = variation.Stick(e.setup.sticky, &e.state, move, e.made)
	if e.team == nil {
		result = e.setup.env.StepInPlace(&e.state, e.made)
	} else {
		result, err = e.team.Step(ctx, &e.state, e.made)
	}
	e.setup.env.ObserveInto(&e.obs, &e.state, pacman.Pacman)
	return result, err
}

// Close ends the episode, and frees its opponent to play another.
func (e *Episode) Close() {
	if e.opponent != nil {
		e.players.put(e.opponent)
		e.opponent = nil
	}
}

// Closed reports whether the episode takes no more steps. When [Train] returns, it closes
// those that have an opponent. To resume one, begin it again and repeat its moves.
func (e *Episode) Closed() bool {
	return e.opponent == nil || e.opponent.of != nil && e.players.closed
}
