package trial

import (
	"cmp"
	"context"
	"fmt"
	"sync/atomic"
	"time"

	"github.com/pacrl/pacrl/agents"
	"github.com/pacrl/pacrl/experiments/internal/config"
	"github.com/pacrl/pacrl/experiments/internal/watchdog"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
)

// referee watches the ghosts of a driven team. It times them, and knows whether a fault is theirs.
type referee struct {
	// heart is that of the watchdog that the current game is under.
	heart *watchdog.Heartbeat
	// atFault is set while a ghost's code runs, and stays so if that fails, panics or hangs.
	atFault  atomic.Bool
	thinking time.Duration
}

// blame names the team in a fault of its own.
func (r *referee) blame(fault error) error {
	if fault != nil && r.atFault.Load() {
		return fmt.Errorf("the team: %w", fault)
	}
	return fault
}

// call runs a ghost's code, and returns how long it took.
func (r *referee) call(ctx context.Context, work func() error) (time.Duration, error) {
	r.heart.Beat()
	r.atFault.Store(true)
	start := time.Now()
	err := work()
	spent := time.Since(start)
	if err = cmp.Or(err, ctx.Err()); err == nil {
		r.atFault.Store(false)
	}
	r.heart.Beat()
	return spent, err
}

// newTeam returns the trial's driven team, or nil if the engine plays the ghosts. A referee, unless nil, watches it.
func (t Trial) newTeam(trainedPath func(Trial) string, r *referee) (*agents.Team, error) {
	if t.Team == nil || !t.Team.Driven() {
		return nil, nil
	}
	trained := ""
	if t.teamTraining != nil {
		trained = trainedPath(Trial{t.teamTraining, t.Run})
	}
	newGhost := t.Experiment.Ghosts(t.Team, t.Run, t.Env().Model(), trained)
	return agents.NewTeam(func(ghost int) (agents.Agent, error) {
		if r == nil {
			return newGhost(ghost)
		}
		g := &refereedGhost{referee: r}
		_, err := r.call(context.Background(), func() (err error) {
			g.agent, err = newGhost(ghost)
			return err
		})
		return g, err
	}, t.Team.Sharing())
}

// refereedGhost is a ghost's agent whose calls go through a referee.
type refereedGhost struct {
	*referee
	agent agents.Agent
}

func (g *refereedGhost) Start(ctx context.Context, episode agents.Episode) error {
	_, err := g.call(ctx, func() error { return g.agent.Start(ctx, episode) })
	return err
}

func (g *refereedGhost) Watch(ctx context.Context, own *pacman.Observation, shared []pacman.Observation) error {
	watcher, ok := g.agent.(agents.Watcher)
	if !ok {
		return nil
	}
	spent, err := g.call(ctx, func() error { return watcher.Watch(ctx, own, shared) })
	g.thinking += spent
	return err
}

func (g *refereedGhost) Act(ctx context.Context, obs pacman.Observation) (move mazes.Move, err error) {
	spent, err := g.call(ctx, func() (err error) {
		if move, err = g.agent.Act(ctx, obs); err == nil && (move > mazes.Stop || !obs.Legal().Has(move)) {
			return fmt.Errorf("it chose %v, but its legal moves are %q", move, obs.Legal())
		}
		return err
	})
	g.thinking += spent
	return move, err
}

func (g *refereedGhost) Close() error { return config.Close(g.agent) }
