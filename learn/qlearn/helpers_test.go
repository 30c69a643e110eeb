package qlearn_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pacrl/pacrl/agents"
	"github.com/pacrl/pacrl/internal/testutil/fixture"
	"github.com/pacrl/pacrl/learn"
	"github.com/pacrl/pacrl/learn/qlearn"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
)

// newEnv takes the name of a maze or its file, or else its rows.
func newEnv(tb testing.TB, r pacman.Rules, maze ...string) *pacman.Env {
	tb.Helper()
	if r.MaxSteps == 0 {
		r.MaxSteps = 1000
	}
	return fixture.Env(tb, r, fixture.Maze(tb, maze...))
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func newLinear(features string) *qlearn.Linear {
	options := qlearn.DefaultLinearOptions()
	options.Features = features
	return must(qlearn.NewLinear(options))
}

// learners has a constructor for each learner, with its default options.
func learners() map[string]func() learn.Learner {
	return map[string]func() learn.Learner{
		"qlearning": func() learn.Learner { return must(qlearn.NewQLearning(qlearn.DefaultTabularOptions())) },
		"sarsa":     func() learn.Learner { return must(qlearn.NewSARSA(qlearn.DefaultTabularOptions())) },
		"rich":      func() learn.Learner { return newLinear("rich") },
		"berkeley":  func() learn.Learner { return newLinear("berkeley") },
	}
}

func train(tb testing.TB, env *pacman.Env, learner learn.Learner, episodes int) {
	tb.Helper()
	_, err := learn.Train(tb.Context(), env, learner, learn.Options{Episodes: episodes})
	require.NoError(tb, err)
}

// trainAndTest returns the means over runs of 100 test games after training.
func trainAndTest(tb testing.TB, env *pacman.Env, newLearner func() learn.Learner, runs, episodes int) (score, winRate float64) {
	tb.Helper()
	for run := range uint64(runs) {
		// Resuming from a point of the curve skips the evaluation before training.
		options := learn.Options{Episodes: episodes, Seed: run, EvalEpisodes: 100, Resume: learn.Progress{Curve: []learn.Point{{}}}}
		progress, err := learn.Train(tb.Context(), env, newLearner(), options)
		require.NoError(tb, err)
		score, winRate = score+progress.Curve[1].MeanScore, winRate+progress.Curve[1].WinRate
	}
	return score / float64(runs), winRate / float64(runs)
}

// steps plays the moves, written as in "EE.W", from the start.
func steps(env *pacman.Env, moves string) (steps []agents.Step) {
	state := env.Reset(0)
	for _, letter := range moves {
		step := agents.Step{Before: new(env.Observe(state, pacman.Pacman)), Move: must(mazes.ParseMove(letter))}
		state, step.Result = env.Step(state, step.Move)
		step.After = new(env.Observe(state, pacman.Pacman))
		steps = append(steps, step)
	}
	return steps
}

// teach starts an episode, and has the learner learn from the moves.
func teach(t *testing.T, env *pacman.Env, learner learn.Learner, moves string) []agents.Step {
	t.Helper()
	require.NoError(t, learner.Start(t.Context(), agents.NewEpisode(env, pacman.Pacman, 0)))
	taught := steps(env, moves)
	for _, step := range taught {
		require.NoError(t, learner.Learn(step))
	}
	return taught
}

func saved(t *testing.T, learner learn.Learner, env *pacman.Env) string {
	t.Helper()
	var file strings.Builder
	require.NoError(t, learn.Save(&file, learner, env.Model()))
	return file.String()
}
