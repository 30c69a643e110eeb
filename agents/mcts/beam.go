package mcts

import (
	"cmp"
	"context"
	"slices"

	"github.com/pacrl/pacrl/internal/dice"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
)

// beam is a beam search over Pac-Man's moves, for ghosts that leave nothing to chance. One
// play of a line then tells all about it, so the search can go far deeper than the tree does.
type beam struct {
	// layer has the nodes at the depth reached, the best first.
	layer, children []beamNode
	// hunts has the nodes in which Pac-Man has just eaten a power pellet. Chance begins there.
	hunts []beamNode
	// trail has the move that led to each node, linked to the move before.
	trail []trailStep

	order  []ranked
	seen   map[uint64]bool
	inCell [2]map[mazes.Cell]int // counts the children in each of Pac-Man's cells: [1] those that speed the ghosts up, [0] the rest
}

type beamNode struct {
	world pacman.World
	depth int
	last  int32   // its last move in the trail, or -1
	value float64 // the discounted sum of its rewards
	// spread is the mean distance from the ghosts to Pac-Man.
	spread float64
	// known means that it is on the line that an earlier search found.
	known bool
}

type trailStep struct {
	previous int32
	move     mazes.Move
}

// ranked is a child and its place in the queue for the next layer.
type ranked struct {
	child, rank int
	score       float64
}

// search returns the first node that clears the board, or else the best of the deepest in
// which Pac-Man is alive. The moves of the last search stay in the beam, so a way to survive is never lost.
func (b *beam) search(ctx context.Context, goals *beamGoals, root *pacman.World, known []mazes.Move) (*beamNode, error) {
	b.layer = append(b.layer[:0], beamNode{world: *root, last: -1, known: true})
	b.hunts, b.trail = b.hunts[:0], b.trail[:0]
	for depth, discount := 0, 1.0; depth < beamDepth; depth, discount = depth+1, discount*goals.sim.options.Discount {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		b.children = b.children[:0]
		for i := range b.layer {
			for move := range goals.sim.model.Legal(&b.layer[i].world).All() {
				child := b.play(goals.sim.model, &b.layer[i], move)
				child.known = child.known && depth < len(known) && known[depth] == move
				switch w := &child.world; {
				case w.Events().Died:
					b.children = b.children[:len(b.children)-1]
				case w.Events().Cleared:
					return child, nil
				default:
					child.value, child.spread = child.value+float64(discount*goals.reward(w)), goals.spread(w)
					if w.Power() > 0 {
						b.hunts, b.children = append(b.hunts, *child), b.children[:len(b.children)-1]
					}
				}
			}
		}
		if len(b.children) == 0 {
			break
		}
		b.prune(goals)
	}
	return goals.bestLeaf(b.layer), nil
}

// play adds the child that a move leads to.
func (b *beam) play(model pacman.Model, parent *beamNode, move mazes.Move) *beamNode {
	b.children, b.trail = append(b.children, *parent), append(b.trail, trailStep{parent.last, move})
	child := &b.children[len(b.children)-1]
	child.depth, child.last = parent.depth+1, int32(len(b.trail)-1)
	model.Advance(&child.world, move, 0)
	return child
}

// prune makes the next layer from the children. It takes the best child in each of Pac-Man's
// cells before the second best in any, or else one rich corridor would fill the beam. For the
// same reason children that speed the ghosts up take turns with those that do not.
func (b *beam) prune(goals *beamGoals) {
	b.order = b.order[:0]
	for i := range b.children {
		b.order = append(b.order, ranked{child: i, score: goals.score(&b.children[i])})
	}
	slices.SortFunc(b.order, func(x, y ranked) int { return cmp.Or(cmp.Compare(y.score, x.score), x.child-y.child) })

	if b.seen == nil {
		b.seen, b.inCell = map[uint64]bool{}, [2]map[mazes.Cell]int{{}, {}}
	}
	clear(b.seen)
	clear(b.inCell[0])
	clear(b.inCell[1])
	var inClass [2]int
	distinct := b.order[:0]
	for _, r := range b.order {
		w, class := &b.children[r.child].world, 0
		if goals.speedsUp(w) {
			class = 1
		}
		if key := position(w); b.children[r.child].known {
			distinct = append(distinct, r)
		} else if !b.seen[key] {
			b.seen[key] = true
			b.inCell[class][w.Pacman()]++
			inClass[class]++
			// By place in the cell, then by place in the class, then by class. The known line keeps rank 0.
			r.rank = 2*(b.inCell[class][w.Pacman()]*len(b.order)+inClass[class]) + class
			distinct = append(distinct, r)
		}
	}
	slices.SortFunc(distinct, func(x, y ranked) int { return x.rank - y.rank })

	b.layer = b.layer[:0]
	for _, r := range distinct[:min(goals.width(&b.children[0].world), len(distinct))] {
		b.layer = append(b.layer, b.children[r.child])
	}
}

// movesTo returns the line from the root to a node.
func (b *beam) movesTo(n *beamNode) []mazes.Move {
	moves := make([]mazes.Move, n.depth)
	for i, at := n.depth-1, n.last; i >= 0; i, at = i-1, b.trail[at].previous {
		moves[i] = b.trail[at].move
	}
	return moves
}

// position is a hash of where everyone is, and of how many pellets and lives are left.
func position(w *pacman.World) uint64 {
	hash := uint64(w.Lives())<<48 | uint64(w.Pacman())<<24 | uint64(w.PelletsLeft())
	for i := range w.Ghosts() {
		g := w.Ghost(i)
		hash = dice.Stream(hash).At(uint64(g.Cell)<<8 | uint64(g.Heading))
	}
	return hash
}
