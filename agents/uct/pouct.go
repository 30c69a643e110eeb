package uct

import (
	"context"
	"fmt"
	"math/rand/v2"

	"github.com/pacrl/pacrl/agents"
	"github.com/pacrl/pacrl/agents/belief"
	"github.com/pacrl/pacrl/internal/dice"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
	"github.com/pacrl/pacrl/pomdp"
)

// POAgent plays a pacrl game by [pomdp.POMCP].
type POAgent struct {
	game    filteredGame
	planner *pomdp.POMCP[pacman.World]
	seed    uint64
	values  agents.Values
	// lastMove leads to step nextStep, which is -1 before the first move.
	lastMove mazes.Move
	nextStep int
}

// filteredGame draws its new particles from a Bayes filter. A ghost in sight must be
// matched exactly, so particles that were changed at random would hardly ever do.
type filteredGame struct {
	Game
	filter *belief.Filter
}

func (g *filteredGame) Start(r *rand.Rand) (w pacman.World) {
	g.filter.Sample(&w, r)
	return w
}

func (g *filteredGame) NewParticle(w *pacman.World, _ int, _ uint64, r *rand.Rand) bool {
	g.filter.Sample(w, r)
	return true
}

// NewPO returns an agent, or an error that names the option at fault.
func NewPO(options POOptions) (*POAgent, error) {
	if err := options.validate(); err != nil {
		return nil, err
	}
	filter, err := belief.NewFilter(options.Filter)
	if err != nil {
		return nil, fmt.Errorf("filter: %w", err)
	}
	a := &POAgent{game: filteredGame{Game{DeathCost: options.DeathCost}, filter}}
	if a.planner, err = pomdp.NewPOMCP(&a.game, options.search()); err != nil {
		return nil, err
	}
	return a, nil
}

// Start begins an episode.
func (a *POAgent) Start(_ context.Context, episode agents.Episode) error {
	if err := episode.NeedPacman("po-uct"); err != nil {
		return err
	}
	a.game.Model, a.seed, a.values, a.nextStep = episode.Model, episode.Seed, agents.Values{}, -1
	return a.game.filter.Start(episode)
}

// Act updates the belief and searches from it.
func (a *POAgent) Act(ctx context.Context, obs pacman.Observation) (mazes.Move, error) {
	if err := a.game.filter.Update(&obs); err != nil {
		return mazes.Stop, err
	}
	if obs.Steps() == a.nextStep {
		a.planner.Observe(int(a.lastMove), hash(&obs), 0)
	} else { // the first step, or one after a gap
		a.planner.Start(dice.Derive(a.seed, "search", obs.Steps()))
	}
	action, err := a.planner.Act(ctx)
	if err != nil {
		a.nextStep = -1
		return mazes.Stop, err
	}
	a.lastMove, a.nextStep, a.values = mazes.Move(action), obs.Steps()+1, agents.Values{}
	for action, value := range a.planner.Values() {
		a.values.Set(mazes.Move(action), value)
	}
	return a.lastMove, nil
}

// Values returns the mean return of each move in the last search, in points.
func (a *POAgent) Values() agents.Values { return a.values }
