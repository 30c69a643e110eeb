// Package pacbotserver is a small PacBot server for tests. It plays the rule set pacbot2,
// and its game ticks only when it is told to, so no test depends on the machine's speed.
package pacbotserver

import (
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/stretchr/testify/require"

	"github.com/pacrl/pacrl/internal/dice"
	"github.com/pacrl/pacrl/internal/pacbotframe"
	"github.com/pacrl/pacrl/internal/testutil/fixture"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
	"github.com/pacrl/pacrl/pacman/rules"
)

// Game is the server's state.
type Game struct {
	// World is ahead of Tick from the end of a life until the next begins.
	World  pacman.World
	Tick   int
	Paused bool

	tb     testing.TB
	model  pacman.Model
	random *rand.Rand
	next   [4]mazes.Move
}

// NewGame returns a game that is paused at its start.
func NewGame(tb testing.TB, seed uint64) *Game {
	r, err := rules.Spec{Base: "pacbot2", PacmanPeriod: new(1)}.Rules()
	require.NoError(tb, err)
	g := &Game{tb: tb, model: fixture.Env(tb, r, fixture.Maze(tb, "pacbot2")).Model(), random: dice.New(seed)}
	g.reset()
	return g
}

func (g *Game) reset() {
	g.World, g.Tick, g.Paused = g.model.Start(), 0, true
	g.drawMoves()
}

// drawMoves settles each ghost's next move, which a frame shows.
func (g *Game) drawMoves() {
	for i := range g.next {
		g.next[i] = pacbotframe.NextMoves(g.model, g.World, i).Pick(g.random.Uint32())
	}
	g.Edit(func(*pacman.Snapshot) {})
}

// Edit changes the world, as a camera or a referee may.
func (g *Game) Edit(change func(*pacman.Snapshot)) {
	s := g.World.Snapshot()
	s.NextMoves = g.next[:]
	change(&s)
	var err error
	g.World, err = g.model.Compose(s)
	require.NoError(g.tb, err)
}

// Frame returns the message of this tick.
func (g *Game) Frame() []byte {
	m := pacbotframe.Of(&g.World, g.next)
	if g.Paused {
		m.Mode = pacbotframe.Paused
	}
	if g.Tick < g.World.Tick() || g.World.Over() {
		m.Tick, m.Pacman, m.PhaseLeft, m.PenaltyIn = uint16(g.Tick), pacbotframe.Absent(), m.PhaseLeft+1, m.PenaltyIn+1
		for i := range m.Ghosts {
			m.Ghosts[i].Location = pacbotframe.Absent()
		}
	}
	return m.Bytes()
}

// Step applies the commands, of whose moves the last counts, and goes on to the next tick unless the game is paused.
func (g *Game) Step(commands string) {
	move := mazes.Stop
	for _, command := range commands {
		if i := strings.IndexRune(pacbotframe.Commands, command); i >= 0 && !g.Paused {
			move = mazes.Move(i)
		} else if command == 'r' {
			g.reset()
		} else if command == 'p' || command == 'P' {
			g.Paused = command == 'p' || g.World.Over()
		}
	}
	if g.Paused {
		return
	}
	if g.Tick++; g.Tick > g.World.Tick() {
		if pacbotframe.Tick(g.model, &g.World, move); !g.World.Over() {
			g.drawMoves()
		}
	}
	events := g.World.Events()
	g.Paused = g.World.Over() || (events.Died || events.Cleared) && g.Tick == g.World.Tick()
}

// Client is the server's end of a connection.
type Client struct {
	// Send reports whether the connection still stands.
	Send func(message []byte) bool
	// Receive waits for a command, and returns "" if the connection has ended.
	Receive func() string
}

// Repeat sends a frame over and over, as in a pause, until a command comes, and returns that as Receive does.
func (c Client) Repeat(frame []byte) string {
	received := make(chan string, 1)
	go func() { received <- c.Receive() }()
	for {
		select {
		case command := <-received:
			return command
		case <-time.After(5 * time.Millisecond):
			c.Send(frame)
		}
	}
}

// Listen serves each connection with the function, on loopback, and returns the address.
func Listen(tb testing.TB, serve func(Client)) string {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		socket, err := websocket.Accept(w, r, nil)
		if err != nil {
			return
		}
		defer socket.Close(websocket.StatusNormalClosure, "")
		serve(Client{
			Send: func(message []byte) bool { return socket.Write(tb.Context(), websocket.MessageBinary, message) == nil },
			Receive: func() string {
				_, command, _ := socket.Read(tb.Context())
				return string(command)
			},
		})
	}))
	tb.Cleanup(server.Close)
	return "ws" + strings.TrimPrefix(server.URL, "http")
}

// Serve plays with a client that takes so many ticks a move and never stands still, for as
// long as goOn allows. It waits for each command, as if the client were infinitely fast.
func (g *Game) Serve(c Client, ticksPerMove int, goOn func() bool) {
	for due, queued := g.Tick+1, ""; goOn() && c.Send(g.Frame()); {
		commands := queued
		switch queued = ""; {
		case g.World.Over():
			commands = c.Receive()
		case g.Paused:
			commands, due = c.Repeat(g.Frame())+c.Receive(), g.Tick+ticksPerMove
		case g.Tick == due-1 && g.Tick == g.World.Tick():
			queued, due = c.Receive(), due+ticksPerMove
		}
		g.Step(commands)
	}
}
