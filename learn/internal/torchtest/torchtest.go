// Package torchtest holds the neural learners to updates that PyTorch made on the same data. updates.py wrote them.
package torchtest

import (
	"context"
	_ "embed"
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pacrl/pacrl/internal/testutil/fixture"
	"github.com/pacrl/pacrl/learn"
	"github.com/pacrl/pacrl/learn/deep"
	"github.com/pacrl/pacrl/learn/input"
	"github.com/pacrl/pacrl/learn/nn"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman/rules"
)

// The settings of updates.py.
const (
	Updates = 3
	Lambda  = 0.8
	inputs  = 9
)

//go:embed updates.json
var updates []byte

// Step is one step of the data, with what each algorithm needs.
type Step struct {
	State, Next           Rows
	Action                int
	Reward, Value         float32
	Terminated, Truncated bool
	LogProb               float32 `json:"log_prob"`
	NextValue             float32 `json:"next_value"`
	Policy                [5]float32
}

// Transition returns the step's reward and ending.
func (s Step) Transition() deep.Transition {
	return deep.Transition{Reward: s.Reward, Terminated: s.Terminated, Truncated: s.Truncated}
}

// Decision returns the step as one of a rollout.
func (s Step) Decision() *deep.Decision {
	d := &deep.Decision{State: s.State.Input(), Action: s.Action, Transition: s.Transition(), Discount: float32(Options().Gamma), NextValue: s.NextValue}
	d.Policy.P, d.Policy.LogP[s.Action], d.Policy.V = s.Policy, s.LogProb, s.Value
	return d
}

// Rows is a dense input.
type Rows [][]float32

// Input returns it as a sparse one.
func (rows Rows) Input() (in nn.Input) {
	for _, row := range rows {
		in.NewRow()
		for i, x := range row {
			in.Add(i, x)
		}
	}
	return in
}

// Options returns those of updates.py.
func Options() deep.Options {
	o := deep.DefaultOptions()
	o.Hidden, o.LearningRate, o.MaxGradNorm, o.Gamma = []int{6, 5}, 0.02, 1, 0.9
	o.Custom = &input.Encoding{Name: "test", Size: func(*mazes.Maze) int { return inputs }, New: func() input.Encoder { return blank{} }}
	return o
}

// blank encodes the trainer's own games, which the updates do not read.
type blank struct{}

func (blank) Encode(view *input.View, in *nn.Input) {
	for range view.Moves.Len() {
		in.NewRow()
	}
}

// Check gives the learner PyTorch's first weights, calls update, and compares the last weights.
func Check(t *testing.T, learner *deep.Learner, trainer *deep.Trainer, update func(steps []Step, target *nn.Network) error) {
	var data struct {
		Steps   []Step
		Weights map[string][]float32
	}
	require.NoError(t, json.Unmarshal(updates, &data))
	set := func(net *nn.Network, weights []float32) *nn.Network {
		for _, row := range rowsOf(net) {
			weights = weights[copy(row, weights):]
		}
		return net
	}
	env := fixture.Env(t, rules.Berkeley(), fixture.Maze(t, "tiny"))
	_, err := learn.Train(t.Context(), env, oneRound{learner, func(r learn.Round) error {
		if _, err := trainer.Begin(t.Context(), r, 1); err != nil {
			return err
		}
		net := set(learner.Network(), data.Weights["start"])
		return update(data.Steps, set(net.Clone(), data.Weights["target"]))
	}}, learn.Options{Steps: 1})
	require.NoError(t, err)

	var got []float32
	for _, row := range rowsOf(learner.Network()) {
		got = append(got, row...)
	}
	require.InDeltaSlice(t, data.Weights[learner.Kind()], got, 2e-4) // a step is 0.02
}

func rowsOf(net *nn.Network) (rows [][]float32) {
	sizes := net.Sizes()
	for layer := range len(sizes) - 1 {
		weights, bias := net.Layer(layer)
		for i := range sizes[layer] {
			rows = append(rows, weights.Row(i))
		}
		rows = append(rows, bias)
	}
	return rows
}

type oneRound struct {
	*deep.Learner
	round func(learn.Round) error
}

func (o oneRound) Round(_ context.Context, r learn.Round) (episodes, steps int, err error) {
	return 0, 1, o.round(r)
}
