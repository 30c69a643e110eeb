// Package minimax plays Pac-Man by searching the game tree a few moves deep:
// minimax, alpha-beta, expectimax and iterative deepening. The searches ask
// the [pacman.Model] whose turn it is, so they serve any number of ghosts at
// any speeds. The agents need full sight; [Solve] values a single world.
package minimax

import (
	"cmp"
	"context"
	"errors"
	"math"
	"math/rand/v2"

	"github.com/pacrl/pacrl/agents"
	"github.com/pacrl/pacrl/internal/check"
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
func NewMinimax(options Options) (*Agent, error) { return newAgent(Minimax, options) }

// NewAlphaBeta returns an agent that plays as minimax does, with fewer nodes.
func NewAlphaBeta(options Options) (*Agent, error) { return newAgent(AlphaBeta, options) }

// NewExpectimax returns an agent that averages over the ghosts' true odds.
func NewExpectimax(options Options) (*Agent, error) { return newAgent(Expectimax, options) }

// NewDeepening returns an alpha-beta agent with move ordering and a
// transposition table, which searches as deep as its budget allows.
func NewDeepening(options Options) (*Agent, error) { return newAgent(Deepening, options) }

func newAgent(method Method, options Options) (*Agent, error) {
	value, err := method.valueFunc()
	if err = cmp.Or(err, options.validate()); err != nil {
		return nil, err
	}
	return &Agent{method: method, value: value, options: options}, nil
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

// Act uses iterative deepening: it searches one move deep, then two, and so on. It
// breaks ties at random, and stops only if that is better than every direction.
func (a *Agent) Act(ctx context.Context, obs pacman.Observation) (mazes.Move, error) {
	s := a.search
	if s == nil {
		return mazes.Stop, check.ErrNotStarted
	}
	a.world = obs.World
	s.begin(ctx)
	for depth := 1; depth <= a.options.Depth && s.err == nil && s.hitDepthLimit; depth++ {
		s.hitDepthLimit = false
		// If even depth 1 is beyond the budget, half a search is better than none.
		if values := a.rootValues(depth); s.err == nil || depth == 1 {
			a.values, a.depth = values, depth
		}
	}
	if s.err != nil && !errors.Is(s.err, errTooManyNodes) {
		return mazes.Stop, s.err
	}
	return a.values.Best().Without(mazes.Stop).Pick(a.random.Uint32()), nil
}

// rootValues searches each move with a full window, so that every value is exact.
func (a *Agent) rootValues(depth int) (values agents.Values) {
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
