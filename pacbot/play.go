package pacbot

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/url"
	"time"

	"github.com/pacrl/pacrl/agents"
	"github.com/pacrl/pacrl/internal/check"
)

// Options say where and how [Play] plays. Start from [DefaultOptions].
type Options struct {
	// Server is the address of its WebSocket.
	Server string
	// TicksPerMove is the robot's pace, from 2 to 240. The server makes 24 ticks a second.
	TicksPerMove int
	// Games is how many to play to their end. 0 means until the context is cancelled.
	Games int
	// Seed is for the agent's own draws.
	Seed uint64
	// Patience is how long to try to connect again after the connection drops.
	Patience time.Duration

	// Advise, if set, is given the agent's moves, and nothing is sent to the server. An error ends play.
	Advise func(Advice) error
	// Lookahead is how many moves each advice has, from 1 to 32. The agent makes those
	// after the first on boards that the model foresees.
	Lookahead int

	// Log, if set, returns where to write the log of a game, counted from 1. See [ReadLog].
	Log func(game int) (io.WriteCloser, error)
	// OnGame, if set, is called as each game ends. An error ends play.
	OnGame func(Result) error
	// Note, if set, is told of pauses, bad frames and dropped connections.
	Note func(text string)
}

// DefaultOptions play one game at 8 ticks a move, on a server on this machine.
func DefaultOptions() Options {
	return Options{Server: "ws://127.0.0.1:3002", TicksPerMove: 8, Games: 1, Patience: 30 * time.Second, Lookahead: 1}
}

// Result is how a game went.
type Result struct {
	// Game and Level count from 1.
	Game  int `json:"game"`
	Score int `json:"score"`
	Level int `json:"level"`
	Lives int `json:"lives"`
	Ticks int `json:"ticks"`
	// Outcome is "lost", "timeout" if the server's clock ran out, or "unfinished" if the game was reset or left.
	Outcome string `json:"outcome"`
	// Moves counts the agent's, Stop included. LateMoves are those that were not made on their tick,
	// which is not counted under [Options.Advise].
	Moves     int `json:"moves"`
	LateMoves int `json:"late_moves"`
	// LostFrames counts the ticks of which no frame came.
	LostFrames int `json:"lost_frames"`
}

func (o *Options) validate() error {
	const maxLookahead = 32
	switch address, err := url.Parse(o.Server); {
	case err != nil || address.Scheme != "ws" && address.Scheme != "wss" || address.Host == "":
		return fmt.Errorf("the server %q is not a WebSocket address, such as %s", o.Server, DefaultOptions().Server)
	case o.Games < 0:
		return fmt.Errorf("games is %d, but must be at least 0", o.Games)
	case o.Patience < 0:
		return fmt.Errorf("the patience is %v, but must be at least 0", o.Patience)
	case o.Advise != nil && (o.Lookahead < 1 || o.Lookahead > maxLookahead):
		return fmt.Errorf("the lookahead is %d, but must be from 1 to %d", o.Lookahead, maxLookahead)
	}
	return nil
}

// Play connects to the server and lets the agent play. It joins the game that is on,
// starts each life and level, and asks for a new game after one has ended. It waits through any other pause.
//
// The agent is asked as soon as the last move has shown, about the board as it will be when
// the next is due. If the frames then show something else, it is asked about that step again.
//
// It returns the results so far even with an error. If cancelling ctx was all that went wrong, the error is ctx.Err() itself.
func Play(ctx context.Context, agent agents.Agent, o Options) ([]Result, error) {
	if check.IsNil(agent) {
		return nil, check.ErrNilAgent
	}
	if err := o.validate(); err != nil {
		return nil, err
	}
	c, err := newClient(agent, o)
	if err != nil {
		return nil, err
	}
	conn, err := dial(ctx, o.Server)
	if err != nil {
		return nil, o.unreachable(ctx, "Is it running, and is that its WebSocketPort?", err)
	}
	for err == nil {
		err = c.serve(ctx, conn)
		if conn.close(); err != nil || c.done() {
			break
		}
		if errors.Is(conn.cause, ErrFrameSize) || ctx.Err() != nil {
			err = o.unreachable(ctx, "", conn.cause)
			break
		}
		c.note("The connection dropped (%v). Connecting again.", conn.cause)
		c.forgetCommands()
		if conn, err = redial(ctx, o.Server, o.Patience); err != nil {
			err = o.unreachable(ctx, fmt.Sprintf("The connection dropped, and did not come back in %v.", o.Patience), err)
		}
	}
	if ctx.Err() != nil && errors.Is(err, ctx.Err()) {
		err = ctx.Err()
	}
	ending := c.endGame() // may add to logFault
	if other := errors.Join(ending, c.logFault); other != nil {
		err = errors.Join(err, other)
	}
	return c.results, err
}

// unreachable explains why there is no connection.
func (o *Options) unreachable(ctx context.Context, hint string, cause error) error {
	if ctx.Err() != nil {
		return ctx.Err()
	}
	if errors.Is(cause, ErrFrameSize) {
		return cause
	}
	return fmt.Errorf("%w at %s. %s (%w)", ErrNoServer, o.Server, hint, cause)
}

// serve plays until the games are done or the connection ends. It takes in every
// frame, but answers only the latest, so a slow agent never falls behind.
func (c *client) serve(ctx context.Context, conn *connection) error {
	c.send = func(command byte) { conn.send(ctx, command) }
	for message := range conn.messages {
		if err := c.receive(ctx, message); err != nil || c.done() {
			return err
		}
		for again := true; again && len(conn.messages) == 0; {
			var err error
			if again, err = c.answer(ctx); err != nil {
				return err
			}
		}
	}
	return nil
}
