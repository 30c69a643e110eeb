package input

import (
	"slices"

	"github.com/pacrl/pacrl/learn/nn"
)

// layout hands out the indexes of an encoding's features. Its value is their number so far.
type layout int

// take reserves n features, and returns the index of the first.
func (l *layout) take(n int) int {
	*l += layout(n)
	return int(*l) - n
}

// bins is a one-hot code for a count or a distance. Bin i has the values up to
// edge i, and a last bin has those above every edge.
type bins struct {
	first int
	of    []uint8 // by value, up to the last edge + 1
}

func newBins(edges ...int) (b bins) {
	for value := range slices.Max(edges) + 2 {
		bin, _ := slices.BinarySearch(edges, value)
		b.of = append(b.of, uint8(bin))
	}
	return b
}

func (l *layout) bins(edges ...int) bins {
	b := newBins(edges...)
	b.first = l.take(len(edges) + 1)
	return b
}

func (b *bins) bin(value int) int { return int(b.of[max(0, min(value, len(b.of)-1))]) }

func (b *bins) add(in *nn.Input, value int) { in.Add(b.first+b.bin(value), 1) }

// riskBins is a one-hot code for a probability, finer near 0. A risk of 0 sets no feature.
type riskBins struct{ first int }

// perMille has the edges in thousandths, rounded down.
var perMille = newBins(0, 1, 2, 4, 8, 16, 30, 60, 120, 200, 300, 400, 500, 600, 750, 950)

func (l *layout) riskBins() riskBins { return riskBins{l.take(perMille.bin(1000) + 1)} }

func (b riskBins) add(in *nn.Input, risk int32) {
	if risk > 0 {
		in.Add(b.first+perMille.bin(int(int64(risk)*1000/certain)), 1)
	}
}
