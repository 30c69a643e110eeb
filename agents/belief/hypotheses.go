package belief

import (
	"math/bits"
	"math/rand/v2"
	"slices"

	"github.com/pacrl/pacrl/pacman"
)

// minWeight keeps an unlikely hypothesis from underflowing to an impossible one.
const minWeight = 1e-200

// hypotheses is a weighted set of joint states of a group of ghosts, one a row. It is
// the whole distribution in the exact filter, and the particles in a particle filter.
type hypotheses struct {
	ghosts  []int // the ghosts' indexes
	states  []pacman.GhostState
	weights []float64
	// cumulative has the running sum of the weights, once they are normalised.
	cumulative []float64
	// exact means that nothing was sampled or guessed since this life began.
	exact bool
}

func (h *hypotheses) len() int { return len(h.weights) }

func (h *hypotheses) row(k int) []pacman.GhostState {
	return h.states[k*len(h.ghosts):][:len(h.ghosts)]
}

// reset empties the set and keeps its memory.
func (h *hypotheses) reset(ghosts []int, exact bool) {
	h.ghosts, h.exact = ghosts, exact
	h.states, h.weights = h.states[:0], h.weights[:0]
}

func (h *hypotheses) add(row []pacman.GhostState, weight float64) {
	h.states = append(h.states, row...)
	h.weights = append(h.weights, weight)
}

// place puts the ghosts of hypothesis k in a world.
func (h *hypotheses) place(w *pacman.World, k int) {
	for column, state := range h.row(k) {
		_ = w.SetGhost(h.ghosts[column], state) // it accepts what the engine made
	}
}

func (h *hypotheses) normalise() {
	total := 0.0
	for _, weight := range h.weights {
		total += weight
	}
	h.cumulative = h.cumulative[:0]
	sum := 0.0
	for k, weight := range h.weights {
		h.weights[k] = max(weight/total, minWeight)
		sum += h.weights[k]
		h.cumulative = append(h.cumulative, sum)
	}
}

// draw picks a hypothesis by its weight. The set must be normalised.
func (h *hypotheses) draw(random *rand.Rand) int {
	if h.len() == 1 {
		return 0
	}
	k, _ := slices.BinarySearch(h.cumulative, random.Float64())
	return min(k, h.len()-1)
}

// resample is systematic resampling. It fills the set with n equally weighted rows of
// a normalised one, at the quantiles (i + u) / n for one uniform u. That has less
// variance than n separate draws.
func (h *hypotheses) resample(from *hypotheses, n int, random *rand.Rand) {
	h.reset(from.ghosts, false)
	offset, k := float64(random.Float64()), 0 // the conversion forbids a fused multiply-add
	for i := range n {
		for at := (float64(i) + offset) / float64(n); from.cumulative[k] < at && k < from.len()-1; {
			k++
		}
		h.add(from.row(k), 1)
	}
	h.normalise()
}

// merge sums the weights of equal hypotheses, keeping the order in which they first
// appear. It uses table as an open-addressing hash table, and returns it for reuse.
func (h *hypotheses) merge(table []int32) []int32 {
	size := 1 << bits.Len(uint(2*h.len()))
	table = resized(table, size)
	clear(table) // an entry is a hypothesis's index + 1
	kept := 0
	for k, weight := range h.weights {
		row := h.row(k)
		slot := hash(row) & (size - 1)
		for table[slot] != 0 && !slices.Equal(h.row(int(table[slot]-1)), row) {
			slot = (slot + 1) & (size - 1)
		}
		if table[slot] != 0 {
			h.weights[table[slot]-1] += weight
			continue
		}
		copy(h.row(kept), row)
		h.weights[kept] = weight
		kept++
		table[slot] = int32(kept)
	}
	h.states, h.weights = h.states[:kept*len(h.ghosts)], h.weights[:kept]
	return table
}

// golden is 2^64 over the golden ratio, the multiplier of Fibonacci hashing.
const golden = 0x9e3779b97f4a7c15

func hash(row []pacman.GhostState) int {
	h := uint64(0)
	for i := range row {
		g := &row[i]
		h = (h ^ uint64(g.Cell) ^ uint64(g.Heading)<<24 ^ uint64(g.Memory)<<27) * golden
		h = (h ^ h>>32 ^ uint64(uint16(g.Wait)) ^ uint64(g.Scared)<<16) * golden
	}
	return int(h >> 33)
}
