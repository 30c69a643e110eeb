package deep

import (
	"context"

	"github.com/pacrl/pacrl/agents"
	"github.com/pacrl/pacrl/learn/input"
	"github.com/pacrl/pacrl/pacman"
)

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
		return actionOf(legal, moves[made]), nil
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
