package pacbot_test

import (
	"context"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pacrl/pacrl/agents"
	"github.com/pacrl/pacrl/internal/testutil/pacbotserver"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacbot"
	"github.com/pacrl/pacrl/pacman"
)

// walker never stands still, and turns back only to start.
type walker struct{}

func (walker) Start(context.Context, agents.Episode) error { return nil }

func (walker) Act(_ context.Context, obs pacman.Observation) (mazes.Move, error) {
	return obs.Legal().Without(mazes.Stop).Without(obs.Heading().Reverse()).First(), nil
}

func optionsFor(t *testing.T, serve func(pacbotserver.Client)) pacbot.Options {
	o := pacbot.DefaultOptions()
	o.Server = pacbotserver.Listen(t, serve)
	return o
}

func TestPlayGoesOnAfterADroppedConnection(t *testing.T) {
	games := make(chan *pacbotserver.Game, 1) // one connection has it at a time
	games <- pacbotserver.NewGame(t, 0)
	var connections atomic.Int32
	o := optionsFor(t, func(c pacbotserver.Client) {
		game, first := <-games, connections.Add(1) == 1
		game.Serve(c, 8, func() bool { return !first || game.Tick < 44 })
		for first && game.Tick < 55 { // the game does not wait
			game.Step("")
		}
		games <- game
	})
	var notes []string
	o.Games, o.Note = 2, func(text string) { notes = append(notes, text) }
	results, err := pacbot.Play(t.Context(), walker{}, o)
	require.NoError(t, err)
	require.Len(t, results, 2)
	assert.Equal(t, 11, results[0].LostFrames)
	assert.Equal(t, pacbot.Result{Game: 2, Score: results[1].Score, Level: 1, Ticks: results[1].Ticks, Outcome: "lost", Moves: results[1].Moves}, results[1])
	assert.Greater(t, results[1].Score, 100)
	require.Len(t, notes, 1)
	assert.Equal(t, "The connection dropped (the server hung up). Connecting again.", notes[0])
}

func TestPlayExplainsAFrameOfTheWrongSize(t *testing.T) {
	for size, want := range map[int]string{152: "before August 2024", 5: "5 bytes, not 159", 100_000: "over 32 kB"} {
		_, err := pacbot.Play(t.Context(), walker{}, optionsFor(t, func(c pacbotserver.Client) {
			c.Send(make([]byte, size))
			c.Receive()
		}))
		require.ErrorIs(t, err, pacbot.ErrFrameSize)
		assert.ErrorContains(t, err, want)
	}
}

func TestPlayExplainsAServerThatIgnoresIt(t *testing.T) {
	frame := pacbotserver.NewGame(t, 0).Frame()
	results, err := pacbot.Play(t.Context(), walker{}, optionsFor(t, func(c pacbotserver.Client) {
		for c.Repeat(frame); c.Send(frame); {
			continue
		}
	}))
	require.ErrorIs(t, err, pacbot.ErrIgnored)
	require.ErrorContains(t, err, "TrustedClientIPs")
	assert.Equal(t, "unfinished", results[0].Outcome)
}

func TestPlayExplainsThatThereIsNoServer(t *testing.T) {
	frame := pacbotserver.NewGame(t, 0).Frame()
	var connections atomic.Int32
	o := optionsFor(t, func(c pacbotserver.Client) {
		if connections.Add(1) == 1 {
			c.Send(frame)
		}
	})
	o.Patience = 0
	for _, want := range []string{"did not come back", "Is it running"} {
		_, err := pacbot.Play(t.Context(), walker{}, o)
		require.ErrorIs(t, err, pacbot.ErrNoServer)
		assert.ErrorContains(t, err, want)
	}
}

func TestPlayStopsWhenItIsCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	frame := pacbotserver.NewGame(t, 0).Frame()
	results, err := pacbot.Play(ctx, walker{}, optionsFor(t, func(c pacbotserver.Client) {
		c.Repeat(frame)
		cancel()
		for c.Receive() != "" {
			continue
		}
	}))
	require.ErrorIs(t, err, context.Canceled)
	assert.Len(t, results, 1)
}

func TestPlayRefusesBadOptions(t *testing.T) {
	for want, change := range map[string]func(*pacbot.Options){
		"not a WebSocket address": func(o *pacbot.Options) { o.Server = o.Server[len("ws://"):] },
		"ticks per move is 1":     func(o *pacbot.Options) { o.TicksPerMove = 1 },
		"games is -1":             func(o *pacbot.Options) { o.Games = -1 },
		"the patience is -1ns":    func(o *pacbot.Options) { o.Patience = -1 },
		"the lookahead is 0":      func(o *pacbot.Options) { o.Lookahead, o.Advise = 0, func(pacbot.Advice) error { return nil } },
	} {
		o := optionsFor(t, func(pacbotserver.Client) {})
		change(&o)
		_, err := pacbot.Play(t.Context(), walker{}, o)
		assert.ErrorContains(t, err, want)
	}
}
