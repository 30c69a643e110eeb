package qlearn_test

import (
	"context"
	"encoding/json"
	"fmt"
	"log"
	"slices"

	"github.com/pacrl/pacrl/agents"
	"github.com/pacrl/pacrl/learn"
	"github.com/pacrl/pacrl/learn/qlearn"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
	"github.com/pacrl/pacrl/pacman/rules"
)

// expectedSARSA bootstraps from the mean of Q(s', a') under its own ε-greedy policy.
type expectedSARSA struct {
	weights []float64
	epsilon float64
	table   *qlearn.FeatureTable
	policy  qlearn.EpsilonGreedy
}

func (l *expectedSARSA) Start(_ context.Context, episode agents.Episode) error {
	l.table = qlearn.NewFeatureTable(qlearn.Rich(), episode.Model)
	l.policy = qlearn.NewEpsilonGreedy(episode, l.epsilon)
	return nil
}

func (l *expectedSARSA) Act(_ context.Context, obs pacman.Observation) (mazes.Move, error) {
	return l.policy.Choose(l.table.Q(&obs, l.weights)), nil
}

func (l *expectedSARSA) Learn(step agents.Step) error {
	const alpha, gamma = 0.5, 0.9
	tdError := float64(step.Reward) - l.table.Q(step.Before, l.weights).Of[step.Move]
	if !step.Terminated {
		next := l.table.Q(step.After, l.weights)
		expected := float64((1 - l.epsilon) * next.Of[next.Best().First()])
		for move := range next.Moves.All() {
			expected += l.epsilon * next.Of[move] / float64(next.Moves.Len())
		}
		tdError += float64(gamma * expected)
	}
	for i, x := range l.table.Features(step.Before, step.Move) {
		l.weights[i] += float64(alpha * tdError * x)
	}
	return nil
}

func (l *expectedSARSA) Frozen() agents.Agent {
	return &expectedSARSA{weights: slices.Clone(l.weights)}
}

func (l *expectedSARSA) Kind() string { return "expected-sarsa" }

func (l *expectedSARSA) MarshalKnowledge() ([]byte, error) { return json.Marshal(l.weights) }

func (l *expectedSARSA) UnmarshalKnowledge(data []byte, _ learn.Game, _ pacman.Model) error {
	return json.Unmarshal(data, &l.weights)
}

// A learner of your own needs little more than its update rule.
func ExampleFeatureTable() {
	game := rules.Berkeley()
	game.MaxSteps = 500
	maze, _ := mazes.Builtin("small")
	env, _ := pacman.New(game, maze)

	learner := &expectedSARSA{weights: make([]float64, len(qlearn.Rich().Features)), epsilon: 0.05}
	progress, err := learn.Train(context.Background(), env, learner, learn.Options{Episodes: 100, EvalEpisodes: 20})
	if err != nil {
		log.Fatal(err)
	}
	for _, point := range progress.Curve {
		fmt.Printf("after %d games it wins %.0f%%\n", point.Episodes, 100*point.WinRate)
	}
	// Output:
	// after 0 games it wins 0%
	// after 100 games it wins 95%
}
