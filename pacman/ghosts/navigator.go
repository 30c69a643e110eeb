package ghosts

import (
	"math/bits"
	"sync"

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

// navigator finds routes for one ghost in one maze, from any number of goroutines.
type navigator struct {
	pacman.Setting
	chart func() *chart
	desks sync.Pool
}

// desk is the working memory of one goroutine. It keeps recent answers, since
// games and planners ask the same again and again.
type desk struct {
	search
	answers []answer
}

type answer struct {
	trip
	move mazes.Moves
}

func newNavigator(setting pacman.Setting) *navigator {
	const answersPerCell, mostAnswers = 64, 1 << 15
	n := &navigator{Setting: setting, chart: sync.OnceValue(func() *chart { return newChart(setting) })}
	n.desks.New = func() any {
		slots := min(1<<bits.Len(uint(answersPerCell*setting.Maze.Cells())), mostAnswers)
		return &desk{search: newSearch(n.chart()), answers: make([]answer, slots)}
	}
	return n
}

// firstMove returns the move that begins the cheapest route, or none if there is no route.
func (n *navigator) firstMove(t trip) mazes.Moves {
	d := n.desks.Get().(*desk)
	slot := hash(int32(t.from)<<5|int32(t.legal), int32(t.goal), int32(t.mark))
	known := &d.answers[slot&uint64(len(d.answers)-1)]
	if known.trip != t {
		*known = answer{t, d.firstMove(t)}
	}
	move := known.move
	n.desks.Put(d)
	return move
}
