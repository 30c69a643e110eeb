package adaptive

import (
	"fmt"
	"hash/crc32"
	"math"

	"github.com/pacrl/pacrl/pacman"
)

// notCleared is the time of a board that was not cleared.
const notCleared = math.MaxInt32

// boardName tells apart the boards whose times cannot be compared.
func boardName(w *pacman.World) string {
	return fmt.Sprintf("level %d of maze %08x", w.Level()+1, crc32.ChecksumIEEE([]byte(w.Maze().String())))
}

// learnFromTime learns from how many ticks the board took.
func (l *Learner) learnFromTime(ticks int) {
	switch {
	case !l.options.LearnDiscount:
	case l.options.Timer == Literal:
		l.compareWithLast(ticks)
	default:
		l.race(ticks)
	}
}

func (l *Learner) compareWithLast(ticks int) {
	if ticks == notCleared {
		return
	}
	last, timed := l.known.Times[l.board]
	l.known.Lowering = timed && ticks > last
	l.known.Discount, l.known.Times[l.board] = l.candidate(), ticks
}

// race is hill climbing on the discount by paired comparisons. The discount and the
// candidate play boards in turn, so both meet the same ghost costs. It counts wins and
// not ticks, so an outlier weighs little.
func (l *Learner) race(ticks int) {
	k := &l.known
	toBeat, candidatePlayed := k.Times[l.board]
	if !candidatePlayed {
		k.Times[l.board] = ticks
		return
	}
	delete(k.Times, l.board)
	if ticks == notCleared && toBeat == notCleared {
		return
	}

	candidateWon := ticks < toBeat
	if l.options.Timer == CoinFlip {
		candidateWon = l.coin.Uint64()&1 == 0
	}
	k.Races++
	if candidateWon {
		k.CandidateWins++
	}
	if k.Races < l.options.Races {
		return
	}

	if 2*k.CandidateWins > k.Races {
		k.Discount = l.candidate()
	} else {
		k.Lowering = !k.Lowering
	}
	if l.candidate() == k.Discount { // it has reached a bound
		k.Lowering = !k.Lowering
	}
	k.Races, k.CandidateWins = 0, 0
	clear(k.Times)
}

// candidate returns the discount one step further in the direction being tried.
func (l *Learner) candidate() float64 {
	if l.known.Lowering {
		return max(l.known.Discount/l.options.DiscountFactor, minDiscount)
	}
	return min(l.known.Discount*l.options.DiscountFactor, maxDiscount)
}

// discountInPlay returns the candidate on a board where it has a time to beat.
func (l *Learner) discountInPlay() float64 {
	if _, timed := l.known.Times[l.board]; timed && l.options.LearnDiscount && l.options.Timer != Literal {
		return l.candidate()
	}
	return l.known.Discount
}
