package nn_test

import (
	"bytes"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pacrl/pacrl/learn/nn"
)

func randomNetwork(t testing.TB, sizes ...int) *nn.Network {
	net, err := nn.New(sizes...)
	require.NoError(t, err)
	random := rand.New(rand.NewPCG(5, 6))
	eachWeight(net, func(w *float32) { *w = random.Float32() - 0.4 })
	return net
}

func eachWeight(net *nn.Network, visit func(*float32)) {
	for layer, inputs := range net.Sizes()[:len(net.Sizes())-1] {
		weights, bias := net.Layer(layer)
		for j := range bias {
			visit(&bias[j])
			for i := range inputs {
				visit(&weights.Row(i)[j])
			}
		}
	}
}

func randomBatch(size int) (batch []*nn.Input) {
	random := rand.New(rand.NewPCG(7, 8))
	for rows := 1; rows <= 3; rows++ {
		in := new(nn.Input)
		for row := 0; row <= rows; row++ {
			if row > 0 {
				in.NewRow()
			}
			for range 3 {
				in.Add(random.IntN(size), random.Float32())
			}
		}
		batch = append(batch, in)
	}
	return batch
}

// halfSquares runs the network by its definition, in float64, and returns Σ output²/2.
func halfSquares(net *nn.Network, batch []*nn.Input) (loss float64) {
	sizes := net.Sizes()
	for _, in := range batch {
		for row := range in.Rows() {
			x := make([]float64, sizes[0])
			for _, features := range [][]nn.Feature{in.Shared(), in.Row(row)} {
				for _, f := range features {
					x[f.Index] += float64(f.Value)
				}
			}
			for layer, outputs := range sizes[1:] {
				weights, bias := net.Layer(layer)
				y := make([]float64, outputs)
				for j := range y {
					y[j] = float64(bias[j])
					for i := range x {
						y[j] += x[i] * float64(weights.Row(i)[j])
					}
					if layer < len(sizes)-2 {
						y[j] = max(y[j], 0)
					}
				}
				x = y
			}
			for _, output := range x {
				loss += output * output / 2
			}
		}
	}
	return loss
}

// backward adds the gradient of Σ output²/2.
func backward(pass *nn.Pass, batch ...*nn.Input) {
	out := pass.Forward(batch...)
	pass.Backward(func(d nn.Matrix) {
		rows, _ := d.Dims()
		for i := range rows {
			copy(d.Row(i), out.Row(i))
		}
	})
}

func TestGradientsMatchFiniteDifferences(t *testing.T) {
	for _, sizes := range [][]int{{7, 3}, {7, 18, 2}, {6, 9, 17, 3}} {
		net, batch := randomNetwork(t, sizes...), randomBatch(sizes[0])
		pass := net.NewPass()
		backward(pass, batch...) // which ZeroGradient must forget
		pass.ZeroGradient()
		backward(pass, batch[0])
		backward(pass, batch[1:]...)
		var gradient []float32
		eachWeight(pass.Gradient(), func(g *float32) { gradient = append(gradient, *g) })

		i := 0
		eachWeight(net, func(w *float32) {
			was, up, down := *w, *w+1e-5, *w-1e-5
			*w = up
			above := halfSquares(net, batch)
			*w = down
			slope := (above - halfSquares(net, batch)) / (float64(up) - float64(down))
			*w = was
			require.InDelta(t, slope, gradient[i], 1e-4*(1+math.Abs(slope)), "sizes %v, weight %d", sizes, i)
			i++
		})
	}
}

func TestAdam(t *testing.T) {
	net, batch := randomNetwork(t, 5, 4, 2), randomBatch(5)
	var adam nn.Adam
	var want, m, v []float64
	eachWeight(net, func(w *float32) { want, m, v = append(want, float64(*w)), append(m, 0), append(v, 0) })
	for step := 1.0; step <= 5; step++ {
		whole, first, second := net.NewPass(), net.NewPass(), net.NewPass()
		backward(whole, batch...)
		backward(first, batch[0])
		backward(second, batch[1:]...)
		const rate, maxNorm = 0.01, 0.5
		norm, err := adam.Step(net, rate, maxNorm, first, second)
		require.NoError(t, err)
		require.Greater(t, norm, maxNorm)

		i := 0
		eachWeight(whole.Gradient(), func(gradient *float32) {
			g := float64(*gradient) * maxNorm / norm
			m[i], v[i] = 0.9*m[i]+0.1*g, 0.999*v[i]+0.001*g*g
			want[i] -= rate * m[i] / (1 - math.Pow(0.9, step)) / (math.Sqrt(v[i]/(1-math.Pow(0.999, step))) + 1e-5)
			i++
		})
	}
	var got []float64
	eachWeight(net, func(w *float32) { got = append(got, float64(*w)) })
	assert.InDeltaSlice(t, want, got, 1e-6)
}

func TestAdamRefusesAGradientThatIsNotFinite(t *testing.T) {
	net := randomNetwork(t, 5, 2)
	before, pass := net.Clone(), net.NewPass()
	pass.Forward(randomBatch(5)...)
	pass.Backward(func(d nn.Matrix) { d.Row(0)[0] = float32(math.NaN()) })
	_, err := new(nn.Adam).Step(net, 0.1, 1, pass)
	require.ErrorIs(t, err, nn.ErrDiverged)
	assert.Equal(t, before, net)
}

func TestBadSizesAndIndexesAreRefused(t *testing.T) {
	for _, sizes := range [][]int{nil, {3}, {3, 0}, {-1, 2}, {1 << 20, 1 << 10}, {2, math.MaxInt}} {
		_, err := nn.New(sizes...)
		assert.Error(t, err, sizes)
	}
	for _, index := range []int{-1, 5, math.MaxInt} {
		var in nn.Input
		in.NewRow()
		in.Add(index, 1)
		assert.PanicsWithValue(t, "nn: a feature's index is not from 0 to 4", func() { randomNetwork(t, 5, 2).NewPass().Forward(&in) })
	}
}

func TestExpAndSoftmax(t *testing.T) {
	for x := -700.0; x < 700; x += 0.37 {
		require.InEpsilon(t, math.Exp(x), nn.Exp(x), 1e-15, x)
	}
	assert.Equal(t, []float64{1, 0, math.Inf(1)}, []float64{nn.Exp(0), nn.Exp(math.Inf(-1)), nn.Exp(720)})
	assert.True(t, math.IsNaN(nn.Exp(math.NaN())))

	p, logP := make([]float32, 3), make([]float32, 3)
	nn.Softmax(p, logP, []float32{1000, 1000 + float32(math.Log(3)), -1000})
	assert.InDeltaSlice(t, []float32{0.25, 0.75, 0}, p, 1e-4)
	assert.InDeltaSlice(t, []float64{math.Log(0.25), math.Log(0.75), -2000 - math.Log(4)}, logP, 1e-3)
}

func TestFiles(t *testing.T) {
	net := randomNetwork(t, 5, 17, 2)
	data, err := net.Marshal(map[string]string{"about": "a test"})
	require.NoError(t, err)
	back, metadata, err := nn.Unmarshal(data)
	require.NoError(t, err)
	assert.Equal(t, net, back)
	assert.Equal(t, map[string]string{"about": "a test"}, metadata)

	edited := func(from, to string) []byte { return bytes.Replace(data, []byte(from), []byte(to), 1) }
	for want, damaged := range map[string][]byte{
		"not a safetensors file":      []byte(`{"format": 1}`),
		"cut short in its header":     data[:40],
		"weight: the file is cut":     data[:len(data)-1],
		"header is damaged":           edited(`":{`, `"{{`),
		`its type is "F16"`:           edited("F32", "F16"),
		"do not fit the shape [5 18]": edited("[5,17]", "[5,18]"),
		"layer 1 has 17 inputs":       edited("[17,2]", "[2,17]"),
		"no matrix layers.1.weight":   edited("layers.1.weight", "layers.7.weight"),
		"not a finite number":         append(bytes.Clone(data[:len(data)-4]), 0, 0, 0xc0, 0x7f),
	} {
		_, _, err := nn.Unmarshal(damaged)
		assert.ErrorContains(t, err, want)
	}
}

func TestAnInputSurvivesEncoding(t *testing.T) {
	for _, in := range randomBatch(9) {
		data, err := in.MarshalBinary()
		require.NoError(t, err)
		var back nn.Input
		require.NoError(t, back.UnmarshalBinary(data))
		assert.Equal(t, in, &back)
		assert.Error(t, back.UnmarshalBinary(data[:3]))
	}
}

func FuzzUnmarshal(f *testing.F) {
	data, err := randomNetwork(f, 2, 2, 1).Marshal(map[string]string{"a": "b"})
	require.NoError(f, err)
	f.Add(data)
	f.Fuzz(func(t *testing.T, data []byte) {
		if net, metadata, err := nn.Unmarshal(data); err == nil {
			_, err = net.Marshal(metadata)
			require.NoError(t, err)
		}
	})
}
