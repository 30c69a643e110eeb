package trial

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync"

	"github.com/pacrl/pacrl/agents"
	"github.com/pacrl/pacrl/experiments/internal/config"
	"github.com/pacrl/pacrl/experiments/internal/store"
	"github.com/pacrl/pacrl/experiments/internal/watchdog"
	"github.com/pacrl/pacrl/pacman"
	"github.com/pacrl/pacrl/pacman/variation"
)

// testWithForfeits is test for an agent whose fault costs only that game.
func (a attempt) testWithForfeits(ctx context.Context, games *variation.Games) error {
	return a.playWithForfeits(ctx, games, a.EpisodeSeed, func(game *store.Game, timed *stopwatch, fault error) error {
		a.out.Update(func(f *store.Footer) {
			if fault != nil {
				f.Forfeit = cmp.Or(f.Forfeit, store.Reason(fault))
			} else {
				f.TimedMoves, f.Thinking = f.TimedMoves+timed.moves, f.Thinking+timed.thinking()
			}
		})
		a.gauge.setGames(game.Episode + 1)
		return a.out.Add(game)
	})
}

// playWithForfeits plays as many games as the trial has episodes, and gives each to
// keep with its time or its fault. Each has its own watchdog, and a fresh agent follows a fault.
func (a attempt) playWithForfeits(ctx context.Context, games *variation.Games, seed func(episode int) uint64,
	keep func(game *store.Game, timed *stopwatch, fault error) error,
) (err error) {
	var player *forfeitingAgent
	defer func() {
		if player != nil {
			err = errors.Join(err, config.Close(player.built))
		}
	}()
	for episode := range a.Episodes {
		current := cmp.Or(player, &forfeitingAgent{})
		player = nil
		resume := a.heart.Pause()
		fault := watchdog.Run(ctx, a.Experiment.File.Timeout(), func(ctx context.Context, heart *watchdog.Heartbeat) error {
			return current.play(ctx, a, games, seed(episode), heart)
		})
		resume()
		game, started := current.takeGame()
		if game.Episode = episode; fault != nil {
			fault = fmt.Errorf("episode %d: %w", episode, fault)
		}
		switch {
		case fault == nil:
			player = current
		case ctx.Err() != nil, episode == 0 && !started: // an agent that cannot start has no games to keep
			return fault
		default:
			// Every life left is lost, so a crash never scores more than dying there.
			rules := a.Task.Rules
			if !started {
				game.Lives = rules.Lives
			}
			game.Score += game.Lives * min(0, rules.Scores.Death)
			game.Outcome, game.Lives, game.Forfeit = pacman.Lost, 0, true
		}
		if err := keep(&game, &current.timed, fault); err != nil {
			return err
		}
	}
	return nil
}

// forfeitingAgent is an agent that plays until its first fault.
type forfeitingAgent struct {
	built agents.Agent
	timed stopwatch

	mutex   sync.Mutex // a hung agent may wake up after its game was forfeit
	game    store.Game
	started bool
}

// play plays one game, and closes the agent if that fails.
func (e *forfeitingAgent) play(ctx context.Context, a attempt, games *variation.Games, seed uint64, heart *watchdog.Heartbeat) (err error) {
	if e.built == nil {
		if e.built, e.timed.Agent, err = a.TestedAgent(a.player.Store.AgentPath(a.ID())); err != nil {
			return err
		}
	}
	finished := false
	defer func() {
		if !finished {
			_ = config.Close(e.built) // the fault says more
		}
	}()
	e.timed = stopwatch{Agent: e.timed.Agent}
	var deaths []store.Death
	_, err = a.playSeed(ctx, games, &e.timed, seed, a.logDeaths(heart, &deaths), agents.OnState(func(s pacman.State) error {
		e.mutex.Lock()
		defer e.mutex.Unlock()
		e.game, e.started = storedGame(&s, deaths), true
		return nil
	}))
	finished = err == nil
	return err
}

// takeGame returns the current game as far as it went.
func (e *forfeitingAgent) takeGame() (game store.Game, started bool) {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	game, started = e.game, e.started
	e.game, e.started = store.Game{}, false
	return game, started
}
