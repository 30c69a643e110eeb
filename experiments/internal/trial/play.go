package trial

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/pacrl/pacrl/agents"
	"github.com/pacrl/pacrl/experiments/internal/config"
	"github.com/pacrl/pacrl/experiments/internal/store"
	"github.com/pacrl/pacrl/experiments/internal/watchdog"
	"github.com/pacrl/pacrl/learn"
	"github.com/pacrl/pacrl/pacman"
	"github.com/pacrl/pacrl/pacman/variation"
)

// Player plays trials into a store.
type Player struct {
	Store           store.Folder
	Workers         int
	CheckpointEvery time.Duration
	// Progress is told how many trials of a batch are done.
	Progress func(done, total int)
	// Watch is shown the trials that are being played.
	Watch func([]Status)

	running *running
}

// play plays a trial and stores it. An agent's fault is stored too, and
// returned as the failure; any other error means that nothing was stored.
func (p Player) play(ctx context.Context, t Trial) (failure, err error) {
	out, err := p.Store.NewTrial(t.ID())
	if err != nil {
		return nil, err
	}
	defer out.Discard()
	gauge, remove := p.running.add(t)
	defer remove()
	failure = watchdog.Run(ctx, t.Experiment.File.Timeout(), func(ctx context.Context, heart *watchdog.Heartbeat) error {
		return attempt{t, p, heart, out, gauge}.trainAndTest(ctx)
	})
	if _, diskFault := errors.AsType[store.DiskError](failure); diskFault {
		return nil, failure
	}
	if failure != nil && ctx.Err() != nil {
		return nil, context.Cause(ctx)
	}
	if err := out.Commit(failure); err != nil {
		return nil, err
	}
	return failure, nil
}

// attempt is a trial while it is being played.
type attempt struct {
	Trial
	player Player
	heart  *watchdog.Heartbeat
	out    *store.TrialWriter
	gauge  *gauge
}

func (a attempt) trainAndTest(ctx context.Context) (err error) {
	agent, resume, err := a.restoredAgent()
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, config.Close(agent)) }()
	if a.Agent.Entry.Train != nil {
		if err := a.train(ctx, agent.(learn.Learner), resume); err != nil {
			return err
		}
	}
	playing, err := a.Agent.ForTesting(agent)
	if err != nil {
		return err
	}
	if err := a.test(ctx, playing); err != nil || a.Purpose != Testing || !a.Agent.TrainsOnSet(a.Task) {
		return err
	}
	return a.scoreOnTraining(ctx, playing)
}

// test plays the trial's episodes.
func (a attempt) test(ctx context.Context, agent agents.Agent) error {
	// Reading the clock costs as much as a quick agent's move, so only some episodes are timed.
	const timeEvery = 32
	games, err := a.Games()
	if err != nil {
		return err
	}
	if a.Agent.Entry.Forfeit {
		return a.testWithForfeits(ctx, games)
	}
	timed := &stopwatch{Agent: agent}
	var deaths []store.Death
	watch := a.logDeaths(a.heart, &deaths)
	for episode := range a.Episodes {
		playing := agent
		if episode%timeEvery == 0 {
			playing = timed
		}
		deaths = deaths[:0]
		end, err := a.Play(ctx, games, playing, episode, watch)
		if err != nil {
			return fmt.Errorf("episode %d: %w", episode, err)
		}
		if err := a.out.Add(new(storedGame(&end, deaths))); err != nil {
			return err
		}
		a.gauge.setGames(episode + 1)
	}
	a.out.Update(func(f *store.Footer) { f.TimedMoves, f.Thinking = timed.moves, timed.thinking() })
	return nil
}

// logDeaths appends each death, and sends the watchdog a heartbeat at each move.
func (t Trial) logDeaths(heart *watchdog.Heartbeat, deaths *[]store.Death) agents.PlayOption {
	return agents.OnStep(func(step agents.Step) error {
		heart.Beat()
		if step.Died {
			*deaths = append(*deaths, store.Death{Maze: step.Before.Level() % len(t.Task.Levels), Cell: step.DeathCell, Ghost: int(step.Killer)})
		}
		return nil
	})
}

func storedGame(s *pacman.State, deaths []store.Death) store.Game {
	return store.Game{Outcome: s.Outcome(), Score: s.Score(), Steps: s.Steps(), Ticks: s.Tick(), Lives: s.Lives(), Deaths: deaths}
}

// Play plays one of the trial's episodes, among its [Series.Games].
func (t Trial) Play(ctx context.Context, games *variation.Games, agent agents.Agent, episode int, options ...agents.PlayOption) (pacman.State, error) {
	return t.playSeed(ctx, games, agent, t.EpisodeSeed(episode), options...)
}

func (t Trial) playSeed(ctx context.Context, games *variation.Games, agent agents.Agent, seed uint64, options ...agents.PlayOption) (pacman.State, error) {
	return agents.Play(ctx, games.Env(seed), agent, seed, append(options, agents.Sticky(t.Task.Sticky))...)
}

// TestedAgent rebuilds the agent as the trial tested it. One that trained reads
// the file at trainedPath. Play with playing, and [config.Close] built.
func (t Trial) TestedAgent(trainedPath string) (built, playing agents.Agent, err error) {
	if built, err = t.newAgent(); err != nil {
		return nil, nil, err
	}
	if t.Agent.Entry.Train != nil {
		if err := config.LoadLearner(trainedPath, built.(learn.Learner), t.Env().Model()); err != nil {
			return nil, nil, errors.Join(fmt.Errorf("the trained agent of %v: %w", t, err), config.Close(built))
		}
	}
	if playing, err = t.Agent.ForTesting(built); err != nil {
		return nil, nil, errors.Join(err, config.Close(built))
	}
	return built, playing, nil
}
