// Package minimax plays Pac-Man by searching the game tree a few moves deep:
// minimax, alpha-beta, expectimax and iterative deepening. The searches ask
// the [pacman.Model] whose turn it is, so they serve any number of ghosts at
// any speeds. The agents need full sight; [Solve] values a single world.
package minimax

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"

	"github.com/pacrl/pacrl/agents"
	"github.com/pacrl/pacrl/internal/dice"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
)

// Agent makes the move with the best value in the game tree.
type Agent struct {
	method  Method
	value   valueFunc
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
func NewDeepening(o Options) (*Agent, error) { return newAgent(Deepening, o) }

func newAgent(m Method, o Options) (*Agent, error) {
	value, err := m.valueFunc()
	if err = cmp.Or(err, o.validate()); err != nil {
		return nil, fmt.Errorf("%s: %w", m, err)
	}
	return &Agent{method: m, value: value, options: o}, nil
}

// Start begins an episode.
func (a *Agent) Start(_ context.Context, episode agents.Episode) error {
	if err := episode.NeedFullSight(string(a.method)); err != nil {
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
	if s == nil {
		return mazes.Stop, fmt.Errorf("%s: Act was called before Start", a.method)
	}
	a.world = obs.World
	s.begin(ctx)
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
