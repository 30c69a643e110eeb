package deep

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"sync/atomic"

	"github.com/pacrl/pacrl/internal/dice"
	"github.com/pacrl/pacrl/learn"
	"github.com/pacrl/pacrl/learn/nn"
)

const (
	// halves is the number of parts in which a gradient is summed. It is fixed,
	// because the order of a sum decides its last bits.
	halves = 2
	// chunk is the number of states that go through the network together, and so stay in the cache.
	chunk = 32
	// activeInputs is about how many features an encoding sets, for the first weights.
	activeInputs = 100
)

// Trainer trains a learner's network. Call Begin at the start of each round.
type Trainer struct {
	learner *Learner
	round   learn.Round
	adam    nn.Adam
	games   []*Game
	// deathShare is how much of the death cost applies in this round.
	deathShare float64

	net        *nn.Network // that the predictors and passes were made for
	predictors [halves]*Predictor
	passes     map[*nn.Network]*[halves]*nn.Pass
}

// NewTrainer returns a trainer for the learner.
func NewTrainer(learner *Learner) *Trainer { return &Trainer{learner: learner} }

// Begin readies the network and the games for a round. It returns the number
// of steps that each game should play: the most, or fewer at the budget's end.
func (t *Trainer) Begin(ctx context.Context, r learn.Round, most int) (steps int, err error) {
	l := t.learner
	if t.round = r; r.Steps == 0 || t.games == nil {
		t.adam, t.games = nn.Adam{}, make([]*Game, l.options.Games)
		for i := range t.games {
			t.games[i] = &Game{Index: i, trainer: t, history: history{Episode: l.steps + i, Stage: r.Stage}}
		}
	}
	for _, g := range t.games {
		if g.episode == nil || g.episode.Closed() {
			if err := g.replay(ctx); err != nil {
				return 0, err
			}
		}
	}
	if l.net == nil {
		if l.net, err = nn.New(l.sizes(l.encoding.Size(t.games[0].View().World.Maze()))...); err != nil {
			return 0, fmt.Errorf("input %q: %w", l.encoding.Name, err)
		}
		l.net.Randomise(activeInputs, dice.New(r.Seed))
		for _, g := range t.games {
			g.episode.Close()
		}
		t.games = nil // begin them again, and so check them against the network
		return t.Begin(ctx, r, most)
	}
	if t.net != l.net {
		if err := t.CanHold("a round", most*len(t.games)); err != nil {
			return 0, err
		}
		t.net, t.passes = l.net, map[*nn.Network]*[halves]*nn.Pass{}
		for i := range t.predictors {
			t.predictors[i] = NewPredictor(l.encoding, l.net)
		}
	}
	if t.deathShare = 1; l.steps == r.Steps { // the network was new when this training began
		t.deathShare = min(1, 0.05+float64(1.9*r.Spent))
	}
	for _, g := range t.games {
		g.setRewards()
	}
	return min(most, (r.StepsLeft-1)/len(t.games)+1), nil
}

// CanHold returns an error if so many states, of the size of those in play, would not fit a
// checkpoint or most machines. The options alone cannot tell, since a state may grow with the maze.
func (t *Trainer) CanHold(what string, states int) error {
	const featureBytes = 8
	if t.learner.PlaysGhosts() { // a ghost's view is whole only on its turn, and its states do not grow with the maze
		return nil
	}
	predictor := NewPredictor(t.learner.encoding, t.learner.net)
	var in nn.Input
	for _, g := range t.games {
		t.round.Heartbeat()
		if _, err := predictor.Predict(g.View(), &in); err != nil {
			return err
		}
		features := len(in.Shared())
		for row := range in.Rows() {
			features += len(in.Row(row))
		}
		if size := int64(states) * int64(features) * featureBytes; size > maxCheckpoint {
			return fmt.Errorf("%s of %d states would take %d MiB with input %q in maze %q, and the limit is %d MiB",
				what, states, size>>20, t.learner.encoding.Name, g.View().World.Maze().Name(), maxCheckpoint>>20)
		}
	}
	return nil
}

// Random returns a generator for the round's own draws.
func (t *Trainer) Random() *rand.Rand {
	return dice.New(dice.Derive(t.round.Seed, "round", t.learner.steps))
}

// Play calls play for every game, two at a time, and counts the episodes that ended and the steps.
func (t *Trainer) Play(ctx context.Context, play func(*Game, *Predictor) error) (episodes, steps int, err error) {
	errs := make([]error, len(t.games))
	var taken atomic.Int32
	inParallel(func(half int) {
		for i := int(taken.Add(1)) - 1; i < len(t.games); i = int(taken.Add(1)) - 1 {
			g := t.games[i]
			if g.ended, g.played, errs[i] = 0, 0, ctx.Err(); errs[i] == nil {
				errs[i] = play(g, t.predictors[half])
			}
		}
	})
	for _, g := range t.games {
		episodes, steps = episodes+g.ended, steps+g.played
	}
	t.learner.steps += steps
	return episodes, steps, cmp.Or(errs...)
}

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

// inParallel runs both halves of some work. A panic in either reaches the caller.
func inParallel(work func(half int)) {
	done := make(chan any, 1)
	go func() {
		defer func() { done <- recover() }()
		work(1)
	}()
	defer func() {
		if cause := <-done; cause != nil {
			panic(cause)
		}
	}()
	work(0)
}
