package mcts

import (
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
)

// lastSearch is where the tree's root was, and the move that was chosen there.
type lastSearch struct {
	done  bool
	world pacman.World
	move  mazes.Move
}

// reuse moves the tree's root to the step that has just been played. It
// reports false if the last search did not foresee that step.
func (p *planner) reuse(w *pacman.World) bool {
	last, sim := &p.last, &p.sim
	if !last.done || w.Steps() != last.world.Steps()+1 || w.Events().Died || w.Events().Cleared ||
		w.Pacman() != w.Maze().Next(last.world.Pacman(), last.move) || p.options.Discount == 0 {
		return false
	}
	sim.begin(0)
	sim.findNearGhosts()
	root := p.tree.nodes[0]
	if onward, goesOn := sim.onward(last.move); goesOn {
		reward := sim.shaping.reward(w, last.world.Score(), huntsLeft(&last.world))
		root.shorten(last.move, onward, reward, p.options.Discount)
	} else if root = root.edges[last.move].outcome(sim.observation()).node; root == nil {
		return false
	}
	p.tree.keep(root)
	return true
}

// shorten drops all edges but one, and takes the first step off that: Q' = (Q - r) / γ.
func (n *node) shorten(move, onward mazes.Move, reward, discount float64) {
	n.edges[onward], n.edges[move] = n.edges[move], n.edges[onward]
	for other := range mazes.Stop + 1 {
		if other != onward {
			n.edges[other].reset()
		}
	}
	e := &n.edges[onward]
	e.rewards = (e.rewards - float64(reward*float64(e.visits))) / discount
	for i := range e.outcomes {
		e.outcomes[i].weight /= discount
	}
	n.visits, e.value = e.visits, e.expectedReturn()
}

// keep makes a node the root, and frees all that are not below it.
func (t *tree) keep(root *node) {
	t.used = 0
	t.claim(root)
	for i := 0; i < t.used; i++ {
		for move := range t.nodes[i].edges {
			for _, o := range t.nodes[i].edges[move].outcomes {
				t.claim(o.node)
			}
		}
	}
}

// claim swaps a node with the first free one of the pool.
func (t *tree) claim(n *node) {
	free := t.nodes[t.used]
	t.nodes[t.used], t.nodes[n.index] = n, free
	free.index, n.index = n.index, t.used
	t.used++
}
