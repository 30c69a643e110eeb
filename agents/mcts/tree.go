package mcts

import (
	"context"
	"math"

	"github.com/pacrl/pacrl/internal/portable"
	"github.com/pacrl/pacrl/mazes"
)

// tree is Monte Carlo tree search with UCB1 selection: UCT (Kocsis and Szepesvári, 2006)
// with forced exploration, a choice of backups and common random numbers. Its nodes are
// histories of moves and observations, as in POMCP (Silver and Veness, 2010).
//
// Each product that feeds a sum is written float64(a*b). That stops the compiler
// from fusing the two, which would round differently on some processors.
type tree struct {
	exploration float64 // c in UCB1
	backup      Backup
	// nodes is a pool that is reused from search to search. The root is first.
	nodes []*node
	used  int
	logs  []float64 // logs[n] is ln n
}

// node is a history h: the moves made since the root, and what was seen after each.
type node struct {
	index   int // in the pool
	moves   mazes.Moves
	visits  int     // N(h), the sum over its edges
	value   float64 // V(h)
	rollout float64 // the return of the rollout that was played when it was added
	edges   [mazes.Stop + 1]edge
}

// edge is a move a from a node, with the corridor that follows it. It is a chance
// node, with an outcome for each observation at the corridor's end.
type edge struct {
	visits int     // N(h, a)
	value  float64 // Q(h, a)
	// rewards sums, over the visits, all that was earned before the next node.
	rewards  float64
	outcomes []outcome
}

// outcome is the child of an edge for one observation.
type outcome struct {
	observation uint64
	node        *node
	// weight is Σ γ^k over the visits that ended here, where k is the steps that each took.
	weight float64
}

// search grows the tree by the given number of simulations, and returns its root.
func (t *tree) search(ctx context.Context, sim *simulation, moves mazes.Moves, simulations int) (*node, error) {
	if t.used == 0 {
		t.newNode(moves)
	}
	root := t.nodes[0]
	root.moves = moves
	for i := range simulations {
		if i%256 == 0 && ctx.Err() != nil {
			return nil, ctx.Err()
		}
		t.simulate(root, sim)
	}
	return root, nil
}

// simulate plays one simulation down from a node, and updates the nodes on its path.
func (t *tree) simulate(n *node, sim *simulation) {
	// 1. Selection.
	move := t.selectMove(n)
	e := &n.edges[move]
	if n == t.nodes[0] {
		// Common random numbers: the kth visit to each of the root's moves gets the
		// same world and ghost moves, so that luck cancels when they are compared.
		sim.begin(e.visits)
	}
	reward, discount := sim.playEdge(move)

	if sim.ended() { // the tree stops at the horizon
		reward += float64(discount * sim.rollOut())
	} else {
		child := e.outcome(sim.observation())
		child.weight += discount
		if child.node != nil {
			t.simulate(child.node, sim) // selection goes on
		} else {
			// 2. Expansion.
			child.node = t.newNode(sim.treeMoves())
			// 3. Rollout.
			child.node.rollout = sim.rollOut()
			child.node.value = child.node.rollout
		}
	}

	// 4. Backup.
	n.visits++
	e.visits++
	e.rewards += reward
	e.value = e.expectedReturn()
	if t.backup == Best {
		n.value = n.maxBackup()
	} else {
		n.value = n.meanBackup()
	}
}

// selectMove is UCB1:
//
//	argmax Q(h, a) + c √(ln N(h) / N(h, a))
//
// with forced exploration: a move with N(h, a) ≤ √(N(h) / 2) goes first. A death
// outweighs UCB1's bonus, so without this one unlucky rollout would rule out a good move.
func (t *tree) selectMove(n *node) mazes.Move {
	best, highest := mazes.Stop, math.Inf(-1)
	for move := range n.moves.All() {
		e := &n.edges[move]
		if 2*e.visits*e.visits <= n.visits {
			return move
		}
		bonus := float64(t.exploration * math.Sqrt(t.log(n.visits)/float64(e.visits)))
		if bound := e.value + bonus; bound > highest {
			best, highest = move, bound
		}
	}
	return best
}

// expectedReturn is Q(h, a) = (rewards + Σ weight × V(child)) / N(h, a).
func (e *edge) expectedReturn() float64 {
	total := e.rewards
	for _, o := range e.outcomes {
		total += float64(o.weight * o.node.value)
	}
	return total / float64(e.visits)
}

// maxBackup is the Bellman backup V(h) = max Q(h, a). The rollout stands in for untried moves.
func (n *node) maxBackup() float64 {
	best := math.Inf(-1)
	for move := range n.moves.All() {
		if e := &n.edges[move]; e.visits > 0 {
			best = max(best, e.value)
		} else {
			best = max(best, n.rollout)
		}
	}
	return best
}

// meanBackup is the Monte Carlo backup V(h) = (rollout + Σ N(h, a) Q(h, a)) / (1 + N(h)).
func (n *node) meanBackup() float64 {
	total := n.rollout
	for move := range n.moves.All() {
		total += float64(float64(n.edges[move].visits) * n.edges[move].value)
	}
	return total / float64(1+n.visits)
}

// outcome finds the outcome of an observation, or adds one that has no node yet.
func (e *edge) outcome(observation uint64) *outcome {
	for i := range e.outcomes {
		if e.outcomes[i].observation == observation {
			return &e.outcomes[i]
		}
	}
	e.outcomes = append(e.outcomes, outcome{observation: observation})
	return &e.outcomes[len(e.outcomes)-1]
}

func (t *tree) newNode(moves mazes.Moves) *node {
	if t.used == len(t.nodes) {
		t.nodes = append(t.nodes, &node{index: t.used})
	}
	n := t.nodes[t.used]
	t.used++
	n.moves, n.visits, n.value, n.rollout = moves, 0, 0, 0
	for move := range n.edges {
		n.edges[move].reset()
	}
	return n
}

func (e *edge) reset() { *e = edge{outcomes: e.outcomes[:0]} }

// log returns ln n from a table, with the same bits on every processor.
func (t *tree) log(n int) float64 {
	for len(t.logs) <= n {
		t.logs = append(t.logs, portable.Log(float64(len(t.logs))))
	}
	return t.logs[n]
}
