package deep

import (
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

// draw picks an action by its probability, given a uniform number from 0 up to 1.
func draw(p []float32, uniform float32) int {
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

// actionOf is the inverse of [Move]: it counts the legal moves that come before the move.
func actionOf(legal mazes.Moves, move mazes.Move) int { return (legal & (mazes.Only(move) - 1)).Len() }
