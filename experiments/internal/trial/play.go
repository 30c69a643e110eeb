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
	var ghosts referee
	failure = ghosts.blame(watchdog.Run(ctx, t.Experiment.File.Timeout(), func(ctx context.Context, heart *watchdog.Heartbeat) error {
		ghosts.heart = heart
		a := attempt{t, p, heart, out, gauge, &ghosts}
		if t.Team != nil && !t.Agent.Ghost {
			return a.meetTeam(ctx)
		}
		return a.trainAndTest(ctx)
	}))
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
	player  Player
	heart   *watchdog.Heartbeat
	out     *store.TrialWriter
	gauge   *gauge
	referee *referee
}

func (a attempt) trainAndTest(ctx context.Context) (err error) {
	var agent agents.Agent
	defer func() { err = errors.Join(err, config.Close(agent)) }()
	switch partner := a.Agent.Partner(); {
	case partner == nil:
		agent, err = a.trainedAgent(ctx)
	case partner.Listed && a.Agent.Ghost:
		err = a.takeFromPartner()
	default:
		agent, err = a.trainBySelfPlay(ctx)
	}
	if err != nil || a.Episodes == 0 {
		return err
	}
	playing, err := a.Agent.ForTesting(agent)
	if err != nil {
		return err
	}
	return a.score(ctx, &Sides{Agent: playing})
}

// meetTeam plays a trial whose training, if it needs any, is stored.
func (a attempt) meetTeam(ctx context.Context) (err error) {
	sides, err := a.storedSides(a.player.Store, a.referee)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, sides.Close()) }()
	return a.score(ctx, sides)
}

// score plays the trial's episodes and, for a learner with a set of mazes, as many on its training mazes.
func (a attempt) score(ctx context.Context, sides *Sides) error {
	if err := a.test(ctx, sides); err != nil || a.Purpose != Testing || !a.Agent.TrainsOnSet(a.Task) {
		return err
	}
	return a.scoreOnTraining(ctx, sides)
}

// test plays the trial's episodes.
func (a attempt) test(ctx context.Context, sides *Sides) error {
	// Reading the clock costs as much as a quick agent's move, so only some episodes are timed.
	const timeEvery = 32
	games, err := a.Games()
	if err != nil {
		return err
	}
	if a.hasForfeits() {
		return a.testWithForfeits(ctx, games)
	}
	timed, steps := &stopwatch{Agent: sides.Agent}, 0
	var deaths []store.Death
	watch := a.logDeaths(a.heart, &deaths)
	for episode := range a.Episodes {
		playing := sides.Agent
		if episode%timeEvery == 0 {
			playing = timed
		}
		deaths = deaths[:0]
		end, err := a.Play(ctx, games, playing, episode, watch, agents.DriveTeam(sides.Team))
		if err != nil {
			return fmt.Errorf("episode %d: %w", episode, err)
		}
		if err := a.out.Add(new(storedGame(&end, deaths))); err != nil {
			return err
		}
		steps += end.Steps()
		a.gauge.setGames(episode + 1)
	}
	a.addTime(timed, a.referee, steps)
	return nil
}

// addTime stores the time that both sides took in games of so many steps.
func (a attempt) addTime(agent *stopwatch, team *referee, steps int) {
	a.out.Update(func(f *store.Footer) {
		f.TimedMoves, f.Thinking = f.TimedMoves+agent.moves, f.Thinking+agent.thinking()
		if team.thinking > 0 {
			f.TeamSteps, f.TeamThinking = f.TeamSteps+steps, f.TeamThinking+team.thinking
		}
	})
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
