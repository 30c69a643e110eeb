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

// testWithForfeits is test for an agent whose fault costs only that game. Each
// game has its own watchdog, and a fresh agent follows a fault.
func (a attempt) testWithForfeits(ctx context.Context) (err error) {
	games, err := a.Games()
	if err != nil {
		return err
	}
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
			return current.play(ctx, a, games, episode, heart)
		})
		resume()
		game, started := current.takeGame()
		switch {
		case fault == nil:
			player = current
			a.out.Update(func(f *store.Footer) {
				f.TimedMoves, f.Thinking = f.TimedMoves+current.timed.moves, f.Thinking+current.timed.thinking()
			})
		case ctx.Err() != nil, episode == 0 && !started: // an agent that cannot start has no games to keep
			return fmt.Errorf("episode %d: %w", episode, fault)
		default:
			// Every life left is lost, so a crash never scores more than dying there.
			rules := a.Task.Rules
			if !started {
				game.Lives = rules.Lives
			}
			game.Score += game.Lives * min(0, rules.Scores.Death)
			game.Outcome, game.Lives, game.Forfeit = pacman.Lost, 0, true
			a.out.Update(func(f *store.Footer) {
				f.Forfeit = cmp.Or(f.Forfeit, store.Reason(fmt.Errorf("episode %d: %w", episode, fault)))
			})
		}
		if err := a.out.Add(&game); err != nil {
			return err
		}
		a.gauge.setGames(episode + 1)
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
func (e *forfeitingAgent) play(ctx context.Context, a attempt, games *variation.Games, episode int, heart *watchdog.Heartbeat) (err error) {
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
	_, err = a.Play(ctx, games, &e.timed, episode, a.logDeaths(heart, &deaths), agents.OnState(func(s pacman.State) error {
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
