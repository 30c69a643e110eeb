package nn

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
)

// maxWeights is the most weights that a network may have.
const maxWeights = 1 << 24

// Network is a multilayer perceptron. Each layer computes y = x·W + b, with
// ReLU between layers. The first layer is sparse: it reads an [Input]. Many
// passes may read a network at once, while nothing changes it.
type Network struct {
	sizes []int
	// all has every weight and bias, so that an optimiser sees one vector.
	all    []float32
	layers []layer
}

type layer struct{ weights, bias Matrix }

// New returns a network of zeros. The sizes are those of the input, of any
// hidden layers, and of the output. It refuses over 2^24 weights.
func New(sizes ...int) (*Network, error) {
	if len(sizes) < 2 || slices.Min(sizes) < 1 {
		return nil, fmt.Errorf("a network needs an input and an output, and sizes of 1 or more, not %v", sizes)
	}
	total := 0
	for i, outputs := range sizes[1:] {
		if max(sizes[i], outputs) > maxWeights || sizes[i]+1 > (maxWeights-total)/padded(outputs) {
			return nil, fmt.Errorf("a network of sizes %v is over the limit of %d weights", sizes, maxWeights)
		}
		total += (sizes[i] + 1) * padded(outputs)
	}
	return view(slices.Clone(sizes), make([]float32, total)), nil
}

// view lays a network's layers over a vector.
func view(sizes []int, all []float32) *Network {
	n := &Network{sizes: sizes, all: all}
	take := func(rows, columns int) (m Matrix) {
		size := rows * padded(columns)
		m, all = Matrix{rows, columns, all[:size]}, all[size:]
		return m
	}
	for i, outputs := range sizes[1:] {
		n.layers = append(n.layers, layer{take(sizes[i], outputs), take(1, outputs)})
	}
	return n
}

// zeros returns a network of the same shape. Gradients and moments are kept in those.
func (n *Network) zeros() *Network { return view(n.sizes, make([]float32, len(n.all))) }

// Clone returns a copy that shares no weights.
func (n *Network) Clone() *Network { return view(n.sizes, slices.Clone(n.all)) }

// Set overwrites the weights with those of a network of the same sizes.
func (n *Network) Set(from *Network) {
	n.mustMatch(from)
	copy(n.all, from.all)
}

func (n *Network) mustMatch(other *Network) {
	if !slices.Equal(n.sizes, other.sizes) {
		panic(fmt.Sprintf("nn: networks of sizes %v and %v do not match", n.sizes, other.sizes))
	}
}

// Sizes returns the sizes that the network was made with.
func (n *Network) Sizes() []int { return slices.Clone(n.sizes) }

// Layer returns W and b of layer i, counted from 0, to read or write.
func (n *Network) Layer(i int) (weights Matrix, bias []float32) {
	return n.layers[i].weights, n.layers[i].bias.Row(0)
}

// Randomise draws the weights uniformly with variance 2/inputs, as He et al. (2015)
// do, and zeroes the biases. For the sparse layer, active says how many inputs
// are usually set. The last layer is scaled by 0.01, so that outputs start near 0.
func (n *Network) Randomise(active int, random *rand.Rand) {
	clear(n.all)
	for i, l := range n.layers {
		inputs := l.weights.rows
		if i == 0 {
			inputs = max(active, 1)
		}
		limit := math.Sqrt(6 / float64(inputs))
		if i == len(n.layers)-1 {
			limit /= 100
		}
		for row := range l.weights.rows {
			for j := range l.weights.columns {
				l.weights.Row(row)[j] = float32((float64(random.Float64()) - 0.5) * (2 * limit))
			}
		}
	}
}
