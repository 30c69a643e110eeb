package mcts

import (
	"context"
	"fmt"
	"math/rand/v2"

	"github.com/pacrl/pacrl/agents"
	"github.com/pacrl/pacrl/agents/belief"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
)

// Agent is a tree search that builds on UCT (Kocsis and Szepesvári, 2006). It needs full sight.
type Agent struct{ planner planner }

// New returns an agent, or an error that names the option at fault.
func New(options Options) (*Agent, error) {
	if err := options.validate(); err != nil {
		return nil, err
	}
	return &Agent{planner{options: options}}, nil
}

// Start begins an episode.
func (a *Agent) Start(_ context.Context, episode agents.Episode) error {
	if err := episode.NeedFullSight("mcts"); err != nil {
		return err
	}
	a.planner.start(episode)
	return nil
}

// Act searches from the world that it sees.
func (a *Agent) Act(ctx context.Context, obs pacman.Observation) (mazes.Move, error) {
	return a.planner.plan(ctx, &obs, func(w *pacman.World, _ *rand.Rand) { *w = obs.World })
}

// Values returns the value of each move in the last search, in pellets. A move of the beam search has none.
func (a *Agent) Values() agents.Values { return a.planner.values }

// POMCP is the same search for limited sight (Silver and Veness, 2010). Each
// simulation starts from a world drawn from the belief, and the tree branches
// only on what Pac-Man would see, so no plan in it depends on a hidden ghost.
type POMCP struct {
	planner planner
	filter  *belief.Filter
}

// NewPOMCP returns an agent, or an error that names the option at fault.
func NewPOMCP(options POMCPOptions) (*POMCP, error) {
	if err := options.validate(); err != nil {
		return nil, err
	}
	filter, err := belief.NewFilter(options.Filter)
	if err != nil {
		return nil, fmt.Errorf("filter: %w", err)
	}
	return &POMCP{planner{options: options.Options}, filter}, nil
}

// Start begins an episode.
func (p *POMCP) Start(_ context.Context, episode agents.Episode) error {
	if err := episode.NeedPacman("pomcp"); err != nil {
		return err
	}
	p.planner.start(episode)
	return p.filter.Start(episode)
}

// Act updates the belief and searches from it.
func (p *POMCP) Act(ctx context.Context, obs pacman.Observation) (mazes.Move, error) {
	if err := p.filter.Update(&obs); err != nil {
		return mazes.Stop, err
	}
	return p.planner.plan(ctx, &obs, p.filter.Sample)
}

// Values returns the value of each move in the last search, in pellets. A move of the beam search has none.
func (p *POMCP) Values() agents.Values { return p.planner.values }

// Belief returns the probability that a ghost is in each cell.
func (p *POMCP) Belief(ghost int) []float64 { return p.filter.Belief(ghost) }
