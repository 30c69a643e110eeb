package pacbot

import (
	"context"
	"fmt"

	"github.com/pacrl/pacrl/internal/pacbotframe"
	"github.com/pacrl/pacrl/mazes"
	"github.com/pacrl/pacrl/pacman"
)

// turn is one move, from the question to the agent until a frame shows it.
//
// The server reads commands just after it sends a frame, so one that answers the frame
// of tick t is applied on tick t+1, and shows in the frame of tick t+2.
type turn struct {
	asked bool
	shown pacman.Observation
	move  mazes.Move
	// tick is when the move is due. askedAt and sentAt are the ticks of the frames that were then the latest.
	tick, askedAt, sentAt int
	// thinking is the ticks that the agent took, or -1 until that is known.
	thinking   int
	sent, late bool
	// paused is what the last advice said, and advised has the answers that it was made of.
	paused  bool
	advised map[situation]mazes.Move
}

// drive asks the agent for a move, and sends it when it is time.
func (c *client) drive(ctx context.Context) (again bool, err error) {
	now := c.frame.Tick
	if c.sent {
		return false, nil
	}
	if c.thinking < 0 {
		c.thinking = now - c.askedAt
		if c.frame.Paused {
			// The command to play and the first move must reach the server within one tick.
			// Sent just after the next frame, they have all of that tick.
			return false, nil
		}
	}
	obs, err := c.Observe()
	if err != nil {
		return false, err
	}
	timeLeft := c.tick - 1 - now // the ticks until the move must be sent
	displaced := obs.Pacman() != c.shown.Pacman()
	if !c.asked || displaced || timeLeft > c.thinking && !sameGhosts(&obs, &c.shown) {
		if !c.frame.Paused && c.due <= now { // no command can be applied before the next tick
			c.due = now + 1
			return true, nil
		}
		c.turn = turn{asked: true, shown: obs, tick: c.due, askedAt: now, thinking: -1}
		if c.nextTick > 0 && c.tick > c.nextTick {
			c.markLate()
		}
		c.move, err = c.ask(ctx, obs)
		return true, err
	}
	if timeLeft > 0 {
		return false, nil
	}
	if c.frame.Paused {
		c.requested = commandPlay
		c.command(commandPlay, true)
	} else if timeLeft < 0 {
		c.markLate()
	}
	if c.game.Moves++; !c.late {
		c.nextTick = c.tick + c.TicksPerMove
	}
	if c.sent, c.sentAt = true, now; c.move != mazes.Stop {
		c.command(pacbotframe.Commands[c.move], c.changesCell())
	}
	return false, nil
}

// changesCell reports whether the move takes Pac-Man to another cell.
func (t *turn) changesCell() bool { return t.move != mazes.Stop && t.shown.Legal().Has(t.move) }

func (c *client) markLate() {
	if !c.late {
		c.late, c.nextTick = true, 0
		c.game.LateMoves++
	}
}

// followMove ends the turn once a frame shows the move. A move that has not shown after a whole move's time was lost.
func (c *client) followMove(before, f *Frame) {
	switch waited := f.Tick - c.tick; {
	case !c.sent:
	case f.Pacman.At != before.Pacman.At, waited > 0 && !c.changesCell():
		c.turn = turn{}
	case waited > 0:
		if c.markLate(); f.Tick > c.sentAt+1+c.TicksPerMove {
			c.turn = turn{}
		}
	}
}

func (c *client) ask(ctx context.Context, obs pacman.Observation) (mazes.Move, error) {
	move, err := c.agent.Act(ctx, obs)
	if err == nil && move > mazes.Stop {
		err = fmt.Errorf("the agent chose %v, which is not a move", move)
	}
	if err != nil {
		return mazes.Stop, fmt.Errorf("tick %d: %w", obs.Tick(), err)
	}
	return move, nil
}

// sameGhosts reports whether the ghosts are in the same cells, and as dangerous.
func sameGhosts(a, b *pacman.Observation) bool {
	for i := range a.Ghosts() {
		if g, h := a.Ghost(i), b.Ghost(i); g.Cell != h.Cell || g.Dangerous() != h.Dangerous() {
			return false
		}
	}
	return true
}
