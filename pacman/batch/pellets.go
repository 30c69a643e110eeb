package batch

import (
	"math/bits"

	"github.com/pacrl/pacrl/pacman"
)

// usualWords is room enough to keep the pellets of usual mazes off the heap.
const usualWords = 8

// writePellets fills dst with a number for each pellet, and with 0 past the last.
func writePellets(dst []float32, w *pacman.World) {
	for _, word := range w.AppendItemBits(make([]uint64, 0, usualWords)) {
		for range 64 / 16 {
			if len(dst) < 16 {
				for i := range dst {
					dst[i], word = float32(int(word&1)), word>>1
				}
				return
			}
			writeFour(dst, word)
			writeFour(dst[4:], word>>4)
			writeFour(dst[8:], word>>8)
			writeFour(dst[12:], word>>12)
			dst, word = dst[16:], word>>16
		}
	}
	clear(dst)
}

// heldPellets is what an incremental batch knows of its output. The zero value knows nothing.
type heldPellets struct {
	at    *float32 // the first number of the observations
	bits  []uint64 // the pellets that they show
	words int      // of bits, for each game
	wiped bool     // in this call
}

func newHeldPellets(games, items int) heldPellets {
	words := (items + 63) / 64
	return heldPellets{bits: make([]uint64, games*words), words: words}
}

// moveTo starts afresh unless the observations are those of the last call.
func (h *heldPellets) moveTo(observations []float32) {
	if h.wiped = false; h.at != &observations[0] {
		h.wipe(observations)
	}
}

func (h *heldPellets) wipe(observations []float32) {
	if h.bits != nil {
		clear(h.bits)
		clear(observations)
		h.at, h.wiped = &observations[0], true
	}
}

// update does the work of writePellets for a game, by writing only what has changed.
func (h *heldPellets) update(game int, dst []float32, w *pacman.World) {
	held, words := h.bits[game*h.words:(game+1)*h.words], w.AppendItemBits(make([]uint64, 0, usualWords))
	for i, old := range held {
		var word uint64
		if i < len(words) {
			word = words[i]
		}
		for changed := word ^ old; changed != 0; changed &= changed - 1 {
			bit := bits.TrailingZeros64(changed)
			dst[64*i+bit] = float32(int(word >> bit & 1))
		}
		held[i] = word
	}
}

// writeFour writes the lowest four bits as numbers, with one store.
func writeFour(dst []float32, word uint64) { *(*[4]float32)(dst) = fours[word&15] }

var fours = func() (table [16][4]float32) {
	for word := range table {
		for bit := range table[word] {
			table[word][bit] = float32(word >> bit & 1)
		}
	}
	return table
}()
