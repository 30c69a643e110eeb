package mazes

import (
	"fmt"
	"iter"
	"math/bits"
	"slices"
	"strings"
)

// Move is a step to a neighbouring cell, or Stop. As a heading, Stop means
// that the actor faces no way yet.
type Move uint8

// The moves, clockwise from the top.
const (
	North Move = iota
	East
	South
	West
	Stop
)

const moveLetters = "NESW."

// ParseMove reads one of the letters N, E, S and W, or "." for Stop.
func ParseMove(letter rune) (Move, error) {
	i := strings.IndexRune(moveLetters, letter)
	if i < 0 {
		return Stop, fmt.Errorf("%q is not a move: use N, E, S, W or . (stop)", letter)
	}
	return Move(i), nil
}

// String returns the letter that [ParseMove] reads.
func (m Move) String() string {
	if m > Stop {
		return fmt.Sprintf("Move(%d)", uint8(m))
	}
	return moveLetters[m : m+1]
}

// Reverse returns the opposite direction. Stop is its own reverse.
func (m Move) Reverse() Move {
	if m >= Stop {
		return Stop
	}
	return m ^ 2
}

// Right returns the direction a quarter turn clockwise. Stop stays Stop.
func (m Move) Right() Move {
	if m >= Stop {
		return Stop
	}
	return (m + 1) & 3
}

// Left returns the direction a quarter turn anticlockwise. Stop stays Stop.
func (m Move) Left() Move { return m.Right().Reverse() }

// Offset returns how the move changes x and y.
func (m Move) Offset() Point {
	return offsets[min(m, Stop)]
}

var offsets = [...]Point{North: {0, -1}, East: {1, 0}, South: {0, 1}, West: {-1, 0}, Stop: {}}

// Moves is a set of moves.
type Moves uint8

// Directions is the set of every move but Stop.
const Directions Moves = 1<<Stop - 1

// Only returns the set that holds just this move.
func Only(m Move) Moves { return 1 << (m & 7) }

// Has reports whether the set holds the move.
func (s Moves) Has(m Move) bool { return s>>m&1 != 0 }

// With returns the set with the move added.
func (s Moves) With(m Move) Moves { return s | Only(m) }

// Without returns the set with the move taken out.
func (s Moves) Without(m Move) Moves { return s &^ Only(m) }

// Len returns the number of moves in the set.
func (s Moves) Len() int { return bits.OnesCount8(uint8(s)) }

// First returns the set's first move in the order N, E, S, W, Stop, or Stop
// if the set is empty.
func (s Moves) First() Move { return Move(bits.TrailingZeros8(uint8(s.With(Stop)))) }

// All yields the set's moves in the order N, E, S, W, Stop.
func (s Moves) All() iter.Seq[Move] {
	return func(yield func(Move) bool) {
		for rest := s; rest != 0; rest &= rest - 1 {
			if !yield(Move(bits.TrailingZeros8(uint8(rest)))) {
				return
			}
		}
	}
}

// Pick turns 32 random bits into a move of the set, each equally likely.
// It returns Stop if the set is empty.
func (s Moves) Pick(random uint32) Move {
	return picks[s&31][uint64(random)*pickSlots>>32]
}

// Every set size from 1 to 5 divides pickSlots, so one look-up picks fairly
// with no branch for the processor to mispredict.
const pickSlots = 60

var picks = func() (table [32][64]Move) {
	for set := range table {
		moves := slices.Collect(Moves(set).All())
		for slot := range pickSlots {
			table[set][slot] = Stop
			if len(moves) > 0 {
				table[set][slot] = moves[slot*len(moves)/pickSlots]
			}
		}
	}
	return table
}()

// String lists the set's letters, as in "NE.".
func (s Moves) String() string {
	var letters strings.Builder
	for m := range s.All() {
		letters.WriteString(m.String())
	}
	return letters.String()
}

// Point is a position on the grid: X from the left and Y from the top, from 0.
type Point struct{ X, Y int }
