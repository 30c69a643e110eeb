package input

import (
	"slices"

	"github.com/pacrl/pacrl/internal/bfstable"
	"github.com/pacrl/pacrl/mazes"
)

const (
	// unreached is the distance of a cell that no path reaches, or none shorter than this.
	unreached = 30_000
	// cachedCells bounds the cache of distances, at about 20 MB.
	cachedCells = 2 << 20
)

// distances are those from one cell. They pass doors both ways, so that ghosts in the house have one too.
type distances struct {
	maze *mazes.Maze
	from mazes.Cell
	// through[move] has the length of the shortest path that begins with the move
	// and never comes back to the cell. through[Stop] has the plain distance.
	through [5][]int16
	// without[move] has the shortest path that begins with any other move. It is empty until it is asked for.
	without [4][]int16
	// near lists the cells within the horizon, nearest first; within[t] of them are within t moves.
	near   []mazes.Cell
	within [horizon + 1]int
}

// paths measures distances from Pac-Man by breadth-first search, and remembers them.
type paths struct {
	*distances // the latest
	// cache is direct-mapped. Each of the last otherMazes+1 mazes begins at an
	// offset of its own, so that games in different mazes keep their entries.
	otherMazes        int
	cache             []distances
	offsets           map[*mazes.Maze]int
	offset, mazesSeen int
	// neighbours has a cell's open neighbours first, and then the cell itself for each wall.
	neighbours [][4]mazes.Cell
	blank      []int16
	queue      []mazes.Cell
}

func (p *paths) measure(maze *mazes.Maze, from mazes.Cell) {
	if p.distances == nil || p.maze != maze {
		p.setMaze(maze)
	}
	last := p.distances
	if p.distances = &p.cache[(p.offset+int(from))%len(p.cache)]; p.maze == maze && p.from == from {
		return
	}
	// A distance that was cut off at unreached could not be shortened by a step.
	inCorridor := last != nil && last != p.distances && last.maze == maze && maze.Cells() < unreached &&
		p.isCorridor(maze, from) && p.isPlain(maze, last.from)
	p.maze, p.from = maze, from
	for move := range p.without {
		p.without[move] = p.without[move][:0]
	}
	plain := p.begin(&p.through[mazes.Stop])
	for move := range maze.Exits(from).All() {
		distance, first := p.begin(&p.through[move]), maze.Next(from, move)
		switch {
		case inCorridor && first == last.from:
			p.stepBack(distance, last, move.Reverse())
		case inCorridor && p.isCorridor(maze, last.from) && slices.Contains(p.neighbours[from][:2], last.from):
			p.stepOn(distance, last)
		default:
			distance[first] = 1
			bfstable.Fill(distance, first, p.neighbours, p.queue)
		}
		for cell, d := range distance {
			plain[cell] = min(plain[cell], d)
		}
	}
	for _, door := range p.neighbours[from] {
		if plain[door] == unreached { // the house's only door is beside Pac-Man, and no move leads there
			plain[door] = 1
			bfstable.Fill(plain, door, p.neighbours, p.queue)
		}
	}
	p.listNear(plain, p.queue)
}

// isPlain reports whether a cell's exits lead to all of its neighbours, as they do away from doors.
func (p *paths) isPlain(maze *mazes.Maze, cell mazes.Cell) bool {
	exits := maze.Exits(cell).Len()
	return exits == len(p.neighbours[cell]) || p.neighbours[cell][exits] == cell
}

func (p *paths) isCorridor(maze *mazes.Maze, cell mazes.Cell) bool {
	return maze.Exits(cell).Len() == 2 && p.isPlain(maze, cell)
}

// stepBack and stepOn derive a corridor cell's distances from those of the last cell, beside it.
// That spares the searches, which are most of the cost in a new maze.
//
// stepBack is for the move back to the last cell: one step, and then any of that cell's other moves.
func (p *paths) stepBack(distance []int16, last *distances, made mazes.Move) {
	for move := range p.maze.Exits(last.from).Without(made).All() {
		for cell, d := range last.through[move][:len(distance)] {
			distance[cell] = min(distance[cell], d+1)
		}
	}
	distance[last.from], distance[p.from] = 1, 0
}

// stepOn is for the move away from the last cell, if that is in the corridor too: the same paths, less their first step.
func (p *paths) stepOn(distance []int16, last *distances) {
	var behind mazes.Cell
	for move := range p.maze.Exits(last.from).All() {
		if next := p.maze.Next(last.from, move); next != p.from {
			behind = next
			continue
		}
		for cell, d := range last.through[move][:len(distance)] {
			if d < unreached {
				distance[cell] = d - 1
			}
		}
	}
	distance[last.from] = min(distance[behind]+1, unreached)
}

// begin resets a row of distances, so that only the first cell is reached.
func (p *paths) begin(row *[]int16) []int16 {
	*row = append((*row)[:0], p.blank...)
	(*row)[p.from] = 0
	return *row
}

// avoiding returns the lengths of the shortest paths that do not begin with the move.
func (p *paths) avoiding(move mazes.Move) []int16 {
	if len(p.without[move]) == 0 {
		p.begin(&p.without[move])
		for other := range p.maze.Exits(p.from).Without(move).All() {
			for cell, d := range p.through[other] {
				p.without[move][cell] = min(p.without[move][cell], d)
			}
		}
	}
	return p.without[move]
}

func (p *paths) setMaze(maze *mazes.Maze) {
	n := maze.Cells()
	_, known := p.offsets[maze]
	if !known {
		if p.offsets == nil || len(p.offsets) > 8*p.otherMazes {
			p.offsets = map[*mazes.Maze]int{}
		}
		p.offsets[maze], p.mazesSeen = p.mazesSeen%(p.otherMazes+1)*n, p.mazesSeen+1
	}
	p.offset, p.cache = p.offsets[maze], resized(p.cache, max(1, min(n*min(p.mazesSeen, p.otherMazes+1), cachedCells/n)))
	if !known && p.otherMazes > 0 { // few slots are used again, so let go of the old ones' rows and mazes
		for cell := range min(n, len(p.cache)) {
			p.cache[(p.offset+cell)%len(p.cache)] = distances{}
		}
	}
	p.neighbours, p.blank, p.queue = resized(p.neighbours, n), resized(p.blank, n), resized(p.queue, n+1)
	for cell := range mazes.Cell(n) {
		p.blank[cell], p.neighbours[cell] = unreached, [4]mazes.Cell{cell, cell, cell, cell}
		open := 0
		for move := range mazes.Stop {
			if next := maze.Neighbour(cell, move); next != mazes.NoCell && next != cell {
				p.neighbours[cell][open], open = next, open+1
			}
		}
	}
}

// listNear sorts the near cells by counting. It first picks them out without a branch, into the scratch.
func (d *distances) listNear(plain []int16, scratch []mazes.Cell) {
	found := 0
	for cell, steps := range plain {
		scratch[found] = mazes.Cell(cell)
		found += int(uint32(int32(steps)-horizon-1) >> 31) // 1 if steps <= horizon
	}
	var starts [horizon + 2]int
	for _, cell := range scratch[:found] {
		starts[plain[cell]+1]++
	}
	for t := range d.within {
		starts[t+1] += starts[t]
		d.within[t] = starts[t+1]
	}
	d.near = resized(d.near, found)
	near := d.near
	for _, cell := range scratch[:found] {
		near[starts[plain[cell]]] = cell
		starts[plain[cell]]++
	}
}
