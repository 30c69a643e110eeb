// Package bfstable has the breadth-first search that fills whole tables of distances.
package bfstable

// Fill lowers steps beyond a first cell, whose own entry must be set. A cell has
// its open neighbours first, and then itself for each wall. The queue needs a
// place for every cell, and one more.
//
// There is no branch on whether a cell is new, which no processor could predict.
func Fill[Steps int16 | uint16, Cell ~int32](steps []Steps, first Cell, neighbours [][4]Cell, queue []Cell) {
	queue[0] = first
	for head, tail := 0, 1; head < tail; head++ {
		cell := queue[head]
		further := int32(steps[cell]) + 1
		visit := func(next Cell) {
			known := int32(steps[next])
			queue[tail], steps[next] = next, Steps(min(known, further))
			tail += int(uint32(further-known) >> 31) // 1 if further < known
		}
		next := &neighbours[cell]
		visit(next[0])
		visit(next[1])
		if next[2] != cell {
			visit(next[2])
			visit(next[3])
		}
	}
}
