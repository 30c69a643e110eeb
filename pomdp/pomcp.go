package pomdp

import (
	"cmp"
	"context"
	"errors"
	"iter"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/pacrl/pacrl/internal/check"
	"github.com/pacrl/pacrl/internal/dice"
	"github.com/pacrl/pacrl/internal/portable"
)

// After each real step the belief gains one new particle for every 16 simulations,
// and 1,000 tries are allowed for each.
const (
	simulationsPerNewParticle = 16
	triesPerNewParticle       = 1000
)

// ErrNoParticles is the error of a [POMCP] whose belief has run out.
var ErrNoParticles = errors.New("no particle explains the observations: raise the simulations, or give the simulator a NewParticle method")

// POMCP is Partially Observable Monte Carlo Planning (Silver and Veness, 2010):
// PO-UCT, which is UCT on a tree of histories, with a belief made of the states
// that its simulations pass through. It is a [Player].
type POMCP[S any] struct {
	options Options
	model   model[S]
	random  *rand.Rand
	root    *node[S]
}

// node is a history h of actions and observations.
type node[S any] struct {
	visits    int // N(h)
	edges     []edge[S]
	particles []S // B(h), kept only for the root and its children
}

// edge is a history h followed by an action a.
type edge[S any] struct {
	action   int
	visits   int                 // N(ha)
	value    float64             // V(ha), the mean return
	children map[uint64]*node[S] // hao, for each observation o
}

// NewPOMCP returns a player, or an error that names the option at fault.
func NewPOMCP[S any](sim Simulator[S], options Options) (*POMCP[S], error) {
	if check.IsNil(sim) {
		return nil, errors.New("the simulator is nil")
	}
	if err := cmp.Or(options.Validate(), check.AtLeast("the number of actions", sim.Actions(), 1)); err != nil {
		return nil, err
	}
	return &POMCP[S]{options: options, model: newModel(sim)}, nil
}

// Start draws the initial belief.
func (p *POMCP[S]) Start(seed uint64) {
	p.random, p.root = dice.New(seed), &node[S]{}
	for range p.options.Simulations {
		p.root.particles = append(p.root.particles, p.model.Start(p.random))
	}
}

// Act searches from the belief, and returns the action with the best mean return.
func (p *POMCP[S]) Act(ctx context.Context) (int, error) {
	if p.root == nil {
		return 0, check.ErrNotStarted
	}
	if len(p.root.particles) == 0 {
		return 0, ErrNoParticles
	}
	p.root.visits, p.root.edges = 0, p.newEdges(&p.root.particles[0])
	var s S
	for range p.options.Simulations {
		if err := ctx.Err(); err != nil {
			return 0, err
		}
		s = pick(p.root.particles, p.random)
		p.simulate(&s, p.root, 0)
	}
	return p.argmax(p.root, func(ha *edge[S]) float64 {
		if ha.visits == 0 {
			return math.Inf(-1)
		}
		return ha.value
	}).action, nil
}

// simulate plays one simulation from state s and history h, and returns its return.
func (p *POMCP[S]) simulate(s *S, h *node[S], depth int) float64 {
	if depth == 1 {
		h.particles = append(h.particles, *s) // the next belief, if h comes true
	}
	if depth == p.options.Horizon {
		return 0
	}

	// 1. Selection.
	ha := p.ucb1(h)
	observation, reward, done := p.model.Step(s, ha.action, p.random)

	var future float64
	switch {
	case done:
	case ha.visits > 0:
		// 2. Expansion: an action that was tried before has a child for each observation.
		if ha.children[observation] == nil {
			ha.children[observation] = &node[S]{edges: p.newEdges(s)}
		}
		future = p.simulate(s, ha.children[observation], depth+1)
	default:
		// 3. Rollout: the first try of an action leaves the tree.
		future = p.rollout(s, depth+1)
	}

	// 4. Backup. The conversion keeps the product from being fused with the sum,
	// which would round differently on some processors.
	total := reward + float64(p.options.Discount*future)
	h.visits++
	ha.visits++
	ha.value += (total - ha.value) / float64(ha.visits)
	return total
}

// ucb1 returns an untried action, or else argmax V(ha) + c √(ln(N(h) + 1) / N(ha)).
func (p *POMCP[S]) ucb1(h *node[S]) *edge[S] {
	logVisits := portable.Log(float64(h.visits + 1))
	return p.argmax(h, func(ha *edge[S]) float64 {
		if ha.visits == 0 {
			return math.Inf(1)
		}
		return ha.value + float64(p.options.Exploration*math.Sqrt(logVisits/float64(ha.visits)))
	})
}

// argmax returns the edge with the highest score, and breaks ties at random.
func (p *POMCP[S]) argmax(h *node[S], score func(*edge[S]) float64) *edge[S] {
	return &h.edges[dice.ArgMax(len(h.edges), func(i int) float64 { return score(&h.edges[i]) }, p.random)]
}

// newEdges returns an edge for each legal action. The preferred ones get the prior.
func (p *POMCP[S]) newEdges(s *S) []edge[S] {
	legal := p.model.legal(s)
	edges := make([]edge[S], len(legal))
	for i, action := range legal {
		edges[i] = edge[S]{action: action, children: map[uint64]*node[S]{}}
	}
	for i := range edges {
		if p.options.PriorVisits > 0 && slices.Contains(p.model.preferred(s), edges[i].action) {
			edges[i].visits, edges[i].value = p.options.PriorVisits, p.options.PriorValue
		}
	}
	return edges
}

// rollout plays on to the horizon by the rollout policy, and returns the return.
func (p *POMCP[S]) rollout(s *S, depth int) (total float64) {
	for weight := 1.0; depth < p.options.Horizon; depth++ {
		_, reward, done := p.model.Step(s, p.model.rolloutAction(s, p.options.Rollout, p.random), p.random)
		total += float64(weight * reward)
		if done {
			break
		}
		weight *= p.options.Discount
	}
	return total
}

// Observe is stage 5, the belief update. The new belief is the states of the
// simulations that began with the real action and observation, and a few new
// particles. The rest of the tree is dropped. As published, it ignores the reward.
func (p *POMCP[S]) Observe(action int, observation uint64, _ float64) {
	if p.root == nil || len(p.root.particles) == 0 {
		return // Act reports it
	}
	var belief []S
	for _, ha := range p.root.edges {
		if hao := ha.children[observation]; ha.action == action && hao != nil {
			belief = hao.particles
		}
	}
	wanted := max(1, p.options.Simulations/simulationsPerNewParticle)
	var s S
	for tries := wanted * triesPerNewParticle; tries > 0 && wanted > 0; tries-- {
		s = pick(p.root.particles, p.random)
		if p.model.newParticle(&s, action, observation, p.random) {
			belief, wanted = append(belief, s), wanted-1
		}
	}
	p.root = &node[S]{particles: belief}
}

// Values yields each action that the last search tried, with its mean return, until Observe.
func (p *POMCP[S]) Values() iter.Seq2[int, float64] {
	return func(yield func(int, float64) bool) {
		for i := 0; p.root != nil && i < len(p.root.edges); i++ {
			if ha := &p.root.edges[i]; ha.visits > 0 && !yield(ha.action, ha.value) {
				return
			}
		}
	}
}
