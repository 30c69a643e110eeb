package trial

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync"

	"github.com/pacrl/pacrl/agents"
	"github.com/pacrl/pacrl/experiments/internal/store"
	"github.com/pacrl/pacrl/experiments/internal/watchdog"
	"github.com/pacrl/pacrl/pacman"
	"github.com/pacrl/pacrl/pacman/variation"
)

// hasForfeits reports whether the fault of some side costs only that game.
func (s *Series) hasForfeits() bool {
	return s.Agent.Entry.Forfeit || s.Team != nil && s.Team.Entry.Forfeit
}

// testWithForfeits is test for a series that has forfeits.
func (a attempt) testWithForfeits(ctx context.Context, games *variation.Games) error {
	return a.playWithForfeits(ctx, games, a.EpisodeSeed, func(game *store.Game, played *forfeiters, fault error) error {
		if fault != nil {
			a.out.Update(func(f *store.Footer) { f.Forfeit = cmp.Or(f.Forfeit, store.Reason(fault)) })
		} else {
			a.addTime(&played.timed, &played.referee, game.Steps)
		}
		a.gauge.setGames(game.Episode + 1)
		return a.out.Add(game)
	})
}

// playWithForfeits plays as many games as the trial has episodes, and gives each to
// keep with its players or its fault. Each has its own watchdog, and both sides are fresh after a fault.
func (a attempt) playWithForfeits(ctx context.Context, games *variation.Games, seed func(episode int) uint64,
	keep func(game *store.Game, played *forfeiters, fault error) error,
) (err error) {
	var player *forfeiters
	defer func() {
		if player != nil {
			err = errors.Join(err, player.sides.Close())
		}
	}()
	for episode := range a.Episodes {
		current := cmp.Or(player, &forfeiters{})
		player = nil
		resume := a.heart.Pause()
		fault := watchdog.Run(ctx, a.Experiment.File.Timeout(), func(ctx context.Context, heart *watchdog.Heartbeat) error {
			return current.play(ctx, a, games, seed(episode), heart)
		})
		resume()
		game, started := current.takeGame()
		if game.Episode = episode; fault != nil {
			fault = current.referee.blame(fmt.Errorf("episode %d: %w", episode, fault))
		}
		byTeam := current.referee.atFault.Load()
		if !started {
			game.Lives = a.Task.Rules.Lives
		}
		switch {
		case fault == nil:
			player = current
		case ctx.Err() != nil, episode == 0 && !started: // a side that cannot start has no games to keep
			return fault
		case byTeam && !a.Team.Entry.Forfeit, !byTeam && !a.Agent.Entry.Forfeit:
			return fault
		case byTeam:
			game.Outcome, game.Forfeit = pacman.Won, true
		default:
			// Every life left is lost, so a crash never scores more than dying there.
			game.Score += game.Lives * min(0, a.Task.Rules.Scores.Death)
			game.Outcome, game.Lives, game.Forfeit = pacman.Lost, 0, true
		}
		if err := keep(&game, current, fault); err != nil {
			return err
		}
	}
	return nil
}

// forfeiters are two sides that play until the first fault.
type forfeiters struct {
	sides   *Sides
	referee referee
	timed   stopwatch

	mutex   sync.Mutex // a hung agent may wake up after its game was forfeit
	game    store.Game
	started bool
}

// play plays one game, and closes both sides if that fails.
func (e *forfeiters) play(ctx context.Context, a attempt, games *variation.Games, seed uint64, heart *watchdog.Heartbeat) (err error) {
	if e.referee.heart, e.referee.thinking = heart, 0; e.sides == nil {
		if e.sides, err = a.storedSides(a.player.Store, &e.referee); err != nil {
			return err
		}
	}
	finished := false
	defer func() {
		if !finished {
			_ = e.sides.Close() // the fault says more
		}
	}()
	e.timed = stopwatch{Agent: e.sides.Agent}
	var deaths []store.Death
	_, err = a.playSeed(ctx, games, &e.timed, seed, agents.DriveTeam(e.sides.Team), a.logDeaths(heart, &deaths), agents.OnState(func(s pacman.State) error {
		e.mutex.Lock()
		defer e.mutex.Unlock()
		e.game, e.started = storedGame(&s, deaths), true
		return nil
	}))
	finished = err == nil
	return err
}

// takeGame returns the current game as far as it went.
func (e *forfeiters) takeGame() (game store.Game, started bool) {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	game, started = e.game, e.started
	e.game, e.started = store.Game{}, false
	return game, started
}
