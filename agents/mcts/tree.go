package mcts

import (
	"math"

	"github.com/pacrl/pacrl/internal/portable"
	"github.com/pacrl/pacrl/mazes"
)

// tree is the search tree. It keeps its nodes' memory from move to move.
type tree struct {
	exploration float64
	nodes       []*node
	used        int
	logs        []float64 // logs[n] is ln n
}

// node is a history: the moves made since the root, and what was seen after each.
type node struct {
	moves        mazes.Moves
	visits       int
	first, value float64
	edges        [mazes.Stop + 1]edge
}

// edge is a move from a node.
type edge struct {
	visits   int
	mean     float64 // of the returns
	total    float64
	outcomes []outcome
}

// outcome is where an edge leads after one observation.
type outcome struct {
	observation uint64
	node        *node
	weight      float64
}

// try plays a move from a node and then the rest of the simulation. It backs
// up the return, which is the sum of the discounted rewards, and returns it.
func (t *tree) try(n *node, move mazes.Move, sim *simulation) {
	e := &n.edges[move]
	reward, discount := sim.travel(move)
	if sim.ended() {
		e.total += reward + float64(discount*sim.rollOut())
	} else {
		o, isNew := t.child(e, sim)
		child := o.node
		if isNew {
			child.first = sim.rollOut()
			child.value = child.first
		} else {
			t.try(child, t.choose(child), sim)
		}
		e.total += reward
		o.weight += discount
	}
	n.visits++
	e.visits++
	sum := e.total
	for _, o := range e.outcomes {
		sum += o.weight * o.node.value
	}
	e.mean = sum / float64(e.visits)
	best, mean := math.Inf(-1), n.first
	for m := range n.moves.All() {
		if e := &n.edges[m]; e.visits > 0 {
			best = max(best, e.mean)
			mean += e.mean * float64(e.visits)
		} else {
			best = max(best, n.first)
		}
	}
	n.value = knob[7]*best + (1-knob[7])*mean/float64(n.visits+1)
}

// choose is UCB1: it tries each move once, and then takes the one with the most
//
//	mean + exploration * sqrt(ln(visits of the node) / visits of the move).
func (t *tree) choose(n *node) mazes.Move {
	best, highest := mazes.Stop, math.Inf(-1)
	for move := range n.moves.All() {
		e := &n.edges[move]
		if e.visits == 0 {
			return move
		}
		bonus := float64(t.exploration * math.Sqrt(t.log(n.visits)/float64(e.visits)))
		if bound := e.mean + bonus; bound > highest {
			best, highest = move, bound
		}
	}
	return best
}

// child returns the node that the simulation has reached along an edge, which
// it adds if this is the first time.
func (t *tree) child(e *edge, sim *simulation) (child *outcome, isNew bool) {
	observation := sim.observation()
	for i, o := range e.outcomes {
		if o.observation == observation {
			return &e.outcomes[i], false
		}
	}
	e.outcomes = append(e.outcomes, outcome{observation, t.newNode(sim.choices()), 0})
	return &e.outcomes[len(e.outcomes)-1], true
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
	n.moves, n.visits = moves, 0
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
