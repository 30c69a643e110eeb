package corridor

import (
	"slices"

	"github.com/pacrl/pacrl/agents/route/internal/network"
	"github.com/pacrl/pacrl/mazes"
)

// edgeCounts counts how often a walk uses each passage, in either direction.
type edgeCounts struct {
	maze *mazes.Maze
	uses [][4]int8 // by cell and move
}

// add changes a passage's count and returns the cell beyond it.
func (p edgeCounts) add(c mazes.Cell, move mazes.Move, uses int8) mazes.Cell {
	next := p.maze.Next(c, move)
	p.uses[c][move] += uses
	p.uses[next][move.Reverse()] += uses
	return next
}

// endInSpur takes away the way back from the deepest spur at a junction.
func (p edgeCounts) endInSpur(spurs []network.Spur, junction mazes.Cell) {
	deepest := map[mazes.Cell]network.Spur{}
	for _, spur := range spurs {
		root := p.maze.Next(spur.Cell, spur.Out)
		if other, known := deepest[root]; !known || spur.Depth > other.Depth {
			deepest[root] = spur
		}
	}
	for spur, more := deepest[junction]; more; spur, more = deepest[spur.Cell] {
		p.add(spur.Cell, spur.Out, -1)
	}
}

// eulerWalk finds the Euler path by Hierholzer's algorithm: walk on until stuck, then
// back up. The moves backed over are the path in reverse.
func (p edgeCounts) eulerWalk(start mazes.Cell) []mazes.Move {
	var trail, moves []mazes.Move
	for c := start; ; {
		if i := slices.IndexFunc(p.uses[c][:], func(n int8) bool { return n > 0 }); i >= 0 {
			trail = append(trail, mazes.Move(i))
			c = p.add(c, mazes.Move(i), -1)
			continue
		}
		if len(trail) == 0 {
			slices.Reverse(moves)
			return moves
		}
		last := trail[len(trail)-1]
		trail, moves = trail[:len(trail)-1], append(moves, last)
		c = p.maze.Next(c, last.Reverse())
	}
}
