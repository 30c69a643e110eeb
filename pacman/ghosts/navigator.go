package ghosts

import (
	"math/bits"
	"sync"
	"sync/atomic"

	"github.com/pacrl/pacrl/internal/dice"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
)

// trip is a request for a route.
type trip struct {
	from, goal mazes.Cell
	// mark is the cell that the tariff is about.
	mark   mazes.Cell
	tariff tariff
	// legal has the moves that the route may begin with.
	legal mazes.Moves
}

// tariff says what it costs to enter a cell.
type tariff uint8

const (
	// shunMark charges shunnedCost for the mark, if there is one, and 1 elsewhere.
	shunMark tariff = iota
	// fleeMark charges more for the mark than for any way round it. The goal
	// is the cell farthest from the mark.
	fleeMark
	// hugMark charges the squared distance to the mark.
	hugMark
)

const shunnedCost = 10

// navigator finds routes for one ghost in one maze, from any number of
// goroutines. It prepares nothing until the ghost first has to choose.
type navigator struct {
	pacman.Setting
	ready sync.Once
	chart *chart
	// answers keeps recent trips with their first moves, since games and
	// planners ask the same again and again. A maze too large for keys has none.
	answers  []atomic.Uint64
	searches sync.Pool
}

func (n *navigator) prepare() {
	const answersPerCell, mostAnswers = 64, 1 << 15
	n.chart = newChart(n.Setting)
	n.searches.New = func() any { return newSearch(n.chart) }
	if cells := n.Maze.Cells(); cells < 1<<cellBits {
		n.answers = make([]atomic.Uint64, min(1<<bits.Len(uint(answersPerCell*cells)), mostAnswers))
	}
}

// firstMove returns the move that begins the cheapest route, or none if there is no route.
func (n *navigator) firstMove(t trip) mazes.Moves {
	if n.ready.Do(n.prepare); n.answers == nil {
		return n.search(t)
	}
	key := t.key()
	slot := &n.answers[dice.Stream(key).At(1)&uint64(len(n.answers)-1)]
	if answer := slot.Load(); answer>>moveBits == key {
		return mazes.Moves(answer) & mazes.Directions
	}
	move := n.search(t)
	slot.Store(key<<moveBits | uint64(move))
	return move
}

func (n *navigator) search(t trip) mazes.Moves {
	s := n.searches.Get().(*search)
	defer n.searches.Put(s)
	return s.firstMove(t)
}

// A trip's key and a set of moves fill the 64 bits of an answer.
const cellBits, tariffBits, moveBits = 18, 2, 4

func (t trip) key() uint64 {
	key := uint64(t.from+1)<<cellBits | uint64(t.goal+1)
	key = key<<cellBits | uint64(t.mark+1)
	key = key<<tariffBits | uint64(t.tariff)
	return key<<moveBits | uint64(t.legal&mazes.Directions)
}
