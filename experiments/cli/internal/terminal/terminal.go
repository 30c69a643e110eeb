// Package terminal shows a game live in a terminal, played with the arrow keys
// or by an agent.
package terminal

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"github.com/gdamore/tcell/v2"

	"github.com/pacrl/pacrl/agents"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
)

// The speeds that a game may have, in steps a second.
const (
	minSpeed = 1
	maxSpeed = 200
)

// Game is what to show.
type Game struct {
	Env  *pacman.Env
	Seed uint64
	// Sticky is as for [agents.Sticky].
	Sticky float64
	// Agent plays Pac-Man. If it is nil, the arrow keys do.
	Agent agents.Agent
	// Speed is in steps a second. 0 means the rules' own pace for the keys, and 12 for an agent.
	Speed  float64
	Paused bool
}

// Played is a game as far as it got.
type Played struct {
	Last  pacman.State
	Moves []mazes.Move
}

// Play takes over the screen until the user quits, the context ends or the agent
// fails. With an error it still returns the game so far, or nil if none began.
func Play(ctx context.Context, screen tcell.Screen, game Game) (*Played, error) {
	if game.Speed != 0 && !(game.Speed >= minSpeed && game.Speed <= maxSpeed) {
		return nil, fmt.Errorf("the speed must be from %d to %d steps a second, not %v", minSpeed, maxSpeed, game.Speed)
	}
	if err := screen.Init(); err != nil {
		return nil, fmt.Errorf("cannot use the terminal: %w", err)
	}
	if err := checkSize(screen); err != nil {
		screen.Fini()
		return nil, err
	}
	screen.RegisterRuneFallback('▓', "#") // tcell has its own for the other glyphs
	playing, stop := context.WithCancel(ctx)
	m := startMatch(playing, game)
	func() {
		// The terminal comes back first, because a busy agent may be slow to stop.
		defer stop()
		defer screen.Fini()
		newSession(screen, game).run(playing, m)
	}()
	<-m.over
	return &m.played, cmp.Or(m.err, context.Cause(ctx))
}

// run draws the game and answers the keys.
func (s *session) run(ctx context.Context, m *match) {
	events := make(chan tcell.Event)
	go s.screen.ChannelEvents(events, ctx.Done())
	for !s.quit {
		s.draw()
		var due <-chan time.Time
		if wait, ok := s.nextStep(); ok {
			due = time.After(time.Until(s.stepped.Add(wait)))
		}
		keys := events
		if s.Agent == nil && !s.ready {
			keys = nil // an arrow is judged on the next board, which is about to come
		}
		select {
		case <-ctx.Done():
			return
		case event, open := <-keys:
			if !open {
				return
			}
			s.handle(event)
		case next := <-m.turns:
			s.show(next)
		case <-m.failed:
			return
		case <-due:
			if move, ok := s.step(); ok {
				m.moves <- move
			}
		}
	}
}
