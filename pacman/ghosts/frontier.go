package ghosts

import "github.com/pacrl/pacrl/mazes"

// node is the end of a path from the ghost.
type node struct {
	// priority is f = g + h, with the rank in its two lowest bits to break ties.
	priority int64
	g        int64 // the cost of the path
	cell     mazes.Cell
	onward   mazes.Moves // the moves that may follow
	// rank is the place of the path's first move in the rules' order of ties.
	rank uint8
}

// before prefers the greater g on a tie, so that the search crosses a room without fanning out.
func (n *node) before(other *node) bool {
	return n.priority < other.priority || n.priority == other.priority && n.g > other.g
}

// frontier is a binary min-heap of nodes. Package container/heap would allocate for each.
type frontier []node

func (f *frontier) push(n node) {
	*f = append(*f, n)
	f.siftUp(len(*f)-1, n)
}

// pop is the bottom-up deletion: the hole sinks to a leaf, and the last node rises from there.
func (f *frontier) pop() node {
	heap, size := *f, len(*f)-1
	best, last, hole := heap[0], heap[size], 0
	for child := 1; child < size; child = 2*hole + 1 {
		if child+1 < size && heap[child+1].before(&heap[child]) {
			child++
		}
		heap[hole], hole = heap[child], child
	}
	f.siftUp(hole, last)
	*f = heap[:size]
	return best
}

// siftUp puts a node in a hole at the bottom, or as far above it as it belongs.
func (f *frontier) siftUp(hole int, n node) {
	heap := *f
	for hole > 0 && n.before(&heap[(hole-1)/2]) {
		heap[hole], hole = heap[(hole-1)/2], (hole-1)/2
	}
	heap[hole] = n
}
