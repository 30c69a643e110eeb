package ghosts

import (
	"math/bits"
	"sync"
	"sync/atomic"

	"github.com/pacrl/pacrl/internal/dice"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
)

// query asks for the cheapest path from one cell to another.
type query struct {
	from, goal mazes.Cell
	// focus is the cell that the cost model refers to.
	focus mazes.Cell
	costs costModel
	// legal has the moves that the path may begin with.
	legal mazes.Moves
}

// costModel says what it costs to enter a cell.
type costModel uint8

const (
	// avoidCell charges avoidedCost for the focus, if there is one, and 1 elsewhere.
	avoidCell costModel = iota
	// fleePacman charges more for the focus, Pac-Man's cell, than for any way
	// round it. The goal is the cell farthest from there.
	fleePacman
	// nearPacman charges the squared straight-line distance to the focus, Pac-Man's cell.
	nearPacman
)

const avoidedCost = 10

// pathfinder finds paths for one ghost in one maze, from any number of
// goroutines. It prepares nothing until the ghost first has to choose.
type pathfinder struct {
	pacman.Setting
	ready sync.Once
	graph *graph
	// cache is a lock-free, direct-mapped cache of queries and their first moves,
	// since planners ask the same again and again. A maze too large for keys has none.
	cache    []atomic.Uint64
	searches sync.Pool
}

func (p *pathfinder) prepare() {
	const entriesPerCell, mostEntries = 64, 1 << 15
	p.graph = newGraph(p.Setting)
	p.searches.New = func() any { return newSearch(p.graph) }
	if cells := p.Maze.Cells(); cells < 1<<cellBits {
		p.cache = make([]atomic.Uint64, min(1<<bits.Len(uint(entriesPerCell*cells)), mostEntries))
	}
}

// firstMove returns the move that begins the cheapest path, or none if there is no path.
func (p *pathfinder) firstMove(q query) mazes.Moves {
	if p.ready.Do(p.prepare); p.cache == nil {
		return p.search(q)
	}
	key := q.key()
	slot := &p.cache[dice.Stream(key).At(1)&uint64(len(p.cache)-1)]
	if entry := slot.Load(); entry>>moveBits == key {
		return mazes.Moves(entry) & mazes.Directions
	}
	move := p.search(q)
	slot.Store(key<<moveBits | uint64(move))
	return move
}

func (p *pathfinder) search(q query) mazes.Moves {
	s := p.searches.Get().(*search)
	defer p.searches.Put(s)
	return s.firstMove(q)
}

// A query's key and a set of moves fill the 64 bits of a cache entry.
const cellBits, costBits, moveBits = 18, 2, 4

func (q query) key() uint64 {
	key := uint64(q.from+1)<<cellBits | uint64(q.goal+1)
	key = key<<cellBits | uint64(q.focus+1)
	key = key<<costBits | uint64(q.costs)
	return key<<moveBits | uint64(q.legal&mazes.Directions)
}
