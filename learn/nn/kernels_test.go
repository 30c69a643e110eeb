package nn

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// randomFloats has many magnitudes, so that any other rounding or order shows.
func randomFloats(random *rand.Rand, n int) []float32 {
	x := make([]float32, n)
	for i := range x {
		x[i] = float32(math.Ldexp(random.Float64()-0.5, random.IntN(12)-6))
	}
	return x
}

func bitsOf(x []float32) (bits []uint32) {
	for _, xi := range x {
		bits = append(bits, math.Float32bits(xi))
	}
	return bits
}

func TestKernelsGiveTheBitsOfTheirTwins(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	// same runs a kernel and its twin on copies of one vector.
	same := func(name string, y []float32, kernel, twin func(y []float32)) {
		got, want := slices.Clone(y), slices.Clone(y)
		kernel(got)
		twin(want)
		require.Equal(t, bitsOf(want), bitsOf(got), name)
		require.NotEqual(t, bitsOf(y), bitsOf(got), "%s changed nothing", name)
	}
	for width := lanes; width <= 10*lanes; width += lanes {
		rows, depth := 1+random.IntN(tileRows), 1+random.IntN(40)
		a, b := randomFloats(random, rows*depth), randomFloats(random, depth*width)
		for _, steps := range [][2]int{{depth, 1}, {1, rows}} {
			shape := tile{depth: depth, width: width, aStep: steps[1]}
			for r := range tileRows {
				shape.a[r], shape.c[r] = min(r, rows-1)*steps[0], min(r, rows-1)*width
			}
			same("multiplyTile", randomFloats(random, rows*width),
				func(c []float32) { multiplyTile(c, a, b, &shape) }, func(c []float32) { multiplyTileGo(c, a, b, &shape) })
		}

		var features []Feature
		for _, value := range randomFloats(random, 1+random.IntN(30)) {
			features = append(features, Feature{random.Int32N(int32(depth)), value})
		}
		x := randomFloats(random, width)
		same("gather", x, func(y []float32) { gather(y, b, features) }, func(y []float32) { gatherGo(y, b, features) })
		same("scatter", b, func(m []float32) { scatter(x, m, features) }, func(m []float32) { scatterGo(x, m, features) })
		same("sumSquares", x[:lanes],
			func(s []float32) { sumSquares((*[lanes]float32)(s), b) }, func(s []float32) { sumSquaresGo((*[lanes]float32)(s), b) })

		signs := append([]float32{0, float32(math.Copysign(0, -1)), float32(math.NaN())}, randomFloats(random, width-3)...)
		same("keepWherePositive", x, func(y []float32) { keepWherePositive(y, signs) }, func(y []float32) { keepWherePositiveGo(y, signs) })

		state := randomFloats(random, 3*width)
		for i := range width {
			state[2*width+i] *= state[2*width+i]
		}
		x[0], state[width], state[2*width] = 0, 1e-37, 1e-37
		f := &adamFactors{0.7, 0.9, 0.1, 0.999, 0.001, 0.003, 1e-5, 1e-24}
		same("adam", state,
			func(s []float32) { adam(s[:width], s[width:2*width], s[2*width:], x, f) },
			func(s []float32) { adamGo(s[:width], s[width:2*width], s[2*width:], x, f) })
	}
}

func TestAddProduct(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 30 {
		m, k, n := 1+random.IntN(11), 1+random.IntN(40), 1+random.IntN(400)
		a, b, c := NewMatrix(m, k), NewMatrix(k, n), NewMatrix(m, n)
		for _, matrix := range []Matrix{a, b, c} {
			for i := range matrix.rows {
				copy(matrix.Row(i), randomFloats(random, matrix.columns))
			}
		}
		want := Matrix{m, n, slices.Clone(c.data)}
		for i := range m {
			for j := range n {
				for p := range k {
					want.Row(i)[j] += float32(a.Row(i)[p] * b.Row(p)[j])
				}
			}
		}
		c.AddProduct(a, b)
		require.Equal(t, want, c)
	}
	assert.PanicsWithValue(t, "nn: cannot add a 2x3 times a 4x5 matrix to a 2x5 one", func() { NewMatrix(2, 5).AddProduct(NewMatrix(2, 3), NewMatrix(4, 5)) })
}
