// Package uct has Monte Carlo tree search as it was published, to learn from and to
// measure against. [Agent] is UCT, all in uct.go, and needs full sight. [POAgent]
// is [pomdp.POMCP] on a pacrl [Game], and plays under any sight. Package mcts has
// their tuned and much stronger relatives.
package uct

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"

	"github.com/pacrl/pacrl/agents"
	"github.com/pacrl/pacrl/internal/check"
	"github.com/pacrl/pacrl/internal/dice"
	"github.com/pacrl/pacrl/internal/portable"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
	"github.com/pacrl/pacrl/pomdp"
)

// Agent is UCT (Kocsis and Szepesvári, 2006).
type Agent struct {
	options Options
	game    Game
	random  *rand.Rand
	values  agents.Values
}

// node is a state s in the tree.
type node struct {
	visits int // N(s)
	edges  []edge
}

// edge is a move a from a state s.
type edge struct {
	move     mazes.Move
	visits   int              // N(s, a)
	value    float64          // Q(s, a), the mean return
	children map[string]*node // for each next state that the ghosts' dice have brought, by its key
}

// New returns an agent, or an error that names the option at fault.
func New(options Options) (*Agent, error) {
	if err := options.validate(); err != nil {
		return nil, err
	}
	return &Agent{options: options}, nil
}

// Start begins an episode.
func (a *Agent) Start(_ context.Context, episode agents.Episode) error {
	if err := episode.NeedFullSight("uct"); err != nil {
		return err
	}
	a.game, a.random, a.values = Game{episode.Model, a.options.DeathCost}, dice.New(episode.Seed), agents.Values{}
	return nil
}

// Act grows a new tree from the world that it sees, and returns the move with the best mean return.
func (a *Agent) Act(ctx context.Context, obs pacman.Observation) (mazes.Move, error) {
	if a.random == nil {
		return mazes.Stop, check.ErrNotStarted
	}
	if obs.Viewer() != pacman.Pacman {
		return mazes.Stop, errors.New("uct needs Pac-Man's observations")
	}
	root := newNode(obs.Legal())
	for range a.options.Simulations {
		if err := ctx.Err(); err != nil {
			return mazes.Stop, err
		}
		world := obs.World
		a.simulate(&world, root, 0)
	}
	a.values = agents.Values{}
	for _, e := range root.edges {
		if e.visits > 0 {
			a.values.Set(e.move, e.value)
		}
	}
	return a.values.Best().Pick(a.random.Uint32()), nil
}

// Values returns the mean return of each move in the last search, in points.
func (a *Agent) Values() agents.Values { return a.values }

// simulate plays one simulation from world w, whose node is n, and returns its return.
func (a *Agent) simulate(w *pacman.World, n *node, depth int) float64 {
	if depth == a.options.Horizon || w.Over() {
		return 0
	}

	// 1. Selection.
	e := a.ucb1(n)
	reward := a.game.advance(w, e.move, a.random)

	var future float64
	if key := string(w.AppendKey(nil)); e.children[key] != nil {
		future = a.simulate(w, e.children[key], depth+1)
	} else {
		// 2. Expansion: the first state that the tree lacks gets a node.
		e.children[key] = newNode(a.game.Model.Legal(w))
		// 3. Rollout.
		future = a.rollout(w, depth+1)
	}

	// 4. Backup. The conversion keeps the product from being fused with the sum,
	// which would round differently on some processors.
	total := reward + float64(a.options.Discount*future)
	n.visits++
	e.visits++
	e.value += (total - e.value) / float64(e.visits)
	return total
}

// ucb1 returns an untried move, or else argmax Q(s, a) + c √(ln N(s) / N(s, a)).
func (a *Agent) ucb1(n *node) *edge {
	logVisits := portable.Log(float64(n.visits))
	return &n.edges[dice.ArgMax(len(n.edges), func(i int) float64 {
		e := &n.edges[i]
		if e.visits == 0 {
			return math.Inf(1)
		}
		return e.value + float64(a.options.Exploration*math.Sqrt(logVisits/float64(e.visits)))
	}, a.random)]
}

// rollout plays on to the horizon with random moves, and returns the return.
func (a *Agent) rollout(w *pacman.World, depth int) (total float64) {
	for weight := 1.0; depth < a.options.Horizon && !w.Over(); depth++ {
		moves := a.game.Legal(w)
		if a.options.Rollout == pomdp.Preferred && len(a.game.Preferred(w)) > 0 {
			moves = a.game.Preferred(w)
		}
		move := mazes.Move(moves[a.random.IntN(len(moves))])
		total += float64(weight * a.game.advance(w, move, a.random))
		weight *= a.options.Discount
	}
	return total
}

func newNode(moves mazes.Moves) *node {
	n := &node{edges: make([]edge, 0, moves.Len())}
	for move := range moves.All() {
		n.edges = append(n.edges, edge{move: move, children: map[string]*node{}})
	}
	return n
}
