package pacman

import (
	"slices"
	"sync/atomic"

	"github.com/pacrl/pacrl/mazes"
)

const (
	// maxAnswers is the most bytes that one ghost's answers may take.
	maxAnswers = 2 << 20
	// bytesPerAsk is how many bytes of table each question to the policy pays for.
	bytesPerAsk = 8
)

// answers memoises one ghost's policy on one board. A policy is pure, so its
// answer to a ghost that walks normally follows from the ghost's cell and
// heading, Pac-Man's cell and heading, and the mode. No answer ever changes, so
// games on any number of goroutines share them, and play as they would without.
//
// The table is made only when the policy has been asked often enough to pay for
// it, and never for a policy that reads the leader's cell.
type answers struct {
	table atomic.Pointer[answerTable]
	// asksLeft counts down to the making of the table.
	asksLeft atomic.Int32
	// strides and size are those of the table. The size is 0 if there will be none.
	strides answerStrides
	size    int
}

// answerTable has a byte for each question: 0, or the moves and the bit answered.
// Go has no atomic bytes, so they are packed in words.
type answerTable struct {
	words []atomic.Uint32
	answerStrides
}

// answerStrides give a question's index. A stride is 0 for what cannot change the answer.
type answerStrides struct{ pacman, heading, scatter uint32 }

const answered mazes.Moves = 1 << 7

// noAnswers stands in until a table is made. It is never written.
var noAnswers = &answerTable{words: make([]atomic.Uint32, 1)}

func newAnswers(rules *Rules, ghost int, policy *compiledPolicy, cells, choices int) *answers {
	a, behaviour := new(answers), &rules.Ghosts.Team[ghost%len(rules.Ghosts.Team)]
	a.table.Store(noAnswers)
	var strides answerStrides
	size := int64(choices) + 1 // choice 0 stays unanswered
	if !behaviour.IgnoresPacmanHeading {
		strides.heading, size = uint32(size), size*int64(mazes.Stop+1)
	}
	strides.pacman, size = uint32(size), size*int64(cells)
	if rules.Fright.RevivedScatter || slices.ContainsFunc(rules.Paces, func(p Pace) bool { return len(p.Schedule) > 0 }) {
		strides.scatter, size = uint32(size), size*2
	}
	if size <= maxAnswers && policy.Choose != nil && !behaviour.ReadsLeader {
		a.strides, a.size = strides, int(size)
		a.asksLeft.Store(int32(size/bytesPerAsk) + 1)
	}
	return a
}

// situation is the part of a question that all ghosts share during a step.
type situation struct {
	pacman  mazes.Cell
	heading mazes.Move
	scatter bool
}

func (l *level) situationOf(w *World) situation {
	scatter := w.phase%2 == 0 && int(w.phase) < len(l.pace.Schedule) || w.powerTicks > 0 && l.rules.Fright.RevivedScatter
	return situation{w.pacman, w.heading, scatter}
}

// first returns the index of a situation's choice 0.
func (t *answerTable) first(s situation) uint32 {
	return uint32(s.pacman)*t.pacman + uint32(s.heading)*t.heading + uint32(bit(s.scatter))*t.scatter
}

// at returns an answer, or 0 if it is not known.
func (t *answerTable) at(index uint32) mazes.Moves {
	if word := int(index / 4); word < len(t.words) {
		return mazes.Moves(t.words[word].Load() >> (index * 8 & 31))
	}
	return 0
}

// keep notes what the policy has answered at a choice.
func (a *answers) keep(s situation, choice uint32, moves mazes.Moves) {
	if choice == 0 {
		return
	}
	if t := a.table.Load(); t != noAnswers {
		index := t.first(s) + choice
		t.words[index/4].Or(uint32(moves|answered) << (index * 8 & 31))
	} else if a.asksLeft.Add(-1) == 0 {
		a.table.Store(&answerTable{make([]atomic.Uint32, a.size/4+1), a.strides})
	}
}
