package terminal

import (
	"context"
	"fmt"
	"slices"

	"github.com/pacrl/pacrl/agents"
	"github.com/pacrl/pacrl/internal/deathframe"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
)

// turn is a board to show and, if an agent plays, what it means to do there.
type turn struct {
	state pacman.State
	// deathFrame is the board at which Pac-Man has just lost a life, if the game goes on.
	deathFrame *pacman.State
	move       mazes.Move
	values     agents.Values
	beliefs    [][]float64
}

// match plays in a goroutine of its own, so that the keys work while an agent
// thinks. It is the agent that [agents.Play] sees: it offers each turn, and
// waits to be given the move.
type match struct {
	Game
	turns chan turn
	moves chan mazes.Move
	// failed is closed if the game cannot go on, and over once the goroutine has ended.
	failed, over chan struct{}

	played     Played
	deathFrame *pacman.State
	move       mazes.Move
	err        error
}

func startMatch(ctx context.Context, game Game) *match {
	m := &match{
		Game: game, played: Played{Last: game.Env.Reset(game.Seed)},
		turns: make(chan turn), moves: make(chan mazes.Move, 1), failed: make(chan struct{}), over: make(chan struct{}),
	}
	go func() {
		defer close(m.over)
		if err := m.play(ctx); err != nil && ctx.Err() == nil { // being stopped is no fault
			m.err = err
			close(m.failed)
		}
	}()
	return m
}

func (m *match) play(ctx context.Context) (err error) {
	defer func() { // a crash here would leave the terminal unusable
		if cause := recover(); cause != nil {
			err = fmt.Errorf("step %d: the agent panicked: %v", m.played.Last.Steps()+1, cause)
		}
	}()
	last, err := agents.Play(ctx, m.Env, m, m.Seed, agents.Sticky(m.Sticky), agents.OnState(m.note), agents.OnStep(func(step agents.Step) error {
		m.move = step.Made
		return nil
	}))
	if err != nil {
		return err
	}
	return m.offer(ctx, turn{state: last, deathFrame: m.deathFrame})
}

func (m *match) note(s pacman.State) error {
	if s.Steps() > 0 {
		m.played.Moves = append(m.played.Moves, m.move)
	}
	if m.deathFrame = nil; s.Events().Died && s.Outcome() != pacman.Lost {
		m.deathFrame = new(deathframe.Board(m.Env, m.played.Last, m.move, s.Events(), true))
	}
	m.played.Last = s
	return nil
}

func (m *match) Start(ctx context.Context, episode agents.Episode) error {
	if m.Agent == nil {
		return nil
	}
	return m.Agent.Start(ctx, episode)
}

func (m *match) Act(ctx context.Context, obs pacman.Observation) (_ mazes.Move, err error) {
	next := turn{state: m.played.Last, deathFrame: m.deathFrame}
	if m.Agent != nil {
		if next.move, err = m.Agent.Act(ctx, obs); err != nil || next.move > mazes.Stop {
			return next.move, err
		}
	}
	if valuer, ok := m.Agent.(agents.Valuer); ok {
		next.values = valuer.Values()
	}
	if believer, ok := m.Agent.(agents.Believer); ok {
		for i := range obs.Ghosts() {
			next.beliefs = append(next.beliefs, slices.Clone(believer.Belief(i)))
		}
	}
	if err := m.offer(ctx, next); err != nil {
		return mazes.Stop, err
	}
	select {
	case m.move = <-m.moves:
		return m.move, nil
	case <-ctx.Done():
		return mazes.Stop, ctx.Err()
	}
}

func (m *match) offer(ctx context.Context, next turn) error {
	select {
	case m.turns <- next:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}
