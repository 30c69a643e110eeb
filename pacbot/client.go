package pacbot

import (
	"context"
	"errors"
	"fmt"

	"github.com/pacrl/pacrl/agents"
	"github.com/pacrl/pacrl/internal/dice"
	"github.com/pacrl/pacrl/pacman"
)

// ErrIgnored is wrapped by the error of [Play] when its commands have no effect.
var ErrIgnored = errors.New("the server ignores this client's commands")

// maxBadFrames is for how many frames in a row the server may ignore commands or break the rules: five seconds' worth.
const maxBadFrames = 120

// The commands other than moves.
const (
	commandPlay  = 'P'
	commandReset = 'r'
)

// client follows the games. It tells time by the frames alone, and knows nothing of the connection.
type client struct {
	Options
	*Tracker
	agent agents.Agent
	send  func(command byte)

	results  []Result
	finished int
	// game is the one that is on, if playing.
	game     Result
	playing  bool
	log      logWriter
	logFault error

	// running means that this life has been under way, so a pause is someone else's.
	running bool
	// requested is the command to play or reset whose effect has not shown yet, or 0.
	requested byte
	// ignoredFor counts the frames since the oldest command whose effect has not shown, from 1. It is 0 if there is none.
	ignoredFor int
	// badFrames counts the frames in a row that broke the rules.
	badFrames int
	// nextTick is when the next move is due if the last was on time, or else 0.
	nextTick int
	turn
}

func newClient(agent agents.Agent, o Options) (*client, error) {
	tracker, err := NewTracker(o.TicksPerMove)
	return &client{Options: o, Tracker: tracker, agent: agent}, err
}

func (c *client) done() bool { return c.Games > 0 && c.finished >= c.Games }

func (c *client) note(format string, values ...any) {
	if c.Note != nil {
		c.Note(fmt.Sprintf(format, values...))
	}
}

// command sends and logs a command. If it must have an effect, the wait for one begins.
func (c *client) command(command byte, hasEffect bool) {
	c.send(command)
	c.log.write(logLine{Sent: string(command)})
	if hasEffect {
		c.ignoredFor = max(c.ignoredFor, 1)
	}
}

// forgetCommands stops waiting for the commands that were sent, and drops the agent's answer.
func (c *client) forgetCommands() { c.requested, c.ignoredFor, c.nextTick, c.turn = 0, 0, 0, turn{} }

// receive takes in a message.
func (c *client) receive(ctx context.Context, message []byte) error {
	f, err := ParseFrame(message)
	if err != nil {
		return err
	}
	before := c.frame
	newGame, err := c.Update(f)
	if err != nil {
		if c.badFrames++; c.badFrames >= maxBadFrames {
			return fmt.Errorf("this server plays another game than pacbot2: %w", err)
		} else if c.badFrames == 1 {
			c.note("Skipping a frame: %v.", err)
		}
		return nil
	}
	if c.badFrames = 0; c.frame != f {
		return nil // the tracker has ignored it, as older than the last
	}
	if newGame {
		if err := c.beginGame(ctx); err != nil {
			return err
		}
		before = f
	}
	if c.playing {
		c.log.frame(message)
		c.game.Score, c.game.Level, c.game.Lives, c.game.Ticks = f.Score, f.Level, f.Lives, f.Tick
		c.game.LostFrames += max(f.Tick-before.Tick-1, 0)
		c.follow(&before, &f)
	}
	if f.Over() && c.playing {
		if c.game.Outcome = pacman.Lost.String(); f.Lives > 0 {
			c.game.Outcome = pacman.TimedOut.String()
		}
		c.finished++
		return c.endGame()
	}
	if c.ignoredFor > 0 {
		if c.ignoredFor++; c.ignoredFor > maxBadFrames {
			return fmt.Errorf(`%w: add this machine's address, such as "127.0.0.1", to TrustedClientIPs in its config.json, and start it again`, ErrIgnored)
		}
	}
	return nil
}

// follow checks the new frame for the effects of the commands that were sent.
func (c *client) follow(before, f *Frame) {
	switch {
	case f.Pacman.Absent || f.Lives != before.Lives || f.Level != before.Level:
		c.running = false
		c.forgetCommands()
	case !f.Paused:
		if c.requested != 0 || f.Pacman != before.Pacman {
			c.requested, c.ignoredFor = 0, 0
		}
		c.running = true
		c.followMove(before, f)
	case c.running && !before.Paused:
		c.note("The game is paused.")
		// The server drops a move that comes in a pause. One that is not sent yet is
		// kept, because there may be no time to think again when play resumes.
		pending := c.turn
		if c.forgetCommands(); !pending.sent {
			c.turn = pending
		}
	}
}

// beginGame starts the agent and the log, unless the first frame is of a game that is over.
func (c *client) beginGame(ctx context.Context) error {
	c.running = false
	c.forgetCommands()
	if err := c.endGame(); err != nil || c.frame.Over() {
		return err
	}
	c.game, c.playing = Result{Game: len(c.results) + 1, Level: c.frame.Level, Lives: c.frame.Lives, Outcome: "unfinished"}, true
	if c.Log != nil {
		file, err := c.Log(c.game.Game)
		if err != nil {
			return err
		}
		c.log.file = file
		c.log.write(logHeader{logFormat, logKind, c.TicksPerMove})
	}
	if c.frame.Paused && (c.Advise != nil || !c.atStart()) {
		c.note("The game is paused.")
	}
	return c.agent.Start(ctx, agents.NewEpisode(c.env, pacman.Pacman, dice.Derive(c.Seed, "game", c.game.Game)))
}

func (c *client) endGame() error {
	if !c.playing {
		return nil
	}
	c.forgetCommands()
	c.playing, c.results, c.logFault = false, append(c.results, c.game), errors.Join(c.logFault, c.log.close())
	if c.OnGame == nil {
		return nil
	}
	return c.OnGame(c.game)
}

// atStart reports whether Pac-Man and Blinky are where a life begins.
func (c *client) atStart() bool {
	blinky := c.frame.Ghosts[0]
	return c.cell(c.frame.Pacman) == c.maze.PacmanStart() && (blinky.Absent || blinky.Spawning && c.cell(blinky.Place) == c.maze.GhostStarts()[0])
}

// answer does what the latest frame calls for. It reports whether the agent has thought,
// in which case more frames may have come, and it should be called again.
func (c *client) answer(ctx context.Context) (again bool, err error) {
	switch {
	case !c.started || c.requested != 0:
		return false, nil
	case !c.playing:
		if c.Advise == nil {
			c.requested = commandReset
			c.command(commandReset, true)
		}
		return false, nil
	case c.frame.Pacman.Absent:
		return false, nil
	case c.Advise != nil:
		return false, c.advise(ctx)
	case c.frame.Paused && (c.running || !c.atStart()):
		return false, nil
	}
	return c.drive(ctx)
}
