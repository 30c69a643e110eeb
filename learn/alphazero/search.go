package alphazero

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"

	"github.com/pacrl/pacrl/internal/dice"
	"github.com/pacrl/pacrl/learn/deep"
	"github.com/pacrl/pacrl/learn/input"
	"github.com/pacrl/pacrl/learn/nn"
	"github.com/pacrl/pacrl/pacman"
)

// node is a history of moves and observations. Under full sight that is a state.
type node struct {
	memory input.Memory
	key    []byte  // of the observation that leads here
	reward float32 // the mean, on the way here
	visits int
	// networkValue is V as the network gave it, and value is V after the search.
	networkValue, value float32
	edges               []edge
}

// edge is an action. Its outcomes differ by the ghosts' dice, and by what Pac-Man comes to see.
type edge struct {
	// p is the network's probability, and prior is that with the floor and any noise.
	p, prior, q float32
	visits      int
	outcomes    []*node
}

// search is PUCT, Monte Carlo tree search in which a network takes the place of rollouts.
type search struct {
	options *Options
	network *deep.Predictor
	model   pacman.Model
	rewards deep.Rewards

	nodes     []*node // the first is the root; those past used are spare
	used      int
	world     pacman.World // of the current simulation
	worldSeed uint64       // of its dice
	key       []byte
	input     nn.Input
}

// run searches from what Pac-Man remembers, and leaves the root's encoding in rootInput.
func (s *search) run(ctx context.Context, memory *input.Memory, rootInput *nn.Input, simulations int, noise float32, seed uint64) (*node, error) {
	s.used = 0
	root := s.newNode()
	if err := s.expand(root, memory.View(), rootInput); err != nil {
		return nil, err
	}
	source := rand.NewPCG(seed, 0)
	random := rand.New(source)
	addNoise(root.edges, noise, random)
	for range simulations {
		// Common random numbers: the nth simulation of each first move meets the same world and dice.
		action := s.selectAction(root)
		s.worldSeed = dice.NewStream(seed).At(uint64(root.edges[action].visits))
		source.Seed(seed, s.worldSeed)
		memory.Sample(&s.world, random)
		if err := cmp.Or(s.simulate(root, memory, action), ctx.Err()); err != nil {
			return nil, err
		}
	}
	return root, nil
}

// addNoise mixes a draw from the flat Dirichlet distribution into the priors.
func addNoise(edges []edge, share float32, random *rand.Rand) {
	var draws [5]float32
	sum := float32(0)
	for a := range edges {
		draws[a] = float32(-nn.Log((float64(random.Uint32()) + 1) / (1<<32 + 1)))
		sum += draws[a]
	}
	for a := range edges {
		edges[a].prior += float32(share * (draws[a]/sum - edges[a].prior))
	}
}

// selectAction is the PUCT rule. An action that was never tried has the node's value for Q.
//
//	argmax Q(s, a) + c P(s, a) √N(s) / (1 + N(s, a))
func (s *search) selectAction(n *node) (best int) {
	scale, highest := float32(s.options.Exploration*math.Sqrt(float64(n.visits))), float32(math.Inf(-1))
	for a := range n.edges {
		e := &n.edges[a]
		q := e.q
		if e.visits == 0 {
			q = n.value
		}
		if score := q + scale*e.prior/float32(1+e.visits); score > highest {
			best, highest = a, score
		}
	}
	return best
}

// simulate plays an action from a node, goes on down to a new leaf, and backs its value up.
func (s *search) simulate(n *node, memory *input.Memory, action int) (err error) {
	// Chance: the model draws the ghosts' replies by their true odds.
	e, score := &n.edges[action], s.world.Score()
	s.model.Advance(&s.world, deep.Move(memory.View().Moves, action), s.worldSeed)
	reward := s.rewards.Of(s.world.Score()-score, s.world.Events())
	obs := s.model.Observe(&s.world, pacman.Pacman)
	child := s.outcome(e, &obs)

	switch {
	case s.world.Over(): // nothing follows, so its value stays 0
		child.visits++
	case child.visits == 0:
		child.memory.Set(memory, s.worldSeed)
		if err = child.memory.Update(&obs); err == nil {
			err = s.expand(child, child.memory.View(), &s.input)
		}
	default:
		err = s.simulate(child, &child.memory, s.selectAction(child))
	}
	child.reward += (reward - child.reward) / float32(child.visits)
	s.backUp(n, e)
	return err
}

// outcome returns the edge's node for an observation, and makes it if it is new.
func (s *search) outcome(e *edge, obs *pacman.Observation) *node {
	s.key = obs.AppendKey(s.key[:0])
	for _, child := range e.outcomes {
		if string(child.key) == string(s.key) {
			return child
		}
	}
	child := s.newNode()
	child.key, e.outcomes = append(child.key[:0], s.key...), append(e.outcomes, child)
	return child
}

func (s *search) newNode() *node {
	if s.used == len(s.nodes) {
		s.nodes = append(s.nodes, &node{edges: make([]edge, 5)})
	}
	n := s.nodes[s.used]
	s.used++
	n.reward, n.visits, n.value, n.edges = 0, 0, 0, n.edges[:0]
	return n
}

// expand asks the network for a leaf's priors and value.
func (s *search) expand(n *node, view *input.View, state *nn.Input) error {
	out, err := s.network.Predict(view, state)
	if err != nil {
		return err
	}
	pi, floor := out.Policy(), float32(s.options.PriorFloor)
	n.visits, n.networkValue, n.value, n.edges = 1, pi.V, pi.V, n.edges[:out.Actions]
	for a := range n.edges {
		n.edges[a] = edge{p: pi.P[a], prior: float32((1-floor)*pi.P[a]) + floor/float32(out.Actions), outcomes: n.edges[a].outcomes[:0]}
	}
	return nil
}

// backUp sets an edge's Q to the mean of r + γ V over its outcomes. A node's V
// is the mean of the network's estimate and the simulations through its best
// edge alone. With all of them, one simulation of a fatal move would outweigh many pellets.
func (s *search) backUp(n *node, e *edge) {
	n.visits, e.visits, e.q = n.visits+1, e.visits+1, 0
	for _, child := range e.outcomes {
		e.q += float32(child.visits) * (child.reward + float32(float32(s.options.Gamma)*child.value)) / float32(e.visits)
	}
	best := &n.edges[n.bestAction()]
	n.value = (n.networkValue + float32(float32(best.visits)*best.q)) / float32(1+best.visits)
}

// bestAction returns the most visited action, and of those the one with the largest Q.
func (n *node) bestAction() (best int) {
	for a := range n.edges {
		if e, b := &n.edges[a], &n.edges[best]; e.visits > b.visits || e.visits == b.visits && e.q > b.q {
			best = a
		}
	}
	return best
}

// improvedPolicy is the network's policy, tilted by the completed Q-values (Danihelka et al., 2022):
//
//	π(a) ∝ p(a) exp(Q(a)/τ)
//
// With few simulations, the shares of visits would teach the network the search's own floor and noise.
func (s *search) improvedPolicy(n *node) (out deep.Output) {
	out.Actions = len(n.edges)
	for a, e := range n.edges {
		q := e.q
		if e.visits == 0 {
			q = n.value
		}
		out.Logit[a], out.Value[a] = float32(nn.Log(float64(e.p)+1e-30))+q/float32(s.options.Temperature), q
	}
	return out
}

// visitShares returns each action's share of the simulations.
func (n *node) visitShares() (pi [5]float32) {
	for a := range n.edges {
		pi[a] = float32(n.edges[a].visits) / float32(n.visits-1)
	}
	return pi
}
