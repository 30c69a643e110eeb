package nn

// Pass runs a network over batches, and sums the gradient of a loss by
// backpropagation. It reuses its memory, and is for one goroutine.
type Pass struct {
	net   *Network
	batch []*Input
	// outputs has each layer's output, after ReLU, and deltas has the loss's gradient by it, before ReLU.
	outputs, deltas []Matrix
	shared          []float32

	gradient   *Network
	transposed []Matrix // of the dense layers' weights
}

// NewPass returns a pass over the network. It follows changes to the weights.
func (n *Network) NewPass() *Pass {
	layers := len(n.layers)
	return &Pass{
		net: n, shared: make([]float32, padded(n.sizes[1])),
		outputs: make([]Matrix, layers), deltas: make([]Matrix, layers), transposed: make([]Matrix, layers),
	}
}

// Forward returns a row of outputs for each row of the batch, in order. They
// last until the next call. It panics on an input that fails [Input.Check].
func (p *Pass) Forward(batch ...*Input) Matrix {
	rows := 0
	for _, in := range batch {
		if err := in.Check(p.net.sizes[0]); err != nil {
			panic("nn: " + err.Error())
		}
		rows += in.Rows()
	}
	p.batch = append(p.batch[:0], batch...)
	p.forwardSparse(rows)
	for i := 1; i < len(p.net.layers); i++ {
		l, x, y := &p.net.layers[i], p.outputs[i-1], &p.outputs[i]
		keepWherePositive(x.data, x.data) // ReLU
		y.resize(rows, l.bias.columns)
		for row := range rows {
			copy(y.paddedRow(row), l.bias.data)
		}
		y.addStridedProduct(x.data, x.stride(), 1, l.weights)
	}
	return p.outputs[len(p.outputs)-1]
}

func (p *Pass) forwardSparse(rows int) {
	l, y, row := &p.net.layers[0], &p.outputs[0], 0
	y.resize(rows, l.bias.columns)
	for _, in := range p.batch {
		copy(p.shared, l.bias.data)
		gather(p.shared, l.weights.data, in.Shared())
		for i := range in.Rows() {
			copy(y.paddedRow(row), p.shared)
			gather(y.paddedRow(row), l.weights.data, in.Row(i))
			row++
		}
	}
}

// ZeroGradient begins a new sum. Call it before Backward whenever the weights have changed.
func (p *Pass) ZeroGradient() {
	if p.gradient == nil {
		p.gradient = p.net.zeros()
	}
	clear(p.gradient.all)
	for i := 1; i < len(p.net.layers); i++ {
		p.transposed[i].setTranspose(p.net.layers[i].weights)
	}
}

// Backward adds to the gradient, for the batch of the latest Forward. It calls
// loss with a matrix of zeros, to fill with the loss's derivative by each output.
func (p *Pass) Backward(loss func(derivatives Matrix)) {
	if p.gradient == nil {
		p.ZeroGradient()
	}
	last := len(p.net.layers) - 1
	loss(p.zeroDelta(last))
	one := []float32{1}
	for i := last; i > 0; i-- {
		g, x, delta := &p.gradient.layers[i], p.outputs[i-1], p.deltas[i]
		g.weights.addStridedProduct(x.data, 1, x.stride(), delta) // ∂W = xᵀ·δ
		g.bias.addStridedProduct(one, 0, 0, delta)                // ∂b = Σ δ
		before := p.zeroDelta(i - 1)
		before.AddProduct(delta, p.transposed[i]) // ∂x = δ·Wᵀ
		keepWherePositive(before.data, x.data)
	}
	p.backwardSparse()
}

func (p *Pass) zeroDelta(layer int) Matrix {
	p.deltas[layer].resize(p.outputs[layer].Dims())
	clear(p.deltas[layer].data)
	return p.deltas[layer]
}

func (p *Pass) backwardSparse() {
	g, row := &p.gradient.layers[0], 0
	for _, in := range p.batch {
		clear(p.shared)
		for i := range in.Rows() {
			delta := p.deltas[0].paddedRow(row)
			scatter(delta, g.weights.data, in.Row(i))
			add(p.shared, delta)
			row++
		}
		scatter(p.shared, g.weights.data, in.Shared())
		add(g.bias.data, p.shared)
	}
}

// add adds x to y.
func add(y, x []float32) { gather(y, x, []Feature{{0, 1}}) }

// Gradient returns the sum so far, as a network whose weights are the derivatives.
func (p *Pass) Gradient() *Network {
	if p.gradient == nil {
		p.ZeroGradient()
	}
	return p.gradient
}
