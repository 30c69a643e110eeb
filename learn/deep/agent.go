package deep

import (
	"context"

	"github.com/pacrl/pacrl/agents"
	"github.com/pacrl/pacrl/internal/check"
	"github.com/pacrl/pacrl/learn/input"
	"github.com/pacrl/pacrl/learn/nn"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
)

// Agent plays the move to which a network gives the largest logit.
type Agent struct {
	predictor *Predictor
	valuesOf  func(*Output) [5]float32

	started bool
	memory  input.Memory
	in      nn.Input
	out     Output
}

// NewAgent returns an agent for a network with a logit and a value for outputs. Its values are the policy's probabilities.
func NewAgent(encoding input.Encoding, net *nn.Network) *Agent {
	return &Agent{predictor: NewPredictor(encoding, net), valuesOf: func(out *Output) [5]float32 { return out.Policy().P }}
}

// Start begins an episode. It refuses a maze that the network's input does not fit.
func (a *Agent) Start(_ context.Context, episode agents.Episode) error {
	a.started, a.out = false, Output{}
	if err := a.predictor.CanPlay(episode); err != nil {
		return err
	}
	a.started = true
	return a.memory.Start(episode)
}

// Act returns the best move.
func (a *Agent) Act(_ context.Context, obs pacman.Observation) (move mazes.Move, err error) {
	if !a.started {
		return mazes.Stop, check.ErrNotStarted
	}
	if err := a.memory.Update(&obs); err != nil {
		return mazes.Stop, err
	}
	if a.out, err = a.predictor.Predict(a.memory.View(), &a.in); err != nil {
		return mazes.Stop, err
	}
	return Move(a.memory.View().Moves, a.out.Greedy()), nil
}

// Values returns what the network made of each move, as its [Algorithm] reads that.
func (a *Agent) Values() (values agents.Values) {
	if a.out.Actions > 0 {
		of := a.valuesOf(&a.out)
		for action := range a.out.Actions {
			values.Set(Move(a.memory.View().Moves, action), float64(of[action]))
		}
	}
	return values
}

// Belief returns where the agent takes a ghost to be.
func (a *Agent) Belief(ghost int) []float64 { return a.memory.Belief(ghost) }
