package deep

import (
	"cmp"
	"fmt"

	"github.com/pacrl/pacrl/agents"
	"github.com/pacrl/pacrl/learn/input"
	"github.com/pacrl/pacrl/learn/nn"
	"github.com/pacrl/pacrl/mazes"
)

// The network's outputs for a move.
const (
	logitColumn = iota
	valueColumn
	numOutputs
)

// Output has the network's outputs for a state, or the gradient of a loss with respect to them.
// An action is an index into the state's legal moves, so illegal ones are masked out.
type Output struct {
	Actions      int
	Logit, Value [5]float32
}

// Policy is an [Output] read as an actor and a critic.
type Policy struct {
	// P is the softmax of the logits, and LogP its logarithm.
	P, LogP [5]float32
	// V is the state's value: Σ P(a) Value(a).
	V float32
}

// Policy returns the probability of each action, and the state's value.
func (o *Output) Policy() (pi Policy) {
	nn.Softmax(pi.P[:o.Actions], pi.LogP[:o.Actions], o.Logit[:o.Actions])
	for a := range o.Actions {
		pi.V += float32(pi.P[a] * o.Value[a])
	}
	return pi
}

// Greedy returns the first action with the largest logit.
func (o *Output) Greedy() (best int) {
	for a := 1; a < o.Actions; a++ {
		if o.Logit[a] > o.Logit[best] {
			best = a
		}
	}
	return best
}

func readOutput(m nn.Matrix, firstRow, actions int) Output {
	out := Output{Actions: actions}
	for a := range actions {
		row := m.Row(firstRow + a)
		out.Logit[a], out.Value[a] = row[logitColumn], row[valueColumn]
	}
	return out
}

// Draw picks an action by its probability, given a uniform number from 0 up to 1.
func Draw(p []float32, uniform float32) int {
	for a := range len(p) - 1 {
		if uniform -= p[a]; uniform < 0 {
			return a
		}
	}
	return len(p) - 1
}

// Move returns the move that an action stands for.
func Move(legal mazes.Moves, action int) mazes.Move {
	for range action {
		legal &= legal - 1
	}
	return legal.First()
}

// Predictor runs a network on one view at a time. It is for one goroutine.
type Predictor struct {
	encoding input.Encoding
	size     int
	encoder  input.Encoder
	pass     *nn.Pass
}

// NewPredictor returns a predictor that follows changes to the network's weights.
func NewPredictor(encoding input.Encoding, net *nn.Network) *Predictor {
	return &Predictor{encoding, net.Sizes()[0], encoding.New(), net.NewPass()}
}

// CanPlay returns an error unless the episode is Pac-Man's, in mazes that the network's input fits.
func (p *Predictor) CanPlay(episode agents.Episode) error {
	return cmp.Or(episode.NeedPacman("a network"), fits(p.encoding, p.size, episode.Model))
}

// Predict overwrites the input with the view's encoding, and returns the network's output for it.
func (p *Predictor) Predict(view *input.View, in *nn.Input) (Output, error) {
	in.Reset()
	p.encoder.Encode(view, in)
	if in.Rows() != view.Moves.Len() {
		return Output{}, fmt.Errorf("input %q wrote %d rows for %d moves", p.encoding.Name, in.Rows(), view.Moves.Len())
	}
	if err := in.Check(p.size); err != nil {
		return Output{}, fmt.Errorf("input %q in maze %q: %w", p.encoding.Name, view.World.Maze().Name(), err)
	}
	return readOutput(p.pass.Forward(in), 0, in.Rows()), nil
}
