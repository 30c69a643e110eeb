package adaptive

import (
	"fmt"
	"hash/crc32"
	"math"

	"github.com/pacrl/pacrl/pacman"
)

// never is the time of a board that was not cleared.
const never = math.MaxInt32

// boardName tells apart the boards whose times cannot be compared.
func boardName(w *pacman.World) string {
	return fmt.Sprintf("level %d of maze %08x", w.Level()+1, crc32.ChecksumIEEE([]byte(w.Maze().String())))
}

// time learns from how many ticks the board took.
func (l *Learner) time(ticks int) {
	switch {
	case !l.options.LearnDiscount:
	case l.options.Timer == Literal:
		l.compareWithLast(ticks)
	default:
		l.race(ticks)
	}
}

func (l *Learner) compareWithLast(ticks int) {
	if ticks == never {
		return
	}
	last, timed := l.known.Times[l.board]
	l.known.Lowering = timed && ticks > last
	l.known.Discount, l.known.Times[l.board] = l.rival(), ticks
}

// race takes turns between the discount and its rival, so both meet the same
// ghost costs, and counts wins rather than ticks, so one freak game weighs little.
func (l *Learner) race(ticks int) {
	k := &l.known
	toBeat, rivalPlayed := k.Times[l.board]
	if !rivalPlayed {
		k.Times[l.board] = ticks
		return
	}
	delete(k.Times, l.board)
	if ticks == never && toBeat == never {
		return
	}

	rivalWon := ticks < toBeat
	if l.options.Timer == CoinFlip {
		rivalWon = l.coin.Uint64()&1 == 0
	}
	k.Races++
	if rivalWon {
		k.RivalWins++
	}
	if k.Races < l.options.Races {
		return
	}

	if 2*k.RivalWins > k.Races {
		k.Discount = l.rival()
	} else {
		k.Lowering = !k.Lowering
	}
	if l.rival() == k.Discount { // it has reached a bound
		k.Lowering = !k.Lowering
	}
	k.Races, k.RivalWins = 0, 0
	clear(k.Times)
}

// rival returns the discount one step further in the direction being tried.
func (l *Learner) rival() float64 {
	if l.known.Lowering {
		return max(l.known.Discount/l.options.DiscountFactor, minDiscount)
	}
	return min(l.known.Discount*l.options.DiscountFactor, maxDiscount)
}

// discountInPlay returns the rival on a board where it has a time to beat.
func (l *Learner) discountInPlay() float64 {
	if _, timed := l.known.Times[l.board]; timed && l.options.LearnDiscount && l.options.Timer != Literal {
		return l.rival()
	}
	return l.known.Discount
}
