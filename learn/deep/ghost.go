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
	watched int // the step that the memory last took in
}

func (g *ghost) Start(_ context.Context, episode agents.Episode) error {
	err := g.memory.Start(episode)
	g.started, g.watched = err == nil, 0
	return err
}

func (g *ghost) Watch(_ context.Context, own *pacman.Observation, shared []pacman.Observation) error {
	if !g.started {
		return check.ErrNotStarted
	}
	g.memory.Watch(own, shared)
	g.watched = own.Steps()
	return nil
}

func (g *ghost) Act(_ context.Context, obs pacman.Observation) (mazes.Move, error) {
	if !g.started {
		return mazes.Stop, check.ErrNotStarted
	}
	if obs.Steps() != g.watched {
		return mazes.Stop, check.ErrNotWatching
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
		return draw(pi.P[:out.Actions], random.Float32()), nil
	}
	return g.ghost.Start(ctx, episode)
}
