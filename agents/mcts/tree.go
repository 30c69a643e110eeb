package mcts

import (
	"math"

	"github.com/pacrl/pacrl/internal/portable"
	"github.com/pacrl/pacrl/mazes"
)

// tree is the search tree. It keeps its nodes' memory from move to move.
type tree struct {
	exploration float64
	backup      Backup
	nodes       []*node
	used        int
	logs        []float64 // logs[n] is ln n
}

// node is a history: the moves made since the root, and what was seen after each.
type node struct {
	moves  mazes.Moves
	visits int // the sum over its edges
	// value estimates the return from here: the sum of the discounted rewards.
	// It starts as that of one rollout.
	value, rollout float64
	edges          [mazes.Stop + 1]edge
}

// edge is a move from a node, with the corridor that follows it.
type edge struct {
	visits int
	value  float64
	// rewards sums, over the visits, all that was earned before the next node.
	rewards  float64
	outcomes []outcome
}

// outcome is where an edge leads after one observation.
type outcome struct {
	observation uint64
	node        *node
	// weight counts the visits that ended here, each discounted by the time it took.
	weight float64
}

// try plays a move from a node and then the rest of the simulation, and learns
// from the result.
func (t *tree) try(n *node, move mazes.Move, sim *simulation) {
	e := &n.edges[move]
	reward, discount := sim.travel(move)
	if sim.ended() {
		reward += float64(discount * sim.rollOut())
	} else {
		next := e.outcome(sim.observation())
		next.weight += discount
		if next.node == nil {
			next.node = t.newNode(sim.choices())
			next.node.rollout = sim.rollOut()
			next.node.value = next.node.rollout
		} else {
			t.try(next.node, t.choose(next.node), sim)
		}
	}
	n.visits++
	e.visits++
	e.rewards += reward
	e.value = e.expectation()
	if t.backup == Best {
		n.value = n.best()
	} else {
		n.value = n.mean()
	}
}

// choose is UCB1. It takes the move with the most
//
//	value + exploration * sqrt(ln(visits of the node) / visits of the move)
//
// but first gives every move sqrt(visits of the node / 2) tries. A death
// outweighs any useful bonus, so one unlucky rollout would bury a good move.
func (t *tree) choose(n *node) mazes.Move {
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

// expectation returns the mean reward of the edge, plus the discounted value of
// each outcome by how often it came.
func (e *edge) expectation() float64 {
	total := e.rewards
	for _, o := range e.outcomes {
		total += float64(o.weight * o.node.value)
	}
	return total / float64(e.visits)
}

// best returns the value of the best move. The rollout stands in for the untried ones.
func (n *node) best() float64 {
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

// mean returns the mean return of all the simulations that came through the node.
func (n *node) mean() float64 {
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

// reset empties the tree and returns its new root.
func (t *tree) reset(moves mazes.Moves) *node {
	t.used = 0
	return t.newNode(moves)
}

func (t *tree) newNode(moves mazes.Moves) *node {
	if t.used == len(t.nodes) {
		t.nodes = append(t.nodes, new(node))
	}
	n := t.nodes[t.used]
	t.used++
	n.moves, n.visits, n.value, n.rollout = moves, 0, 0, 0
	for move := range n.edges {
		n.edges[move] = edge{outcomes: n.edges[move].outcomes[:0]}
	}
	return n
}

func (t *tree) log(n int) float64 {
	for len(t.logs) <= n {
		t.logs = append(t.logs, portable.Log(float64(len(t.logs))))
	}
	return t.logs[n]
}
