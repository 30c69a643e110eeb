package batch

import (
	"math/bits"

	"github.com/pacrl/pacrl/pacman"
)

// stackWords sizes a bit set on the stack, which holds up to 512 pellets.
const stackWords = 8

// writePellets fills dst with a number for each pellet, and with 0 past the last.
func writePellets(dst []float32, w *pacman.World) {
	for _, word := range w.AppendItemBits(make([]uint64, 0, stackWords)) {
		for range 64 / 16 {
			if len(dst) < 16 {
				for i := range dst {
					dst[i], word = float32(int(word&1)), word>>1
				}
				return
			}
			writeNibble(dst, word)
			writeNibble(dst[4:], word>>4)
			writeNibble(dst[8:], word>>8)
			writeNibble(dst[12:], word>>12)
			dst, word = dst[16:], word>>16
		}
	}
	clear(dst)
}

// writePelletGrid fills dst with a number for each place in the grid, which
// means the same in every maze and from every start.
func (e *Encoder) writePelletGrid(dst []float32, w *pacman.World) {
	clear(dst)
	maze := w.Maze()
	for cell := range w.Items() {
		at := maze.Point(cell)
		dst[at.Y*e.width+at.X] = 1
	}
}

// pelletCache remembers which pellets the output shows, for [Options.Incremental].
// The zero value is a cache that is switched off.
type pelletCache struct {
	at      *float32 // the first number of the observations
	bits    []uint64 // the pellets that they show
	words   int      // of bits, for each game
	cleared bool     // the observations were zeroed in this call
}

func newPelletCache(games, items int) pelletCache {
	words := (items + 63) / 64
	return pelletCache{bits: make([]uint64, games*words), words: words}
}

// use clears the cache unless the observations are the same memory as in the last call.
func (c *pelletCache) use(observations []float32) {
	if c.cleared = false; c.at != &observations[0] {
		c.clear(observations)
	}
}

func (c *pelletCache) clear(observations []float32) {
	if c.bits != nil {
		clear(c.bits)
		clear(observations)
		c.at, c.cleared = &observations[0], true
	}
}

// update does the work of writePellets for a game, by writing only what has changed.
func (c *pelletCache) update(game int, dst []float32, w *pacman.World) {
	cached, words := c.bits[game*c.words:(game+1)*c.words], w.AppendItemBits(make([]uint64, 0, stackWords))
	for i, old := range cached {
		var word uint64
		if i < len(words) {
			word = words[i]
		}
		for changed := word ^ old; changed != 0; changed &= changed - 1 {
			bit := bits.TrailingZeros64(changed)
			dst[64*i+bit] = float32(int(word >> bit & 1))
		}
		cached[i] = word
	}
}

// writeNibble writes the lowest four bits as numbers, with one store.
func writeNibble(dst []float32, word uint64) { *(*[4]float32)(dst) = nibbles[word&15] }

var nibbles = func() (table [16][4]float32) {
	for word := range table {
		for bit := range table[word] {
			table[word][bit] = float32(word >> bit & 1)
		}
	}
	return table
}()
