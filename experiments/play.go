package experiments

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path"
	"time"

	"github.com/pacrl/pacrl/agents"
	"github.com/pacrl/pacrl/agents/belief"
	"github.com/pacrl/pacrl/experiments/report"
	"github.com/pacrl/pacrl/learn"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
)

// player plays an experiment's trials into a store.
type player struct {
	store           store
	inputs          *inputs
	moveTimeout     time.Duration
	checkpointEvery time.Duration
}

// play plays a trial and stores it. An agent's fault is stored too, and
// returned as the failure; any other error means that nothing was stored.
func (p player) play(ctx context.Context, t trial) (failure, err error) {
	file, err := newDraft(string(p.store))
	if err != nil {
		return nil, err
	}
	defer file.discard()
	out := &trialWriter{draft: file}
	failure = supervise(ctx, p.moveTimeout, func(ctx context.Context, heart *pulse) error {
		return p.trainAndTest(ctx, t, heart, out)
	})
	if _, diskFault := errors.AsType[storeError](failure); diskFault {
		return nil, failure
	}
	if failure != nil && ctx.Err() != nil {
		return nil, context.Cause(ctx)
	}
	if err := out.publish(p.store.path(t, gamesFile), failure); err != nil {
		return nil, err
	}
	if failure == nil && t.entry.Train != nil {
		_ = os.Remove(p.store.path(t, checkpointFile)) // most trials have none
	}
	return failure, nil
}

func (p player) trainAndTest(ctx context.Context, t trial, heart *pulse, out *trialWriter) (err error) {
	agent, err := t.buildLoaded(p.inputs, t.env().Model())
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, release(agent)) }()
	if t.entry.Train != nil {
		if err := p.trainAndSave(ctx, t, agent.(learn.Learner), heart, out); err != nil {
			return err
		}
	}
	ready, err := t.readyToPlay(agent)
	if err != nil {
		return err
	}
	return playEpisodes(ctx, t, ready, heart, out)
}

// buildLoaded returns a new agent that knows what its `load` file holds.
func (c *contestant) buildLoaded(files *inputs, model pacman.Model) (agents.Agent, error) {
	if c.unloadable != nil {
		return nil, fmt.Errorf("load: %w", c.unloadable)
	}
	agent, err := c.build(files)
	if err != nil || c.entry.Load == "" {
		return agent, err
	}
	if c.belief != nil {
		model = model.WithFullSight()
	}
	if err := loadLearner(files.sources[c.entry.Load], agent.(learn.Learner), model); err != nil {
		return nil, errors.Join(fmt.Errorf("load: %s: %w", path.Base(c.entry.Load), err), release(agent))
	}
	return agent, nil
}

func loadLearner(name string, learner learn.Learner, model pacman.Model) error {
	file, err := os.Open(name)
	if err != nil {
		return err
	}
	defer file.Close()
	return learn.Load(file, learner, model)
}

// readyToPlay returns the form of an agent that plays the test episodes.
func (c *contestant) readyToPlay(agent agents.Agent) (agents.Agent, error) {
	if c.kind.learns {
		agent = agent.(learn.Learner).Frozen()
	}
	if c.belief != nil {
		return belief.New(agent, *c.belief)
	}
	return agent, nil
}

func playEpisodes(ctx context.Context, t trial, agent agents.Agent, heart *pulse, out *trialWriter) error {
	// Reading the clock costs as much as a quick agent's move, so only some episodes are timed.
	const timeEvery = 32
	timed, env := &stopwatch{Agent: agent}, t.env()
	var deaths []report.Death
	watch := agents.OnStep(func(step agents.Step) error {
		heart.beat()
		if step.Died {
			deaths = append(deaths, report.Death{Maze: step.Before.Level() % len(t.task.levels), Cell: step.DeathCell, Ghost: int(step.Killer)})
		}
		return nil
	})
	for episode := range t.episodes {
		playing := agent
		if episode%timeEvery == 0 {
			playing = timed
		}
		deaths = deaths[:0]
		end, err := agents.Play(ctx, env, playing, t.episodeSeed(episode), watch)
		if err != nil {
			return fmt.Errorf("episode %d: %w", episode, err)
		}
		if err := out.add(&report.Episode{
			Score: end.Score(), Won: end.Outcome() == pacman.Won, TimedOut: end.Outcome() == pacman.TimedOut,
			Steps: end.Steps(), Ticks: end.Tick(), Lives: end.Lives(), Deaths: deaths,
		}); err != nil {
			return err
		}
	}
	out.update(func(f *footer) { f.TimedMoves, f.Thinking = timed.moves, timed.thinking() })
	return nil
}

// stopwatch times an agent's moves.
type stopwatch struct {
	agents.Agent
	moves int
	// spent includes one reading of the clock for each move, which overhead measures.
	spent, overhead time.Duration
}

func (s *stopwatch) Act(ctx context.Context, obs pacman.Observation) (mazes.Move, error) {
	origin := time.Now()
	before := time.Since(origin)
	start := time.Since(origin)
	move, err := s.Agent.Act(ctx, obs)
	s.spent += time.Since(origin) - start
	s.overhead += min(start-before, time.Microsecond) // longer means that the process was interrupted
	s.moves++
	return move, err
}

func (s *stopwatch) thinking() time.Duration { return max(0, s.spent-s.overhead) }
