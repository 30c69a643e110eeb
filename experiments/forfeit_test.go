package experiments

import (
	"context"
	"errors"
	"io"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pacrl/pacrl/agents"
	"github.com/pacrl/pacrl/learn/qlearn"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
)

func TestALearnerThatMayForfeitCanBeSwept(t *testing.T) {
	l := newLab(t)
	const config = "{mazes: [small], runs: 1, episodes: 2, max_steps: 30, agents: [{agent: linear-q, forfeit: false, " +
		"train: {episodes: 3, eval_episodes: 0}, sweep: {grid: {gamma: [0.1, 0.9]}}}]}"
	l.run(config, "plain")
	l.run(strings.Replace(config, "false", "true", 1), "out")
	assert.Equal(t, l.read("plain/sweep.csv"), l.read("out/sweep.csv"))
	assert.Equal(t, l.read("plain/episodes.csv"), l.read("out/episodes.csv"))
}

// brittle is a learner that, once trained, fails in the maze that its generator made third.
type brittle struct{ *qlearn.Linear }

func (b brittle) Frozen() agents.Agent { return &brittlePlayer{Agent: b.Linear.Frozen()} }

type brittlePlayer struct {
	agents.Agent
	fails bool
}

func (p *brittlePlayer) Start(ctx context.Context, episode agents.Episode) error {
	p.fails = strings.HasSuffix(episode.Model.Maze(0).Name(), "-2")
	return p.Agent.Start(ctx, episode)
}

func (p *brittlePlayer) Act(ctx context.Context, obs pacman.Observation) (mazes.Move, error) {
	if p.fails {
		return 0, errors.New("lost in this maze")
	}
	return p.Agent.Act(ctx, obs)
}

func TestAFaultOnTheTrainingMazesIsAForfeitToo(t *testing.T) {
	l := newLab(t)
	require.NoError(t, l.catalogue.Add(Define("brittle", "", qlearn.DefaultLinearOptions, func(o qlearn.LinearOptions) (brittle, error) {
		learner, err := qlearn.NewLinear(o)
		return brittle{learner}, err
	})))
	l.run(`{rules: berkeley, runs: 1, episodes: 2, max_steps: 20,
		mazes: [{sample: {generate: {width: 15, height: 11}, train: 1, validate: 1, test: 1}}],
		agents: [{agent: brittle, forfeit: true, train: {episodes: 1, eval_episodes: 0}}]}`, "out")
	assert.Equal(t, []string{"-500"}, l.column("out/gaps.csv", "brittle", "training_score"))
	assert.Equal(t, []string{"0"}, l.column("out/summary.csv", "brittle", "forfeits"), "it counts test games")
}

func TestExportLeavesOutForfeits(t *testing.T) {
	l := newLab(t)
	l.run(`{mazes: [tiny], runs: 2, episodes: 3, max_steps: 30, agents: [{agent: probe, forfeit: true, params: {fault: error, after: 1}},
		{agent: probe, name: always, forfeit: true, params: {fault: error}}]}`, "out")
	games, steps, err := l.open("out").Export(t.Context(), io.Discard, Dataset{Agent: "probe"}, l.options())
	require.NoError(t, err)
	assert.Equal(t, 4, games)
	for row, stored := range l.column("out/episodes.csv", "probe", "steps") {
		if n, _ := strconv.Atoi(stored); row%3 != 1 {
			steps -= n
		}
	}
	assert.Zero(t, steps)
	assert.Contains(t, l.noted(), "left out 2 of 6 games, which were forfeit")
	assert.Equal(t, l.built.Load(), l.closed.Load())

	_, _, err = l.open("out").Export(t.Context(), io.Discard, Dataset{Agent: "always"}, l.options())
	assert.ErrorContains(t, err, "always forfeited every game on tiny")
}
