package belief

import (
	"math/bits"
	"math/rand/v2"
	"slices"

	"github.com/pacrl/pacrl/pacman"
)

// leastWeight keeps an unlikely hypothesis from underflowing to an impossible one.
const leastWeight = 1e-200

// cloud is a weighted set of hypotheses about a group of ghosts. A hypothesis
// is a row with a state for each ghost of the group.
type cloud struct {
	group   []int // the ghosts' indexes
	states  []pacman.GhostState
	weights []float64
	// cumulative has the running sum of the weights, once they are normalised.
	cumulative []float64
	// exact means that nothing was sampled or guessed since this life began.
	exact bool
}

func (c *cloud) len() int { return len(c.weights) }

func (c *cloud) row(k int) []pacman.GhostState {
	return c.states[k*len(c.group):][:len(c.group)]
}

// reset empties the cloud and keeps its memory.
func (c *cloud) reset(group []int, exact bool) {
	c.group, c.exact = group, exact
	c.states, c.weights = c.states[:0], c.weights[:0]
}

func (c *cloud) add(row []pacman.GhostState, weight float64) {
	c.states = append(c.states, row...)
	c.weights = append(c.weights, weight)
}

// place puts the ghosts of hypothesis k in a world.
func (c *cloud) place(w *pacman.World, k int) {
	for column, state := range c.row(k) {
		_ = w.SetGhost(c.group[column], state) // it accepts what the engine made
	}
}

func (c *cloud) normalise() {
	total := 0.0
	for _, weight := range c.weights {
		total += weight
	}
	c.cumulative = c.cumulative[:0]
	sum := 0.0
	for k, weight := range c.weights {
		c.weights[k] = max(weight/total, leastWeight)
		sum += c.weights[k]
		c.cumulative = append(c.cumulative, sum)
	}
}

// draw picks a hypothesis of a normalised cloud by its weight.
func (c *cloud) draw(random *rand.Rand) int {
	if c.len() == 1 {
		return 0
	}
	k, _ := slices.BinarySearch(c.cumulative, random.Float64())
	return min(k, c.len()-1)
}

// resample fills the cloud with n equally weighted hypotheses of a normalised
// one. It takes them at even steps from one random offset, which is less noisy
// than n separate draws.
func (c *cloud) resample(from *cloud, n int, random *rand.Rand) {
	c.reset(from.group, false)
	offset, k := float64(random.Float64()), 0 // the conversion forbids a fused multiply-add
	for i := range n {
		for at := (float64(i) + offset) / float64(n); from.cumulative[k] < at && k < from.len()-1; {
			k++
		}
		c.add(from.row(k), 1)
	}
	c.normalise()
}

// merge sums the weights of equal hypotheses, keeping the order in which they
// first appear. It returns the hash table that it was lent, for the next call.
func (c *cloud) merge(table []int32) []int32 {
	size := 1 << bits.Len(uint(2*c.len()))
	table = resized(table, size)
	clear(table) // an entry is a hypothesis's index + 1
	kept := 0
	for k, weight := range c.weights {
		row := c.row(k)
		slot := hash(row) & (size - 1)
		for table[slot] != 0 && !slices.Equal(c.row(int(table[slot]-1)), row) {
			slot = (slot + 1) & (size - 1)
		}
		if table[slot] != 0 {
			c.weights[table[slot]-1] += weight
			continue
		}
		copy(c.row(kept), row)
		c.weights[kept] = weight
		kept++
		table[slot] = int32(kept)
	}
	c.states, c.weights = c.states[:kept*len(c.group)], c.weights[:kept]
	return table
}

func hash(row []pacman.GhostState) int {
	const golden = 0x9e3779b97f4a7c15
	h := uint64(0)
	for i := range row {
		g := &row[i]
		h = (h ^ uint64(g.Cell) ^ uint64(g.Heading)<<24 ^ uint64(g.Memory)<<27) * golden
		h = (h ^ h>>32 ^ uint64(uint16(g.Wait)) ^ uint64(g.Scared)<<16) * golden
	}
	return int(h >> 33)
}
