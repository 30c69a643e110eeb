package qlearn

import (
	"encoding/json"
	"fmt"
	"math"
	"slices"

	"github.com/pacrl/pacrl/learn"
	"github.com/pacrl/pacrl/pacman"
)

// linearKnowledge is the stored form of a [Linear].
type linearKnowledge struct {
	Episodes int            `json:"episodes"`
	Features string         `json:"features"`
	Weights  []learn.Weight `json:"weights"`
}

// MarshalKnowledge writes the weights by name, and how far the schedules have come.
func (l *Linear) MarshalKnowledge() ([]byte, error) {
	if err := l.checkWeights(); err != nil {
		return nil, err
	}
	return json.Marshal(linearKnowledge{l.episodes, l.set.Name, l.Weights()})
}

// UnmarshalKnowledge replaces the weights, whatever game they were trained on.
// It refuses those of other features, and then leaves the learner as it was.
func (l *Linear) UnmarshalKnowledge(data []byte, _ learn.Game, _ pacman.Model) error {
	var k linearKnowledge
	switch err := json.Unmarshal(data, &k); {
	case err != nil:
		return fmt.Errorf("%s: the saved knowledge is damaged: %w", linearQ, err)
	case k.Features == "" || k.Episodes < 0:
		return fmt.Errorf("%s: the saved knowledge is damaged: it needs the name of its features and a count of episodes", linearQ)
	case k.Features != l.set.Name:
		return fmt.Errorf("%s: the saved weights are for the %q features, not the %q ones: set `features: %s`", linearQ, k.Features, l.set.Name, k.Features)
	}
	var names []string
	var weights []float64
	for _, w := range k.Weights {
		if math.Abs(w.Value) > maxWeight {
			return fmt.Errorf("%s: the saved weight of %q is %v, past the limit of %v", linearQ, w.Name, w.Value, maxWeight)
		}
		names, weights = append(names, w.Name), append(weights, w.Value)
	}
	if !slices.Equal(names, l.set.Features) {
		return fmt.Errorf("%s: the saved weights are for %q, but the %q features are %q", linearQ, names, l.set.Name, l.set.Features)
	}
	l.weights, l.episodes = weights, k.Episodes
	return nil
}
