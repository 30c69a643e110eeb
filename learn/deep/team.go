package deep

import (
	"context"

	"github.com/pacrl/pacrl/agents"
	"github.com/pacrl/pacrl/internal/check"
	"github.com/pacrl/pacrl/internal/dice"
	"github.com/pacrl/pacrl/learn/input"
	"github.com/pacrl/pacrl/learn/nn"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
)

// ghost is one ghost's agent. It keeps a memory, and asks choose wherever it has more than one move.
type ghost struct {
	choose  func(*input.View) (action int, err error)
	memory  input.GhostMemory
	started bool
}

func (g *ghost) Start(_ context.Context, episode agents.Episode) error {
	err := g.memory.Start(episode)
	g.started = err == nil
	return err
}

func (g *ghost) Watch(_ context.Context, own *pacman.Observation, shared []pacman.Observation) error {
	if !g.started {
		return check.ErrNotStarted
	}
	g.memory.Watch(own, shared)
	return nil
}

func (g *ghost) Act(_ context.Context, obs pacman.Observation) (mazes.Move, error) {
	if !g.started {
		return mazes.Stop, check.ErrNotStarted
	}
	legal := obs.Legal()
	if legal.Len() == 1 {
		return legal.First(), nil
	}
	g.memory.Update(&obs)
	action, err := g.choose(g.memory.View())
	return Move(legal, action), err
}

func (g *ghost) PacmanBelief() []float64 {
	if !g.started {
		return nil
	}
	return g.memory.View().Pacman.Cells()
}

// frozenGhost draws its moves from a network's policy. If it always made the likeliest,
// a careful Pac-Man could repeat a safe loop for ever.
type frozenGhost struct {
	ghost
	predictor *Predictor
	in        nn.Input
}

func (g *frozenGhost) Start(ctx context.Context, episode agents.Episode) error {
	if err := fits(g.predictor.encoding, g.predictor.size, episode.Model); err != nil {
		g.started = false
		return err
	}
	random := dice.New(episode.Seed)
	g.choose = func(view *input.View) (int, error) {
		out, err := g.predictor.Predict(view, &g.in)
		if err != nil {
			return 0, err
		}
		pi := out.Policy()
		return Draw(pi.P[:out.Actions], random.Float32()), nil
	}
	return g.ghost.Start(ctx, episode)
}

// team is the ghosts of a [Game] in training.
type team struct {
	*agents.Team
	sharing agents.Sharing
	// view is that of the ghost that is choosing, and decide gives its action.
	view   *input.View
	decide func() (action int, err error)
}

func (g *Game) newTeam(sharing agents.Sharing) (t *team, err error) {
	t = &team{sharing: sharing}
	choose := func(view *input.View) (int, error) {
		t.view = view
		action, err := t.decide()
		g.history.Moves = append(g.history.Moves, Move(view.Moves, action))
		return action, err
	}
	t.Team, err = agents.NewTeam(func(i int) (agents.Agent, error) {
		member := &ghost{choose: choose}
		if i == 0 {
			t.view = member.memory.View()
		}
		return member, nil
	}, sharing)
	return t, err
}

// stepTeam plays one of Pac-Man's steps, and calls decide for each choice that a ghost has in it.
func (g *Game) stepTeam(ctx context.Context, decide func() (int, error)) (pacman.Result, error) {
	g.trainer.round.Heartbeat()
	g.team.decide = decide
	g.history.Steps++
	g.played++
	return g.episode.StepTeam(ctx)
}

// replayTeam starts the team in the new episode, and makes the moves of the history.
func (g *Game) replayTeam(ctx context.Context) (err error) {
	if g.team == nil || g.team.sharing != g.episode.Sharing {
		if g.team, err = g.newTeam(g.episode.Sharing); err != nil {
			return err
		}
	}
	if err := g.episode.Drive(ctx, g.team.Team); err != nil {
		return err
	}
	moves, steps := g.history.Moves, g.history.Steps
	repeat := func() (int, error) {
		made, legal := len(g.history.Moves), g.View().Moves
		if made == len(moves) || !legal.Has(moves[made]) {
			return 0, errOtherGame
		}
		return (legal & (mazes.Only(moves[made]) - 1)).Len(), nil
	}
	for g.history.Moves, g.history.Steps = moves[:0], 0; g.history.Steps < steps; {
		if result, err := g.stepTeam(ctx, repeat); err != nil {
			return err
		} else if result.Terminated || result.Truncated {
			return errOtherGame
		}
	}
	return nil
}
