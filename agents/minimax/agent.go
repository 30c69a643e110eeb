// Package minimax plays Pac-Man by searching the game tree a few moves deep:
// minimax, alpha-beta, expectimax and iterative deepening. The searches ask
// the [pacman.Model] whose turn it is, so they serve any number of ghosts at
// any speeds. The agents need full sight.
package minimax

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/pacrl/pacrl/agents"
	"github.com/pacrl/pacrl/internal/dice"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
)

const (
	maxDepth = 1000
	maxNodes = math.MaxInt32
	// maxTableNodes keeps the transposition table under about a gigabyte.
	maxTableNodes = 20_000_000
)

// Options bound a search.
type Options struct {
	// Depth counts Pac-Man's moves, each with the ghost moves after it.
	Depth int `yaml:"depth" json:"depth"`
	// Nodes is the budget for one decision. If it runs out before Depth, an
	// agent goes by the deepest search that it finished.
	Nodes int `yaml:"nodes" json:"nodes"`
	// Ghosts is how many of the nearest ghosts have all their moves searched.
	// The others make their likeliest move. 0 means all of them.
	Ghosts int `yaml:"ghosts" json:"ghosts"`
	// Evaluate values the leaves. If it is nil, [NewHeuristic] does.
	Evaluate Evaluation `yaml:"-" json:"-"`
}

// DefaultOptions suits minimax, alpha-beta and expectimax: depth 3, with a
// budget that only crowds of ghosts use up.
func DefaultOptions() Options { return Options{Depth: 3, Nodes: 1_000_000, Ghosts: 4} }

// DefaultDeepeningOptions lets the budget, not the depth, end the search.
func DefaultDeepeningOptions() Options { return Options{Depth: 32, Nodes: 4000, Ghosts: 4} }

func (o Options) validate() error {
	switch {
	case o.Depth < 1 || o.Depth > maxDepth:
		return fmt.Errorf("depth must be from 1 to %d, not %d", maxDepth, o.Depth)
	case o.Nodes < 1 || o.Nodes > maxNodes:
		return fmt.Errorf("nodes must be from 1 to %d, not %d", maxNodes, o.Nodes)
	case o.Ghosts < 0 || o.Ghosts > mazes.MaxGhosts:
		return fmt.Errorf("ghosts must be from 0 to %d, not %d", mazes.MaxGhosts, o.Ghosts)
	}
	return nil
}

// Agent makes the move with the best value in the game tree.
type Agent struct {
	name    string
	value   method
	options Options

	search *search
	random *rand.Rand
	world  pacman.World
	values agents.Values
	depth  int
}

// NewMinimax returns an agent that expects the worst of the ghosts.
func NewMinimax(o Options) (*Agent, error) { return newAgent(Minimax, o) }

// NewAlphaBeta returns an agent that plays as minimax does, with fewer nodes.
func NewAlphaBeta(o Options) (*Agent, error) { return newAgent(AlphaBeta, o) }

// NewExpectimax returns an agent that averages over the ghosts' true odds.
func NewExpectimax(o Options) (*Agent, error) { return newAgent(Expectimax, o) }

// NewDeepening returns an alpha-beta agent with move ordering and a
// transposition table, which searches as deep as its budget allows.
func NewDeepening(o Options) (*Agent, error) {
	if o.Nodes > maxTableNodes {
		return nil, fmt.Errorf("deepening: nodes must be from 1 to %d, not %d", maxTableNodes, o.Nodes)
	}
	if err := o.validate(); err != nil {
		return nil, fmt.Errorf("deepening: %w", err)
	}
	return &Agent{name: "deepening", value: (*search).ordered, options: o}, nil
}

func newAgent(m Method, o Options) (*Agent, error) {
	value, err := m.valueFunc()
	if err = cmp.Or(err, o.validate()); err != nil {
		return nil, fmt.Errorf("%s: %w", m, err)
	}
	return &Agent{name: string(m), value: value, options: o}, nil
}

// Start begins an episode.
func (a *Agent) Start(_ context.Context, episode agents.Episode) error {
	if err := episode.NeedFullSight(a.name); err != nil {
		return err
	}
	a.search, a.random = newSearch(episode.Model, a.options), dice.New(episode.Seed)
	a.values, a.depth = agents.Values{}, 0
	return nil
}

// Act searches one move deep, then two, and so on. It breaks ties at random,
// and stops only if that is better than every direction.
func (a *Agent) Act(ctx context.Context, obs pacman.Observation) (mazes.Move, error) {
	s := a.search
	a.world = obs.World
	s.begin(ctx, &a.world, a.options.Ghosts)
	for depth := 1; depth <= a.options.Depth && s.err == nil && s.cutShort; depth++ {
		s.cutShort = false
		// If even depth 1 is beyond the budget, half a search is better than none.
		if values := a.weigh(depth); s.err == nil || depth == 1 {
			a.values, a.depth = values, depth
		}
	}
	if s.err != nil && !errors.Is(s.err, errTooManyNodes) {
		return mazes.Stop, s.err
	}
	return a.values.Best().Without(mazes.Stop).Pick(a.random.Uint32()), nil
}

// weigh searches each move with a full window, so that every value is exact.
func (a *Agent) weigh(depth int) (values agents.Values) {
	s := a.search
	for move := range s.model.Legal(&a.world).All() {
		values.Set(move, a.value(s, s.play(&a.world, move), depth-1, math.Inf(-1), math.Inf(1)))
		s.undo()
	}
	return values
}

// Values returns the value of each move in the last search.
func (a *Agent) Values() agents.Values { return a.values }

// Depth returns the depth of the search that chose the last move.
func (a *Agent) Depth() int { return a.depth }

func newSearch(model pacman.Model, o Options) *search {
	s := &search{model: model, evaluate: o.Evaluate, maxNodes: o.Nodes}
	if s.evaluate == nil {
		s.evaluate = NewHeuristic(model)
	}
	return s
}

// begin readies the search for a new root, in which only the nearest ghosts branch.
func (s *search) begin(ctx context.Context, w *pacman.World, nearest int) {
	s.ctx, s.nodes, s.err, s.cutShort, s.background = ctx, 0, nil, true, 0
	s.table.reset()
	if nearest == 0 || w.Ghosts() <= nearest {
		return
	}
	order, distances := make([]int, w.Ghosts()), make([]int, w.Ghosts())
	for i := range order {
		order[i], distances[i] = i, mazes.Unreachable
		if g := w.Ghost(i); g.Status == pacman.Roaming {
			distances[i] = w.Maze().Distance(g.Cell, w.Pacman())
		}
	}
	slices.SortStableFunc(order, func(i, j int) int { return cmp.Compare(distances[i], distances[j]) })
	for _, i := range order[nearest:] {
		s.background |= 1 << i
	}
}
