// Package logic has an agent that reasons about what is possible.
//
// From the rules and all that it has and has not seen, it keeps the set of
// states that each ghost could be in. It looks for a path to a pellet on which
// no ghost, from any of those states and by any of its moves, can reach it. When no
// such proof can be had it waits a while, and then weighs risk against distance.
package logic

import (
	"cmp"
	"context"
	"slices"

	"github.com/pacrl/pacrl/agents"
	"github.com/pacrl/pacrl/agents/belief"
	"github.com/pacrl/pacrl/internal/check"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
)

// Options configure an [Agent].
type Options struct {
	// Horizon is the length of a plan, in moves.
	Horizon int `yaml:"horizon" json:"horizon"`
	// Nodes bounds the search that follows each first move.
	Nodes int `yaml:"nodes" json:"nodes"`
	// Patience is how many moves Pac-Man will go without eating to keep to proven paths.
	Patience int `yaml:"patience" json:"patience"`
	// Caution is the cost, in moves, of even odds of death. It fades once
	// patience has run out, so that no wait lasts for ever.
	Caution float64 `yaml:"caution" json:"caution"`
	// Discount is the discount factor on risk, for each move. It is below 1 because
	// Pac-Man will plan again, knowing more, before he meets a later risk.
	Discount float64 `yaml:"discount" json:"discount"`
	// TrustGhosts lets proofs rely on the ghosts' behaviours. Without it they
	// hold for any legal ghost moves, such as those of a person.
	TrustGhosts bool `yaml:"trust_ghosts" json:"trust_ghosts"`
}

// DefaultOptions returns the default options.
func DefaultOptions() Options {
	return Options{Horizon: 18, Nodes: 30, Patience: 5, Caution: 300, Discount: 0.85, TrustGhosts: true}
}

func (o Options) validate() error {
	const maxHorizon, maxCount = 100, 1_000_000
	return cmp.Or(
		check.Range("horizon", o.Horizon, 1, maxHorizon),
		check.Range("nodes", o.Nodes, 1, maxCount),
		check.Range("patience", o.Patience, 0, maxCount),
		check.Range("caution", o.Caution, 0, maxCount),
		check.Above("discount", o.Discount, 0, 1),
	)
}

// Agent plays Pac-Man under any sight.
type Agent struct {
	options Options
	filter  *belief.Filter
	search  search

	stepsSinceMeal int // moves since Pac-Man last ate
	step           int // of the last observation
	plan           plan
	values         agents.Values
}

// New returns the logic agent, or an error that names the option at fault.
func New(options Options) (*Agent, error) {
	if err := options.validate(); err != nil {
		return nil, err
	}
	filterOptions := belief.DefaultFilterOptions()
	if !options.TrustGhosts {
		filterOptions.Doubt = 0.1 // any amount makes every legal move possible
	}
	filter, err := belief.NewFilter(filterOptions)
	if err != nil {
		return nil, err
	}
	return &Agent{options: options, filter: filter}, nil
}

// Start begins an episode.
func (a *Agent) Start(_ context.Context, episode agents.Episode) error {
	if err := episode.NeedPacman("logic"); err != nil {
		return err
	}
	a.stepsSinceMeal, a.step, a.plan, a.values = 0, -1, plan{}, agents.Values{}
	return a.filter.Start(episode)
}

// Act returns the first move of the cheapest plan.
func (a *Agent) Act(ctx context.Context, obs pacman.Observation) (mazes.Move, error) {
	if err := a.filter.Update(&obs); err != nil {
		return mazes.Stop, err
	}
	if obs.Steps() != a.step { // belief.Agent shows one step in several sampled worlds
		a.stepsSinceMeal, a.step = a.stepsSinceMeal+1, obs.Steps()
	}
	if obs.Events().Ate != mazes.Empty {
		a.stepsSinceMeal = 0
	}
	if err := a.search.prepare(a.filter, a.options.Horizon, a.dangerCosts()); err != nil {
		return mazes.Stop, err
	}
	a.plan, a.values = noPlan(), agents.Values{}
	for move := range obs.Legal().All() {
		best := a.search.bestAfter(ctx, move, a.options.Nodes)
		if err := ctx.Err(); err != nil {
			return mazes.Stop, err
		}
		if a.values.Set(move, -best.cost); best.cost < a.plan.cost {
			a.plan = best
		}
	}
	return a.plan.moves[0], nil
}

// dangerCosts charges an unproven plan Patience minus the steps since the last pellet.
// Once those exceed Patience by n, the cost of death falls to Caution / (1 + n/50).
func (a *Agent) dangerCosts() dangerCosts {
	const halfCostAfter = 50 // moves past its patience
	overdue := float64(max(a.stepsSinceMeal-a.options.Patience, 0))
	return dangerCosts{
		unproven: float64(max(a.options.Patience-a.stepsSinceMeal, 0)),
		death:    a.options.Caution / (1 + overdue/halfCostAfter),
		discount: a.options.Discount,
	}
}

// Plan returns the path that the last move began, and how many of its moves
// Pac-Man is proven to survive.
func (a *Agent) Plan() (moves []mazes.Move, proven int) {
	return slices.Clone(a.plan.moves), a.plan.proven
}

// Possible returns, for each cell, whether a ghost could be there as of the last
// move chosen. It returns nil if there is no such ghost.
func (a *Agent) Possible(ghost int) (possible []bool) {
	for _, probability := range a.filter.Belief(ghost) {
		possible = append(possible, probability > 0)
	}
	return possible
}

// Belief returns the probability that a ghost is in each cell.
func (a *Agent) Belief(ghost int) []float64 { return a.filter.Belief(ghost) }

// Values returns minus the cost of the best plan that begins with each move.
func (a *Agent) Values() agents.Values { return a.values }
