package ghosts

import "github.com/pacrl/pacrl/mazes"

// route is a way from the ghost to a cell.
type route struct {
	// order is the cost plus the estimate of the rest, then the rank.
	order, cost int64
	cell        mazes.Cell
	onward      mazes.Moves
	// rank is the place of the route's first move in the rules' order of ties.
	rank uint8
}

// before prefers the longer of two equal routes, which crosses a room without fanning out.
func (r *route) before(other *route) bool {
	return r.order < other.order || r.order == other.order && r.cost > other.cost
}

// frontier is a binary heap of routes. Package container/heap would allocate for each.
type frontier []route

func (f *frontier) push(r route) {
	*f = append(*f, r)
	f.raise(len(*f)-1, r)
}

func (f *frontier) pop() route {
	heap, size := *f, len(*f)-1
	best, last, hole := heap[0], heap[size], 0
	for child := 1; child < size; child = 2*hole + 1 {
		if child+1 < size && heap[child+1].before(&heap[child]) {
			child++
		}
		heap[hole], hole = heap[child], child
	}
	f.raise(hole, last)
	*f = heap[:size]
	return best
}

// raise puts a route in a hole at the bottom, or as far above it as it belongs.
func (f *frontier) raise(hole int, r route) {
	heap := *f
	for hole > 0 && r.before(&heap[(hole-1)/2]) {
		heap[hole], hole = heap[(hole-1)/2], (hole-1)/2
	}
	heap[hole] = r
}
