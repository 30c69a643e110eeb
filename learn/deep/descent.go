package deep

import (
	"context"
	"fmt"
	"slices"

	"github.com/pacrl/pacrl/learn/nn"
)

const (
	// halves is the number of parts in which a gradient is summed. It is fixed,
	// because the order of a sum decides its last bits.
	halves = 2
	// chunk is the number of states that go through the network together, and so stay in the cache.
	chunk = 32
)

// Evaluate returns a network's output for each state of a batch.
func (t *Trainer) Evaluate(net *nn.Network, batch []*nn.Input) []Output {
	passes, outputs := t.passesOf(net), make([]Output, len(batch))
	inParallel(func(half int) {
		t.forward(passes[half], batch, half, func(first int, out []Output) { copy(outputs[first:], out) })
	})
	return outputs
}

// Loss returns the derivative of one state's loss by the network's output for
// it. It is called for different states of a batch at the same time.
type Loss func(i int, out *Output) (derivative Output)

// Descend takes one step of Adam on the mean loss of a batch. The learning rate
// is that of the options, times the share of the budget that is left.
func (t *Trainer) Descend(ctx context.Context, batch []*nn.Input, loss Loss) error {
	passes, size := t.passesOf(t.net), float32(len(batch))
	inParallel(func(half int) {
		passes[half].ZeroGradient()
		t.forward(passes[half], batch, half, func(first int, outputs []Output) {
			passes[half].Backward(func(derivatives nn.Matrix) {
				row := 0
				for i := range outputs {
					d := loss(first+i, &outputs[i])
					for a := range outputs[i].Actions {
						to := derivatives.Row(row)
						to[logitColumn], to[valueColumn], row = d.Logit[a]/size, d.Value[a]/size, row+1
					}
				}
			})
		})
	})
	o := &t.learner.options
	if _, err := t.adam.Step(t.net, o.LearningRate*(1-t.round.Spent), o.MaxGradNorm, passes[0], passes[1:]...); err != nil {
		return fmt.Errorf("%w: try a lower learning_rate than %v", err, o.LearningRate)
	}
	return ctx.Err()
}

// Epochs passes over n states several times, each in a new random order, and descends on every minibatch.
func (t *Trainer) Epochs(ctx context.Context, epochs, minibatchSize, n int, state func(i int) *nn.Input, loss Loss) error {
	random := t.Random()
	var batch []*nn.Input
	for range epochs {
		for minibatch := range slices.Chunk(random.Perm(n), minibatchSize) {
			batch = batch[:0]
			for _, i := range minibatch {
				batch = append(batch, state(i))
			}
			if err := t.Descend(ctx, batch, func(i int, out *Output) Output { return loss(minibatch[i], out) }); err != nil {
				return err
			}
		}
	}
	return nil
}

func (t *Trainer) passesOf(net *nn.Network) *[halves]*nn.Pass {
	if t.passes[net] == nil {
		t.passes[net] = &[halves]*nn.Pass{net.NewPass(), net.NewPass()}
	}
	return t.passes[net]
}

// forward runs one half of a batch through a pass, and hands on the outputs a chunk at a time.
func (t *Trainer) forward(pass *nn.Pass, batch []*nn.Input, half int, use func(first int, outputs []Output)) {
	var outputs [chunk]Output
	for first, end := half*len(batch)/halves, (half+1)*len(batch)/halves; first < end; first += chunk {
		t.round.Heartbeat()
		inputs := batch[first:min(first+chunk, end)]
		matrix, row := pass.Forward(inputs...), 0
		for i, in := range inputs {
			outputs[i], row = readOutput(matrix, row, in.Rows()), row+in.Rows()
		}
		use(first, outputs[:len(inputs)])
	}
}
