// Package learn says what a learner is, and trains one. Each family of
// learners has a package below this one.
package learn

import (
	"github.com/pacrl/pacrl/agents"
	"github.com/pacrl/pacrl/pacman"
)

// Learner is an agent that improves. While it trains, Start and Act play the
// episodes, exploring as they need, and Learn follows each step.
type Learner interface {
	agents.Agent
	// Learn updates the learner from one step. The step that is Terminated or
	// Truncated ends the episode.
	Learn(step agents.Step) error
	// Frozen returns an agent that plays what has been learnt so far, without
	// exploring or learning. Playing it leaves the learner as it is. It may
	// share memory with the learner, so ask again after more training.
	Frozen() agents.Agent

	// Kind names the learner in saved files, as in "qlearning".
	Kind() string
	// MarshalKnowledge returns, as JSON, all that the learner needs to play and
	// to train on. Between episodes, a new learner with the same options that is
	// given those bytes goes on exactly as this one would.
	MarshalKnowledge() ([]byte, error)
	// UnmarshalKnowledge replaces what the learner knows. It refuses knowledge
	// that cannot serve in the given game, naming both games.
	UnmarshalKnowledge(data []byte, trainedOn Game, model pacman.Model) error
}

// Weight is one named number of a learner.
type Weight struct {
	Name  string  `json:"name"`
	Value float64 `json:"value"`
}

// Weighted is a learner with few enough weights to log and plot over training.
type Weighted interface {
	Weights() []Weight
}
